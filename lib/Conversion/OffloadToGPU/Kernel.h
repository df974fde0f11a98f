//===- Kernel.h - From the body of a launch to a kernel ---------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNEL_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNEL_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::pare {

/// Copies the body of `launch` into a new kernel among `kernels`, and
/// builds the op that starts that kernel after `token`. The body must use
/// device buffers only, and the extents must be positive.
gpu::LaunchFuncOp outlineAndLaunch(ImplicitLocOpBuilder &builder,
                                   offload::LaunchOp launch,
                                   SymbolTable &kernels, Value token);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNEL_H
