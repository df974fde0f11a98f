//===- CUDA.c - NVIDIA's driver API ---------------------------------------===//
//
// Everything goes to the default stream of the first device's primary context,
// which orders copies and launches. No toolkit is needed to build this.
//
//===----------------------------------------------------------------------===//

#include "Device.h"

typedef int Result;
enum { Success = 0, OutOfMemory = 2, NoDevice = 100 };

// A device's address has 64 bits, as a pointer does.
#define FUNCTIONS(X)                                                           \
  X(cuGetErrorString, Result, const char **)                                   \
  X(cuInit, unsigned)                                                          \
  X(cuDeviceGet, int *, int)                                                   \
  X(cuDevicePrimaryCtxRetain, void **, int)                                    \
  X(cuCtxSetCurrent, void *)                                                   \
  X(cuCtxSynchronize, void)                                                    \
  X(cuModuleLoadData, void **, const void *)                                   \
  X(cuModuleGetFunction, void **, void *, const char *)                        \
  X(cuMemAlloc_v2, void **, size_t)                                            \
  X(cuMemFree_v2, void *)                                                      \
  X(cuMemcpyHtoD_v2, void *, const void *, size_t)                             \
  X(cuMemcpyDtoH_v2, void *, void *, size_t)                                   \
  X(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    unsigned, unsigned, void *, void **, void **)

#define DECLARE(name, ...) static Result (*name)(__VA_ARGS__);
// NOLINTNEXTLINE(readability-identifier-naming): these are the driver's names.
FUNCTIONS(DECLARE)

static void *context;

static void check(Result result, const char *function) {
  if (result == Success)
    return;
  if (result == NoDevice)
    pare_fail_device("no CUDA device");
  const char *reason = NULL;
  cuGetErrorString(result, &reason);
  pare_fail_device("CUDA: %s failed: %s (%d)", function,
                   reason ? reason : "unknown error", result);
}

#define CALL(name, ...) check(name(__VA_ARGS__), #name)

/// Each thread has a current context of its own.
static void enter(void) { CALL(cuCtxSetCurrent, context); }

static void openDevice(void) {
#define FIND(name, ...)                                                        \
  *(void **)&(name) = pare_find_driver_function("CUDA", "libcuda.so.1", #name);
  FUNCTIONS(FIND)
  CALL(cuInit, 0);
  int device = 0;
  CALL(cuDeviceGet, &device, 0);
  CALL(cuDevicePrimaryCtxRetain, &context, device);
}

static void *loadModule(const char *text) {
  enter();
  void *module = NULL;
  CALL(cuModuleLoadData, &module, text);
  return module;
}

static void *findKernel(void *module, const char *name) {
  enter();
  void *kernel = NULL;
  CALL(cuModuleGetFunction, &kernel, module, name);
  return kernel;
}

static void *allocate(size_t size) {
  enter();
  void *buffer = NULL;
  Result result = cuMemAlloc_v2(&buffer, size);
  if (result == OutOfMemory)
    pare_fail_device("out of device memory: cannot allocate %zu bytes", size);
  check(result, "cuMemAlloc_v2");
  return buffer;
}

static void synchronize(void) {
  enter();
  check(cuCtxSynchronize(), "cuCtxSynchronize");
}

static void release(void *buffer) {
  // A kernel may still be reading it.
  synchronize();
  CALL(cuMemFree_v2, buffer);
}

static void copyTo(void *buffer, const void *host, size_t size) {
  enter();
  CALL(cuMemcpyHtoD_v2, buffer, host, size);
}

static void copyFrom(void *host, void *buffer, size_t size) {
  enter();
  CALL(cuMemcpyDtoH_v2, host, buffer, size);
}

static void launch(void *kernel, const size_t blocks[3],
                   const size_t threads[3], void **arguments, size_t count) {
  (void)count;
  enter();
  CALL(cuLaunchKernel, kernel, blocks[0], blocks[1], blocks[2], threads[0],
       threads[1], threads[2], /*sharedBytes=*/0, /*stream=*/NULL, arguments,
       /*extra=*/NULL);
}

const struct Driver pare_cuda_driver = {openDevice, loadModule, findKernel,
                                        allocate,   release,    copyTo,
                                        copyFrom,   launch,     synchronize};
