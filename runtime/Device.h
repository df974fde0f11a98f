//===- Device.h - What the parts of the device runtime share ------*- C -*-===//
//
// But for `pare_fail_device`, all of this is used under `pare_device_lock`.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_RUNTIME_DEVICE_H
#define PARE_RUNTIME_DEVICE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Why a device cannot be used, or null if it can.
typedef const char *Obstacle;

struct DeviceRequest {
  /// The device's number, or -1 for the best one.
  int number;
  /// Whether the program runs on the host rather than on a poor device.
  bool isOptional;
  /// Whether `pare_device_counts.kernelTime` is wanted.
  bool isTimed;
};

/// A driver has one in-order queue. But for what an `Obstacle` or a null buffer
/// reports, a failure ends the program with a message.
struct Driver {
  Obstacle (*open)(struct DeviceRequest request);
  Obstacle (*loadModule)(const void *image, void **module);
  void *(*findKernel)(void *module, const char *name);
  /// A managed buffer is valid on the host too.
  void *(*allocate)(size_t size, bool isManaged);
  void (*release)(void *buffer);
  /// Both copies follow earlier launches, and are done with `host` on return.
  void (*copyTo)(void *buffer, const void *host, size_t size);
  void (*copyFrom)(void *host, void *buffer, size_t size);
  void (*launch)(void *kernel, const size_t blocks[3], const size_t threads[3],
                 void **arguments, size_t count);
  void (*synchronize)(void);
};

extern const struct Driver pare_cuda_driver;
extern const struct Driver pare_opencl_driver;

extern pthread_mutex_t pare_device_lock;

/// The driver of the open device. Ends the program if there is none.
const struct Driver *pare_get_driver(void);

/// Whether `PARE_DEVICE_TIMING` asks for times.
bool pare_is_device_timed(void);

/// Waits for the launches that may still run.
void pare_wait_for_device(void);

/// Whether kernels may use memory that the host can touch.
bool pare_has_managed_buffers(void);

__attribute__((cold, noreturn, format(printf, 1, 2))) void
pare_fail_device(const char *format, ...);

/// The text lasts until the next call.
__attribute__((format(printf, 1, 2))) Obstacle
pare_describe_obstacle(const char *format, ...);

/// Finds a function of the shared library `library`, or leaves why not to
/// `dlerror`.
void *pare_find_driver_function(const char *library, const char *name);

struct DeviceCounts {
  /// Whether the program was compiled for a device.
  bool isWanted;
  bool usesCUDA;
  bool usesOpenCL;
  uint64_t launches;
  uint64_t bytesTo;
  uint64_t bytesFrom;
  /// In nanoseconds.
  uint64_t kernelTime;
  uint64_t transferTime;
};

extern struct DeviceCounts pare_device_counts;

#endif // PARE_RUNTIME_DEVICE_H
