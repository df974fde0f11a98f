//===- Device.c - MLIR's GPU runtime calls, on either driver --------------===//
//
// These are the `mgpu` functions that MLIR's lowering of the `gpu` dialect
// calls, as far as Pare's launches need them.
//
//===----------------------------------------------------------------------===//

#include "Device.h"

#include "pare/Runtime.h"

#include <dlfcn.h>
#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Kernel {
  const char *name;
  void *handle;
  struct Kernel *next;
};

struct Module {
  const char *text;
  /// The driver compiles the text at the first launch.
  void *handle;
  struct Kernel *kernels;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static const struct Driver *driver;
/// A search tree of the live buffers, which tells the direction of a copy.
static void *buffers;

void pare_fail_device(const char *format, ...) {
  fflush(stdout);
  fputs("error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  exit(EXIT_FAILURE);
}

void *pare_find_driver_function(const char *driver, const char *library,
                                const char *name) {
  void *handle = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
  // Tools such as Oclgrind put their own functions ahead of the library's.
  void *function = handle ? dlsym(RTLD_DEFAULT, name) : NULL;
  if (!function)
    pare_fail_device("no %s driver: %s", driver, dlerror());
  return function;
}

static void *allocateZeros(size_t size) {
  void *memory = calloc(1, size);
  if (!memory)
    pare_fail_allocation(size);
  return memory;
}

static int compareAddresses(const void *lhs, const void *rhs) {
  return ((uintptr_t)lhs > (uintptr_t)rhs) - ((uintptr_t)lhs < (uintptr_t)rhs);
}

/// Runs ahead of `main`, so a missing device is an error whatever the sizes.
void *mgpuModuleLoadJIT(const char *text, int optimizationLevel) {
  (void)optimizationLevel;
  static const char mark[] = "// OpenCL C\n";
  const struct Driver *wanted = strncmp(text, mark, sizeof mark - 1) == 0
                                    ? &pare_opencl_driver
                                    : &pare_cuda_driver;
  pthread_mutex_lock(&lock);
  if (!driver)
    wanted->open();
  else if (driver != wanted)
    pare_fail_device("one program cannot use both CUDA and OpenCL");
  driver = wanted;
  pthread_mutex_unlock(&lock);
  struct Module *module = allocateZeros(sizeof *module);
  module->text = text;
  return module;
}

/// Runs at exit, when the driver may be gone already. It cleans up for itself.
void mgpuModuleUnload(struct Module *module) {
  // There is none if the exit was a failure to open the device.
  while (module && module->kernels) {
    struct Kernel *kernel = module->kernels;
    module->kernels = kernel->next;
    free(kernel);
  }
  free(module);
}

void *mgpuModuleGetFunction(struct Module *module, const char *name) {
  pthread_mutex_lock(&lock);
  if (!module->handle)
    module->handle = driver->loadModule(module->text);
  struct Kernel *kernel = module->kernels;
  while (kernel && strcmp(kernel->name, name) != 0)
    kernel = kernel->next;
  if (!kernel) {
    kernel = allocateZeros(sizeof *kernel);
    *kernel = (struct Kernel){name, driver->findKernel(module->handle, name),
                              module->kernels};
    module->kernels = kernel;
  }
  pthread_mutex_unlock(&lock);
  return kernel->handle;
}

void mgpuLaunchKernel(void *kernel, size_t blocksX, size_t blocksY,
                      size_t blocksZ, size_t threadsX, size_t threadsY,
                      size_t threadsZ, int32_t sharedBytes, void *stream,
                      void **arguments, void **extra, size_t count) {
  (void)stream;
  (void)extra;
  if (sharedBytes != 0)
    pare_fail_device("a launch cannot have dynamic shared memory");
  pthread_mutex_lock(&lock);
  driver->launch(kernel, (size_t[]){blocksX, blocksY, blocksZ},
                 (size_t[]){threadsX, threadsY, threadsZ}, arguments, count);
  ++pare_device_counts.launches;
  pthread_mutex_unlock(&lock);
}

// All streams are the driver's one queue.
void *mgpuStreamCreate(void) { return NULL; }

void mgpuStreamDestroy(void *stream) { (void)stream; }

void mgpuStreamSynchronize(void *stream) {
  (void)stream;
  pthread_mutex_lock(&lock);
  driver->synchronize();
  pthread_mutex_unlock(&lock);
}

void *mgpuMemAlloc(uint64_t size, void *stream, bool isHostShared) {
  (void)stream;
  if (isHostShared)
    pare_fail_device("a buffer cannot be shared with the host");
  pthread_mutex_lock(&lock);
  // Neither driver has empty buffers.
  void *buffer = driver->allocate(size ? size : 1);
  if (!tsearch(buffer, &buffers, compareAddresses))
    pare_fail_allocation(sizeof buffer);
  pthread_mutex_unlock(&lock);
  return buffer;
}

void mgpuMemFree(void *buffer, void *stream) {
  (void)stream;
  pthread_mutex_lock(&lock);
  tdelete(buffer, &buffers, compareAddresses);
  driver->release(buffer);
  pthread_mutex_unlock(&lock);
}

void mgpuMemcpy(void *to, void *from, size_t size, void *stream) {
  (void)stream;
  if (size == 0)
    return;
  pthread_mutex_lock(&lock);
  bool isToDevice = tfind(to, &buffers, compareAddresses) != NULL;
  if (isToDevice == (tfind(from, &buffers, compareAddresses) != NULL))
    pare_fail_device("a copy must be between the host and a whole buffer");
  if (isToDevice) {
    driver->copyTo(to, from, size);
    pare_device_counts.bytesTo += size;
  } else {
    driver->copyFrom(to, from, size);
    pare_device_counts.bytesFrom += size;
  }
  pthread_mutex_unlock(&lock);
}

bool pare_has_device(void) { return driver != NULL; }

bool pare_is_managed(uintptr_t address) {
  (void)address;
  return false;
}
