//===- PrivatePasses.h - Steps of the pipelines alone -----------*- C++ -*-===//

#ifndef PARE_LIB_PIPELINES_PRIVATEPASSES_H
#define PARE_LIB_PIPELINES_PRIVATEPASSES_H

#include "pare/Pipelines/Pipelines.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Fails where `pare.tailrec` could not be kept without optimization.
std::unique_ptr<Pass> createCheckMarksPass();

/// Inlines and simplifies while some functions have no counts to get in the
/// way.
std::unique_ptr<Pass> createSimplifyImplicitPass();

/// Gives the callees of kernels plain names, and expands the ops that no device
/// has.
std::unique_ptr<Pass> createExpandKernelsPass();

/// Gives each function that launches without asking for a device a version for
/// the host.
std::unique_ptr<Pass> createAddHostVersionsPass();

/// `--convert-offload-to-gpu`, as the pipelines run it.
std::unique_ptr<Pass> createOutlineKernelsPass(bool managedMemory);

/// Adds the passes that turn expanded kernels into a `gpu.binary` of PTX.
void addPTXPasses(OpPassManager &pm);

/// Adds all of `--pare-optimize` that follows `--pare-to-loops`.
void addOptimizations(OpPassManager &pm, const OptimizeOptions &options);

} // namespace mlir::pare

#endif // PARE_LIB_PIPELINES_PRIVATEPASSES_H
