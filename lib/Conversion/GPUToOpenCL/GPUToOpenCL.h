//===- GPUToOpenCL.h - Kernels as OpenCL C ----------------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H
#define PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Gives every scalar argument of a kernel eight bytes. OpenCL needs the size
/// of each, and MLIR's launches pass none.
std::unique_ptr<Pass> createPackKernelArgumentsPass();

/// Registers the dialects that `translateToOpenCL` needs to find loaded.
void registerOpenCLDependencies(DialectRegistry &registry);

/// The OpenCL C of `kernels`, whose arguments are packed. They have no `affine`
/// op, and their callees have plain names. Leaves them as they are.
FailureOr<std::string> translateToOpenCL(gpu::GPUModuleOp kernels);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_GPUTOOPENCL_GPUTOOPENCL_H
