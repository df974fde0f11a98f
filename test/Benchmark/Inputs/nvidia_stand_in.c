// Stands in for libcuda.so.1 and for cuBLAS, as far as bench/cuda needs them.
// Device memory is the host's, and each pair of events is a millisecond apart.

#include "../../../bench/cuda/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { InvalidValue = 1, NoDevice = 100, InvalidContext = 201 };

static char object;
static void *current;
static int recorded;

static Status requireContext(void) { return current ? 0 : InvalidContext; }

// NOLINTBEGIN(performance-no-int-to-ptr,readability-non-const-parameter)
Status cuInit(unsigned flags) {
  return getenv("NO_DEVICE") ? NoDevice : flags != 0;
}

Status cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

Status cuDeviceGetName(char *name, int length, int device) {
  snprintf(name, length, "Stand-in %d", device);
  return 0;
}

Status cuDevicePrimaryCtxRetain(struct CUctx_st **context, int device) {
  *context = (void *)&object;
  return device != 0;
}

Status cuCtxSetCurrent(struct CUctx_st *context) {
  current = context;
  return 0;
}

Status cuMemAlloc_v2(DeviceAddress *address, size_t size) {
  *address = (DeviceAddress)malloc(size);
  return requireContext();
}

Status cuMemFree_v2(DeviceAddress address) {
  free((void *)address);
  return 0;
}

Status cuMemcpyHtoD_v2(DeviceAddress to, const void *from, size_t size) {
  memcpy((void *)to, from, size);
  return 0;
}

Status cuMemcpyDtoH_v2(void *to, DeviceAddress from, size_t size) {
  memcpy(to, (void *)from, size);
  return 0;
}

Status cuMemcpyDtoD_v2(DeviceAddress to, DeviceAddress from, size_t size) {
  memcpy((void *)to, (void *)from, size);
  return 0;
}

Status cuEventCreate(struct CUevent_st **event, unsigned flags) {
  *event = malloc(sizeof recorded);
  return flags != 0 ? InvalidValue : requireContext();
}

Status cuEventRecord(struct CUevent_st *event, struct CUstream_st *stream) {
  *(int *)event = ++recorded;
  return stream != NULL;
}

Status cuEventSynchronize(struct CUevent_st *event) { return event == NULL; }

Status cuEventElapsedTime(float *milliseconds, struct CUevent_st *start,
                          struct CUevent_st *end) {
  *milliseconds = (float)(*(int *)end - *(int *)start);
  return 0;
}

Status cublasCreate_v2(struct cublasContext **handle) {
  *handle = (void *)&object;
  return 0;
}

Status cublasSetMathMode(struct cublasContext *handle, unsigned mode) {
  return !handle || mode != DefaultMath;
}

// The matrices are stored by columns.
Status cublasSgemm_v2(struct cublasContext *handle, unsigned transposeA,
                      unsigned transposeB, int m, int n, int k,
                      const float *alpha, const float *a, int strideA,
                      const float *b, int strideB, const float *beta, float *c,
                      int strideC) {
  if (!handle || transposeA != NoTranspose || transposeB != NoTranspose ||
      strideA < m || strideB < k || strideC < m)
    return InvalidValue;
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) {
      float sum = 0;
      for (int l = 0; l < k; l++)
        sum += a[i + l * strideA] * b[l + j * strideB];
      c[i + j * strideC] = *alpha * sum + *beta * c[i + j * strideC];
    }
  return 0;
}
// NOLINTEND(performance-no-int-to-ptr,readability-non-const-parameter)
