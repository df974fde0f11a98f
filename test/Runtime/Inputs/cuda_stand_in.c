// Stands in for libcuda.so.1. It prints each call and runs no kernel, and it
// aborts at a use that the driver's documentation forbids. Its environment:
//   FAIL, STATUS  the call that fails, and what it returns
//   MEMORY        the bytes of device memory
//   VERSION, SM   the driver's version, and the device's major number

#include "CUDAInterface.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                     \
  do {                                                                         \
    if (!(condition)) {                                                        \
      printf("misuse of %s: %s\n", __func__, #condition);                      \
      fflush(stdout);                                                          \
      abort();                                                                 \
    }                                                                          \
  } while (false)

#define ANSWER()                                                               \
  do {                                                                         \
    unsigned failure = getFailure(__func__);                                   \
    if (failure)                                                               \
      return failure;                                                          \
    puts(__func__);                                                            \
  } while (false)

#define ANSWER_IN_CONTEXT()                                                    \
  REQUIRE(current == &primary);                                                \
  ANSWER()

// NOLINTBEGIN(readability-identifier-naming,misc-use-internal-linkage)
#define DEFINE(name, value) name = (value),
enum { CUDA_CONSTANTS(DEFINE) };
#define DECLARE(name, ...) unsigned name(__VA_ARGS__);
CUDA_FUNCTIONS(DECLARE)

enum { InvalidValue = 1, NotFound = 500, Capacity = 1024 };

static struct CUctx_st {
  bool isRetained;
} primary;
static _Thread_local CUcontext current;
static bool isInitialized;

/// A device's address is its buffer's number in the high bits, so the host
/// crashes if it goes there.
static struct Buffer {
  CUdeviceptr address;
  char *bytes;
  size_t size;
} buffers[Capacity];
static size_t numBuffers, bytesInUse;

/// Each launch takes a millisecond.
static struct CUevent_st {
  long launches;
} events[Capacity];
static size_t numEvents;
static long launched, finished;

static long getSetting(const char *name, long otherwise) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : otherwise;
}

static unsigned getFailure(const char *function) {
  const char *failing = getenv("FAIL");
  return failing && strcmp(failing, function) == 0
             ? getSetting("STATUS", InvalidValue)
             : CUDA_SUCCESS;
}

static struct Buffer *findBuffer(CUdeviceptr address) {
  for (size_t i = 0; i < numBuffers; ++i)
    if (buffers[i].address == address && buffers[i].bytes)
      return &buffers[i];
  return NULL;
}

unsigned cuGetErrorString(unsigned status, const char **text) {
  *text = status == InvalidValue ? "invalid argument" : NULL;
  return *text ? CUDA_SUCCESS : InvalidValue;
}

unsigned cuInit(unsigned flags) {
  REQUIRE(flags == 0);
  ANSWER();
  isInitialized = true;
  return CUDA_SUCCESS;
}

unsigned cuDriverGetVersion(int *version) {
  ANSWER();
  *version = (int)getSetting("VERSION", 12000);
  return CUDA_SUCCESS;
}

