//===- CUDA.c - NVIDIA's driver API ---------------------------------------===//
//
// Everything goes to the default stream of the device's primary context, which
// orders copies and launches.
//
//===----------------------------------------------------------------------===//

#include "CUDAInterface.h"
#include "Device.h"

#include <dlfcn.h>
#include <limits.h>

// NOLINTBEGIN(readability-identifier-naming): these are the driver's names.
#define DEFINE(name, value) name = (value),
enum { CUDA_CONSTANTS(DEFINE) };
#define DECLARE(name, ...) static unsigned (*name)(__VA_ARGS__);
CUDA_FUNCTIONS(DECLARE)
// NOLINTEND(readability-identifier-naming)

/// The compiler writes PTX 8.0, which came with CUDA 12.0, for sm_80.
enum { OldestDriver = 12000, OldestDevice = 8 };
enum { MaxLogBytes = 1 << 13, MaxTimedLaunches = 256 };

static CUcontext context;
static bool isTimed;
/// The start and end of each launch since the last wait. To wait after each
/// would add the latency of a launch to the time of every kernel.
static CUevent events[MaxTimedLaunches][2];
static size_t numTimed;

static const char *explain(unsigned status) {
  const char *reason = NULL;
  return cuGetErrorString(status, &reason) == CUDA_SUCCESS ? reason
                                                           : "unknown error";
}

static Obstacle describe(unsigned status, const char *function) {
  return pare_describe_obstacle("CUDA: %s failed: %s (%u)", function,
                                explain(status), status);
}

static void check(unsigned status, const char *function) {
  if (status != CUDA_SUCCESS)
    pare_fail_device("%s", describe(status, function));
}

