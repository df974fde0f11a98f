// kernels/copy.mlir as a copy of the driver's, which measures the bandwidth.

#include "driver.h"

// NOLINTNEXTLINE(misc-use-internal-linkage)
void kernel(int n, double *a, double *b) {
  size_t size = n * sizeof(double);
  DeviceAddress from = upload(a, size);
  DeviceAddress to = upload(b, size);
  // Behind this copy, the next is queued by the time that its clock starts.
  CALL(cuMemcpyDtoD_v2, to, from, size);
  startClock();
  CALL(cuMemcpyDtoD_v2, to, from, size);
  stopClock();
  download(a, from, size);
  download(b, to, size);
}
