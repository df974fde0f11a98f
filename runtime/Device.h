//===- Device.h - What the runtime needs of a driver ------------*- C++ -*-===//

#ifndef PARE_RUNTIME_DEVICE_H
#define PARE_RUNTIME_DEVICE_H

#include <stddef.h>
#include <stdint.h>

/// Each function ends the program with a message if the driver fails. The
/// runtime calls one at a time.
struct Driver {
  void (*open)(void);
  void *(*loadModule)(const char *text);
  void *(*findKernel)(void *module, const char *name);
  void *(*allocate)(size_t size);
  void (*release)(void *buffer);
  /// Both copies wait for earlier launches, and are done when they return.
  void (*copyTo)(void *buffer, const void *host, size_t size);
  void (*copyFrom)(void *host, void *buffer, size_t size);
  void (*launch)(void *kernel, const size_t blocks[3], const size_t threads[3],
                 void **arguments, size_t count);
  void (*synchronize)(void);
};

extern const struct Driver pare_cuda_driver;
extern const struct Driver pare_opencl_driver;

__attribute__((cold, noreturn, format(printf, 1, 2))) void
pare_fail_device(const char *format, ...);

/// Finds a function of the shared library `library`, whose title is `driver`.
void *pare_find_driver_function(const char *driver, const char *library,
                                const char *name);

struct DeviceCounts {
  uint64_t launches;
  uint64_t bytesTo;
  uint64_t bytesFrom;
};

extern struct DeviceCounts pare_device_counts;

#endif // PARE_RUNTIME_DEVICE_H
