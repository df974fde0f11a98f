//===- GPUToOpenCL.h - Kernels as OpenCL C ----------------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H
#define PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Replaces each `gpu.module` by a `gpu.binary` that holds its OpenCL C.
std::unique_ptr<Pass> createGPUToOpenCLPass();

/// Adds an `emitc.func` for `kernel` at `builder`, and takes its body. Its
/// arguments are `i64`s and memrefs, each part of which is one parameter.
LogicalResult convertKernelToEmitC(OpBuilder &builder, gpu::GPUFuncOp kernel);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H
