// The harness's clock of kernels, for a program that launches through Pare's
// runtime. It runs only if PARE_DEVICE_TIMING is set.

#include "harness.h"

#include "../runtime/Device.h"

double readKernelClock(void) {
  pthread_mutex_lock(&pare_device_lock);
  pare_wait_for_device();
  double seconds = 1e-9 * (double)pare_device_counts.kernelTime;
  pthread_mutex_unlock(&pare_device_lock);
  return seconds;
}
