//===- CUDAInterface.h - What Pare uses of cuda.h -----------------*- C -*-===//
//
// No toolkit is needed to build the runtime. A test compares these lists with
// NVIDIA's header, whose enumerations are `unsigned` here.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_RUNTIME_CUDAINTERFACE_H
#define PARE_RUNTIME_CUDAINTERFACE_H

#include <stddef.h>

// NOLINTBEGIN(readability-identifier-naming): these are the driver's names.
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUevent_st *CUevent;
typedef struct CUfunc_st *CUfunction;
typedef struct CUmod_st *CUmodule;
typedef struct CUstream_st *CUstream;
// NOLINTEND(readability-identifier-naming)

#define CUDA_CONSTANTS(X)                                                      \
  X(CUDA_SUCCESS, 0)                                                           \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2)                                               \
  X(CUDA_ERROR_STUB_LIBRARY, 34)                                               \
  X(CUDA_ERROR_NO_DEVICE, 100)                                                 \
  X(CUDA_ERROR_INVALID_DEVICE, 101)                                            \
  X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                                   \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                          \
  X(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                          \
  X(CU_EVENT_DEFAULT, 0)                                                       \
  X(CU_JIT_ERROR_LOG_BUFFER, 5)                                                \
  X(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)                                     \
  X(CU_MEM_ATTACH_GLOBAL, 1)

/// Each returns a status. The names are the library's symbols.
#define CUDA_FUNCTIONS(X)                                                      \
  X(cuGetErrorString, unsigned, const char **)                                 \
  X(cuInit, unsigned)                                                          \
  X(cuDriverGetVersion, int *)                                                 \
  X(cuDeviceGet, CUdevice *, int)                                              \
  X(cuDeviceGetAttribute, int *, unsigned, CUdevice)                           \
  X(cuDevicePrimaryCtxRetain, CUcontext *, CUdevice)                           \
  X(cuCtxSetCurrent, CUcontext)                                                \
  X(cuCtxSynchronize, void)                                                    \
  X(cuModuleLoadDataEx, CUmodule *, const void *, unsigned, unsigned *,        \
    void **)                                                                   \
  X(cuModuleGetFunction, CUfunction *, CUmodule, const char *)                 \
  X(cuMemAlloc_v2, CUdeviceptr *, size_t)                                      \
  X(cuMemAllocManaged, CUdeviceptr *, size_t, unsigned)                        \
  X(cuMemFree_v2, CUdeviceptr)                                                 \
  X(cuMemcpyHtoD_v2, CUdeviceptr, const void *, size_t)                        \
  X(cuMemcpyDtoH_v2, void *, CUdeviceptr, size_t)                              \
  X(cuLaunchKernel, CUfunction, unsigned, unsigned, unsigned, unsigned,        \
    unsigned, unsigned, unsigned, CUstream, void **, void **)                  \
  X(cuEventCreate, CUevent *, unsigned)                                        \
  X(cuEventRecord, CUevent, CUstream)                                          \
  X(cuEventElapsedTime, float *, CUevent, CUevent)

#endif // PARE_RUNTIME_CUDAINTERFACE_H