unsigned cuDeviceGet(CUdevice *device, int ordinal) {
  REQUIRE(isInitialized);
  ANSWER();
  *device = 7;
  return ordinal == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

unsigned cuDeviceGetAttribute(int *value, unsigned attribute, CUdevice device) {
  bool isMajor = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR;
  REQUIRE(device == 7);
  REQUIRE(isMajor || attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  ANSWER();
  *value = isMajor ? (int)getSetting("SM", 8) : 5;
  return CUDA_SUCCESS;
}

unsigned cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  REQUIRE(device == 7);
  ANSWER();
  primary.isRetained = true;
  *context = &primary;
  return CUDA_SUCCESS;
}

unsigned cuCtxSetCurrent(CUcontext context) {
  REQUIRE(context == &primary && primary.isRetained);
  current = context;
  return getFailure(__func__);
}

unsigned cuCtxSynchronize(void) {
  ANSWER_IN_CONTEXT();
  finished = launched;
  return CUDA_SUCCESS;
}

unsigned cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            unsigned *options, void **values) {
  REQUIRE(strstr(image, ".target sm_"));
  REQUIRE(count == 2 && options[0] == CU_JIT_ERROR_LOG_BUFFER &&
          options[1] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
  memset(values[0], 0, (size_t)values[1]);
  snprintf(values[0], (size_t)values[1], "the log of the JIT");
  ANSWER_IN_CONTEXT();
  *module = (CUmodule)image;
  return CUDA_SUCCESS;
}

unsigned cuModuleGetFunction(CUfunction *kernel, CUmodule module,
                             const char *name) {
  ANSWER_IN_CONTEXT();
  char entry[Capacity];
  snprintf(entry, sizeof entry, ".entry %s(", name);
  *kernel = (CUfunction)strstr((char *)module, entry);
  return *kernel ? CUDA_SUCCESS : NotFound;
}

static unsigned allocate(CUdeviceptr *address, size_t size, bool isManaged) {
  REQUIRE(size > 0 && numBuffers < Capacity);
  if (size > getSetting("MEMORY", 1L << 30) - bytesInUse)
    return CUDA_ERROR_OUT_OF_MEMORY;
  bytesInUse += size;
  char *bytes = aligned_alloc(256, (size + 255) / 256 * 256);
  *address = isManaged ? (CUdeviceptr)bytes : (numBuffers + 1ULL) << 48;
  buffers[numBuffers++] = (struct Buffer){*address, bytes, size};
  return CUDA_SUCCESS;
}

unsigned cuMemAlloc_v2(CUdeviceptr *address, size_t size) {
  ANSWER_IN_CONTEXT();
  return allocate(address, size, /*isManaged=*/false);
}

unsigned cuMemAllocManaged(CUdeviceptr *address, size_t size, unsigned flags) {
  REQUIRE(flags == CU_MEM_ATTACH_GLOBAL);
  ANSWER_IN_CONTEXT();
  return allocate(address, size, /*isManaged=*/true);
}

unsigned cuMemFree_v2(CUdeviceptr address) {
  struct Buffer *buffer = findBuffer(address);
  REQUIRE(buffer && finished == launched);
  ANSWER_IN_CONTEXT();
  bytesInUse -= buffer->size;
  free(buffer->bytes);
  buffer->bytes = NULL;
  return CUDA_SUCCESS;
}

unsigned cuMemcpyHtoD_v2(CUdeviceptr address, const void *host, size_t size) {
  struct Buffer *buffer = findBuffer(address);
  REQUIRE(buffer && size <= buffer->size);
  ANSWER_IN_CONTEXT();
  memcpy(buffer->bytes, host, size);
  return CUDA_SUCCESS;
}

unsigned cuMemcpyDtoH_v2(void *host, CUdeviceptr address, size_t size) {
  struct Buffer *buffer = findBuffer(address);
  REQUIRE(buffer && size <= buffer->size);
  ANSWER_IN_CONTEXT();
  memcpy(host, buffer->bytes, size);
  return CUDA_SUCCESS;
}

/// Reads each parameter that the PTX declares. One that looks like a device's
/// address must be that of a live buffer.
static void checkArguments(const char *entry, void **arguments) {
  const char *end = strchr(entry, ')');
  for (const char *at = entry; (at = strstr(at + 1, ".param")) && at < end;) {
    void *argument = *arguments++;
    REQUIRE(argument);
    if (strncmp(at + strlen(".param .u"), "64", 2) != 0)
      continue;
    CUdeviceptr value = *(CUdeviceptr *)argument;
    if (value >> 48 >= 1 && value >> 48 <= numBuffers)
      REQUIRE(findBuffer(value));
  }
}

unsigned cuLaunchKernel(CUfunction kernel, unsigned blocksX, unsigned blocksY,
                        unsigned blocksZ, unsigned threadsX, unsigned threadsY,
                        unsigned threadsZ, unsigned sharedBytes,
                        CUstream stream, void **arguments, void **extra) {
  REQUIRE(kernel && sharedBytes == 0 && !stream && !extra);
  REQUIRE(blocksX && blocksY && blocksZ && threadsX && threadsY && threadsZ);
  REQUIRE(blocksX < 1U << 31 && blocksY < 65536 && blocksZ < 65536);
  REQUIRE(threadsZ <= 64 && 1.0 * threadsX * threadsY * threadsZ <= 1024);
  checkArguments((const char *)kernel, arguments);
  ANSWER_IN_CONTEXT();
  ++launched;
  return CUDA_SUCCESS;
}

unsigned cuEventCreate(CUevent *event, unsigned flags) {
  REQUIRE(flags == CU_EVENT_DEFAULT && numEvents < Capacity);
  ANSWER_IN_CONTEXT();
  *event = &events[numEvents++];
  (*event)->launches = -1;
  return CUDA_SUCCESS;
}

unsigned cuEventRecord(CUevent event, CUstream stream) {
  REQUIRE(event && !stream);
  ANSWER_IN_CONTEXT();
  event->launches = launched;
  return CUDA_SUCCESS;
}

unsigned cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  REQUIRE(start->launches >= 0 && end->launches <= finished);
  ANSWER_IN_CONTEXT();
  *milliseconds = (float)(end->launches - start->launches);
  return CUDA_SUCCESS;
}
// NOLINTEND(readability-identifier-naming,misc-use-internal-linkage)