#define CALL(name, ...) check(name(__VA_ARGS__), #name)
#define TRY(name, ...)                                                         \
  do {                                                                         \
    unsigned failure = name(__VA_ARGS__);                                      \
    if (failure != CUDA_SUCCESS)                                               \
      return describe(failure, #name);                                         \
  } while (false)

/// Each thread has a current context of its own.
static void enter(void) { CALL(cuCtxSetCurrent, context); }

static Obstacle openDriver(void) {
#define FIND(name, ...)                                                        \
  *(void **)&(name) = pare_find_driver_function("libcuda.so.1", #name);        \
  if (!(name))                                                                 \
    return pare_describe_obstacle("no CUDA driver: %s", dlerror());
  CUDA_FUNCTIONS(FIND)
  unsigned status = cuInit(0);
  if (status == CUDA_ERROR_STUB_LIBRARY)
    return "no CUDA driver: libcuda.so.1 is the toolkit's stub";
  if (status == CUDA_ERROR_NO_DEVICE)
    return "no CUDA device";
  if (status != CUDA_SUCCESS)
    return describe(status, "cuInit");
  int version = 0;
  TRY(cuDriverGetVersion, &version);
  if (version >= OldestDriver)
    return NULL;
  return pare_describe_obstacle(
      "the CUDA driver is too old: it is for CUDA %d.%d, and kernels need %d.0",
      version / 1000, version % 1000 / 10, OldestDriver / 1000);
}

static Obstacle openDevice(struct DeviceRequest request) {
  Obstacle obstacle = openDriver();
  if (obstacle)
    return obstacle;
  int number = request.number < 0 ? 0 : request.number, major = 0, minor = 0;
  CUdevice device = 0;
  unsigned status = cuDeviceGet(&device, number);
  if (status == CUDA_ERROR_INVALID_DEVICE)
    return pare_describe_obstacle("no CUDA device %d", number);
  if (status != CUDA_SUCCESS)
    return describe(status, "cuDeviceGet");
  TRY(cuDeviceGetAttribute, &major,
      CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  TRY(cuDeviceGetAttribute, &minor,
      CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
  if (major < OldestDevice)
    return pare_describe_obstacle(
        "the CUDA device is too old: it is sm_%d%d, and kernels need sm_%d0",
        major, minor, OldestDevice);
  TRY(cuDevicePrimaryCtxRetain, &context, device);
  isTimed = request.isTimed;
  return NULL;
}

static Obstacle loadModule(const void *image, void **result) {
  TRY(cuCtxSetCurrent, context);
  char log[MaxLogBytes] = "";
  unsigned options[] = {CU_JIT_ERROR_LOG_BUFFER,
                        CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a number is passed in place.
  void *values[] = {log, (void *)sizeof log};
  CUmodule module = NULL;
  unsigned status = cuModuleLoadDataEx(&module, image, 2, options, values);
  if (status == CUDA_SUCCESS) {
    *result = module;
    return NULL;
  }
  return pare_describe_obstacle("%s: %s (%u)%s%s",
                                status == CUDA_ERROR_UNSUPPORTED_PTX_VERSION
                                    ? "the CUDA driver is too old"
                                    : "CUDA: cuModuleLoadDataEx failed",
                                explain(status), status, *log ? "\n" : "", log);
}

static void *findKernel(void *module, const char *name) {
  enter();
  CUfunction kernel = NULL;
  CALL(cuModuleGetFunction, &kernel, module, name);
  return kernel;
}

static void *allocate(size_t size, bool isManaged) {
  enter();
  CUdeviceptr buffer = 0;
  unsigned status = isManaged
                        ? cuMemAllocManaged(&buffer, size, CU_MEM_ATTACH_GLOBAL)
                        : cuMemAlloc_v2(&buffer, size);
  if (status == CUDA_ERROR_OUT_OF_MEMORY)
    return NULL;
  check(status, isManaged ? "cuMemAllocManaged" : "cuMemAlloc_v2");
  // NOLINTNEXTLINE(performance-no-int-to-ptr): MLIR holds it in a pointer.
  return (void *)buffer;
}

static void release(void *buffer) {
  enter();
  CALL(cuMemFree_v2, (CUdeviceptr)buffer);
}

static void copyTo(void *buffer, const void *host, size_t size) {
  enter();
  CALL(cuMemcpyHtoD_v2, (CUdeviceptr)buffer, host, size);
}

static void copyFrom(void *host, void *buffer, size_t size) {
  enter();
  CALL(cuMemcpyDtoH_v2, host, (CUdeviceptr)buffer, size);
}

static void synchronize(void) {
  enter();
  check(cuCtxSynchronize(), "cuCtxSynchronize");
  for (size_t i = 0; i < numTimed; ++i) {
    float milliseconds = 0;
    CALL(cuEventElapsedTime, &milliseconds, events[i][0], events[i][1]);
    pare_device_counts.kernelTime += (uint64_t)(milliseconds * 1e6);
  }
  numTimed = 0;
}

static void startTimer(void) {
  if (numTimed == MaxTimedLaunches)
    synchronize();
  for (int end = 0; end < 2; ++end)
    if (!events[numTimed][end])
      CALL(cuEventCreate, &events[numTimed][end], CU_EVENT_DEFAULT);
  CALL(cuEventRecord, events[numTimed][0], /*stream=*/NULL);
}

/// The driver refuses a size that is too large, but not one that has wrapped.
static unsigned saturate(size_t size) {
  return size < UINT_MAX ? size : UINT_MAX;
}

static void launch(void *kernel, const size_t blocks[3],
                   const size_t threads[3], void **arguments, size_t count) {
  (void)count;
  enter();
  if (isTimed)
    startTimer();
  CALL(cuLaunchKernel, kernel, saturate(blocks[0]), saturate(blocks[1]),
       saturate(blocks[2]), saturate(threads[0]), saturate(threads[1]),
       saturate(threads[2]), /*sharedBytes=*/0, /*stream=*/NULL, arguments,
       /*extra=*/NULL);
  if (isTimed)
    CALL(cuEventRecord, events[numTimed++][1], /*stream=*/NULL);
}

const struct Driver pare_cuda_driver = {openDevice, loadModule, findKernel,
                                        allocate,   release,    copyTo,
                                        copyFrom,   launch,     synchronize};
