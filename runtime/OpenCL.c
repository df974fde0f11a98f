//===- OpenCL.c - OpenCL 1.2 ----------------------------------------------===//
//
// Takes the first GPU, or else the first device of any kind. No headers are
// needed to build this.
//
//===----------------------------------------------------------------------===//

#include "Device.h"

#include <stdbool.h>

typedef int32_t Status;
enum {
  Success = 0,
  AllocationFailure = -4,
  BuildFailure = -11,
  InvalidBufferSize = -61,
};
enum {
  ReadWrite = 1,
  TypeGPU = 1 << 2,
  CorrectlyRoundedDivideSqrt = 1 << 7,
  SingleFloatConfig = 0x101B,
  BuildLog = 0x1183,
};
static const uint64_t anyType = 0xFFFFFFFF;
enum { MaxPlatforms = 16, MaxLogBytes = 1 << 16 };

#define FUNCTIONS(X)                                                           \
  X(Status, clGetPlatformIDs, uint32_t, void **, uint32_t *)                   \
  X(Status, clGetDeviceIDs, void *, uint64_t, uint32_t, void **, uint32_t *)   \
  X(Status, clGetDeviceInfo, void *, uint32_t, size_t, void *, size_t *)       \
  X(void *, clCreateContext, const intptr_t *, uint32_t, void **, void *,      \
    void *, Status *)                                                          \
  X(void *, clCreateCommandQueue, void *, void *, uint64_t, Status *)          \
  X(void *, clCreateProgramWithSource, void *, uint32_t, const char **,        \
    const size_t *, Status *)                                                  \
  X(Status, clBuildProgram, void *, uint32_t, void **, const char *, void *,   \
    void *)                                                                    \
  X(Status, clGetProgramBuildInfo, void *, void *, uint32_t, size_t, void *,   \
    size_t *)                                                                  \
  X(void *, clCreateKernel, void *, const char *, Status *)                    \
  X(void *, clCreateBuffer, void *, uint64_t, size_t, void *, Status *)        \
  X(Status, clReleaseMemObject, void *)                                        \
  X(Status, clEnqueueWriteBuffer, void *, void *, uint32_t, size_t, size_t,    \
    const void *, uint32_t, void **, void **)                                  \
  X(Status, clEnqueueReadBuffer, void *, void *, uint32_t, size_t, size_t,     \
    void *, uint32_t, void **, void **)                                        \
  X(Status, clSetKernelArg, void *, uint32_t, size_t, const void *)            \
  X(Status, clEnqueueNDRangeKernel, void *, void *, uint32_t, const size_t *,  \
    const size_t *, const size_t *, uint32_t, void **, void **)                \
  X(Status, clFinish, void *)

#define DECLARE(type, name, ...) static type (*name)(__VA_ARGS__);
FUNCTIONS(DECLARE)

static void *device;
static void *context;
static void *queue;

static void check(Status status, const char *function) {
  // Drivers may put off an allocation until its first use.
  if (status == AllocationFailure || status == InvalidBufferSize)
    pare_fail_device("out of device memory in %s", function);
  if (status != Success)
    pare_fail_device("OpenCL: %s failed with status %d", function, status);
}

#define CALL(name, ...) check(name(__VA_ARGS__), #name)
#define CREATE(result, name, ...)                                              \
  do {                                                                         \
    Status status = Success;                                                   \
    (result) = name(__VA_ARGS__, &status);                                     \
    check(status, #name);                                                      \
  } while (false)

static bool findDevice(uint64_t type) {
  void *platforms[MaxPlatforms];
  uint32_t count = 0;
  if (clGetPlatformIDs(MaxPlatforms, platforms, &count) != Success)
    return false;
  for (uint32_t i = 0; i < count && i < MaxPlatforms; ++i)
    if (clGetDeviceIDs(platforms[i], type, 1, &device, NULL) == Success)
      return true;
  return false;
}

static void openDevice(void) {
#define FIND(type, name, ...)                                                  \
  *(void **)&(name) =                                                          \
      pare_find_driver_function("OpenCL", "libOpenCL.so.1", #name);
  FUNCTIONS(FIND)
  if (!findDevice(TypeGPU) && !findDevice(anyType))
    pare_fail_device("no OpenCL device");
  CREATE(context, clCreateContext, NULL, 1, &device, NULL, NULL);
  CREATE(queue, clCreateCommandQueue, context, device, 0);
}

static void *loadModule(const char *text) {
  uint64_t floats = 0;
  CALL(clGetDeviceInfo, device, SingleFloatConfig, sizeof floats, &floats,
       NULL);
  const char *options = floats & CorrectlyRoundedDivideSqrt
                            ? "-w -cl-fp32-correctly-rounded-divide-sqrt"
                            : "-w";
  void *program = NULL;
  CREATE(program, clCreateProgramWithSource, context, 1, &text, NULL);
  Status status = clBuildProgram(program, 1, &device, options, NULL, NULL);
  if (status == BuildFailure) {
    static char log[MaxLogBytes];
    clGetProgramBuildInfo(program, device, BuildLog, sizeof log - 1, log, NULL);
    pare_fail_device("OpenCL: the device cannot build the kernels:\n%s", log);
  }
  check(status, "clBuildProgram");
  return program;
}

static void *findKernel(void *module, const char *name) {
  void *kernel = NULL;
  CREATE(kernel, clCreateKernel, module, name);
  return kernel;
}

static void *allocate(size_t size) {
  void *buffer = NULL;
  CREATE(buffer, clCreateBuffer, context, ReadWrite, size, NULL);
  return buffer;
}

static void release(void *buffer) { CALL(clReleaseMemObject, buffer); }

static void copyTo(void *buffer, const void *host, size_t size) {
  CALL(clEnqueueWriteBuffer, queue, buffer, /*blocking=*/true, 0, size, host, 0,
       NULL, NULL);
}

static void copyFrom(void *host, void *buffer, size_t size) {
  CALL(clEnqueueReadBuffer, queue, buffer, /*blocking=*/true, 0, size, host, 0,
       NULL, NULL);
}

static void launch(void *kernel, const size_t blocks[3],
                   const size_t threads[3], void **arguments, size_t count) {
  // The compiler gives every argument eight bytes.
  for (size_t i = 0; i < count; ++i)
    CALL(clSetKernelArg, kernel, i, sizeof(uint64_t), arguments[i]);
  size_t total[3];
  for (int axis = 0; axis < 3; ++axis)
    total[axis] = blocks[axis] * threads[axis];
  CALL(clEnqueueNDRangeKernel, queue, kernel, 3, NULL, total, threads, 0, NULL,
       NULL);
}

static void synchronize(void) { CALL(clFinish, queue); }

const struct Driver pare_opencl_driver = {openDevice, loadModule, findKernel,
                                          allocate,   release,    copyTo,
                                          copyFrom,   launch,     synchronize};
