// kernels/matmul-f32.mlir as one call to the library that CUBLAS_LIBRARY names.

#include "driver.h"

#include <err.h>
#include <stdlib.h>

// NOLINTBEGIN(misc-use-internal-linkage,performance-no-int-to-ptr)
void kernel(int ni, int nj, int nk, float *c, float *a, float *b) {
  const char *library = getenv("CUBLAS_LIBRARY");
  if (!library)
    errx(1, "CUBLAS_LIBRARY is not set");
  size_t sizeA = sizeof(float) * ni * nk;
  size_t sizeB = sizeof(float) * nk * nj;
  size_t sizeC = sizeof(float) * ni * nj;
  DeviceAddress deviceA = upload(a, sizeA);
  DeviceAddress deviceB = upload(b, sizeB);
  DeviceAddress deviceC = upload(c, sizeC);

  static struct cublasContext *handle;
  if (!handle) {
    CALL_IN(library, cublasCreate_v2, &handle);
    // For f32, the default uses no tensor cores.
    CALL_IN(library, cublasSetMathMode, handle, DefaultMath);
  }
  const float one = 1;
  const float zero = 0;
  startClock();
  // cuBLAS stores columns, so it computes C' = B' A'.
  CALL_IN(library, cublasSgemm_v2, handle, NoTranspose, NoTranspose, nj, ni, nk,
          &one, (float *)deviceB, nj, (float *)deviceA, nk, &zero,
          (float *)deviceC, nj);
  stopClock();
  download(a, deviceA, sizeA);
  download(b, deviceB, sizeB);
  download(c, deviceC, sizeC);
}
// NOLINTEND(misc-use-internal-linkage,performance-no-int-to-ptr)
