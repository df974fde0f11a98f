// What the GPU suite needs of CUDA's driver and of cuBLAS. Both are loaded at
// run time, and these declarations agree with those of NVIDIA's headers.

#ifndef PARE_BENCH_CUDA_DRIVER_H
#define PARE_BENCH_CUDA_DRIVER_H

#include <stddef.h>

typedef unsigned long long DeviceAddress;
// The type that is compatible with NVIDIA's enumerations.
typedef unsigned Status;

// NOLINTBEGIN(readability-identifier-naming)
struct CUctx_st;
struct CUevent_st;
struct CUstream_st;
struct cublasContext;

Status cuInit(unsigned flags);
Status cuDeviceGet(int *device, int ordinal);
Status cuDeviceGetName(char *name, int length, int device);
Status cuDevicePrimaryCtxRetain(struct CUctx_st **context, int device);
Status cuCtxSetCurrent(struct CUctx_st *context);
Status cuMemAlloc_v2(DeviceAddress *address, size_t size);
Status cuMemFree_v2(DeviceAddress address);
Status cuMemcpyHtoD_v2(DeviceAddress to, const void *from, size_t size);
Status cuMemcpyDtoH_v2(void *to, DeviceAddress from, size_t size);
Status cuMemcpyDtoD_v2(DeviceAddress to, DeviceAddress from, size_t size);
Status cuEventCreate(struct CUevent_st **event, unsigned flags);
Status cuEventRecord(struct CUevent_st *event, struct CUstream_st *stream);
Status cuEventSynchronize(struct CUevent_st *event);
Status cuEventElapsedTime(float *milliseconds, struct CUevent_st *start,
                          struct CUevent_st *end);

Status cublasCreate_v2(struct cublasContext **handle);
Status cublasSetMathMode(struct cublasContext *handle, unsigned mode);
Status cublasSgemm_v2(struct cublasContext *handle, unsigned transposeA,
                      unsigned transposeB, int m, int n, int k,
                      const float *alpha, const float *a, int strideA,
                      const float *b, int strideB, const float *beta, float *c,
                      int strideC);
// NOLINTEND(readability-identifier-naming)

enum { DefaultMath = 0, NoTranspose = 0 };

// Each of these ends the program with a message if it fails.
void *findFunction(const char *library, const char *name);
void check(Status status, const char *name);

#define CALL_IN(library, name, ...)                                            \
  check(((__typeof__(&(name)))findFunction(library, #name))(__VA_ARGS__), #name)
#define CALL(name, ...) CALL_IN("libcuda.so.1", name, __VA_ARGS__)

// Makes the first device current, and returns it.
int openDevice(void);
DeviceAddress upload(const void *host, size_t size);
// Also frees `address`.
void download(void *host, DeviceAddress address, size_t size);

// What the device does between these counts for `readKernelClock`.
void startClock(void);
void stopClock(void);

#endif // PARE_BENCH_CUDA_DRIVER_H
