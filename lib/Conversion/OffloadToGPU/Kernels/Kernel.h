//===- Kernel.h - From the body of a launch to a kernel ---------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNEL_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNEL_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::pare {

struct KernelOptions {
  /// If false, a launch gets only the kernel that takes a grid of any size.
  bool tune = true;
};

/// Copies the body of `launch` into new kernels among `kernels`, and builds
/// code that runs one of them and waits for it. The extents must be positive.
/// The body must use device buffers only, each dense and wholly readable; the
/// lists of parts are ignored.
LogicalResult outlineAndLaunch(ImplicitLocOpBuilder &builder,
                               offload::LaunchOp launch, SymbolTable &kernels,
                               const KernelOptions &options);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_KERNEL_H
