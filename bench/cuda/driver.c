#include "driver.h"

#include "../harness.h"

#include <dlfcn.h>
#include <err.h>

static struct CUevent_st *start, *stop;
static double seconds;

void *findFunction(const char *library, const char *name) {
  void *handle = dlopen(library, RTLD_NOW);
  void *function = handle ? dlsym(handle, name) : NULL;
  if (!function)
    errx(1, "%s", dlerror());
  return function;
}

void check(Status status, const char *name) {
  if (status != 0)
    errx(1, "%s failed with status %u", name, status);
}

int openDevice(void) {
  static struct CUctx_st *context;
  static int device;
  if (context)
    return device;
  CALL(cuInit, 0);
  CALL(cuDeviceGet, &device, 0);
  CALL(cuDevicePrimaryCtxRetain, &context, device);
  CALL(cuCtxSetCurrent, context);
  CALL(cuEventCreate, &start, 0);
  CALL(cuEventCreate, &stop, 0);
  return device;
}

DeviceAddress upload(const void *host, size_t size) {
  openDevice();
  DeviceAddress address = 0;
  CALL(cuMemAlloc_v2, &address, size);
  CALL(cuMemcpyHtoD_v2, address, host, size);
  return address;
}

void download(void *host, DeviceAddress address, size_t size) {
  CALL(cuMemcpyDtoH_v2, host, address, size);
  CALL(cuMemFree_v2, address);
}

// Events follow the default stream, so earlier copies do not count.
void startClock(void) { CALL(cuEventRecord, start, NULL); }

void stopClock(void) {
  CALL(cuEventRecord, stop, NULL);
  CALL(cuEventSynchronize, stop);
  float milliseconds = 0;
  CALL(cuEventElapsedTime, &milliseconds, start, stop);
  seconds += 1e-3 * milliseconds;
}

double readKernelClock(void) { return seconds; }
