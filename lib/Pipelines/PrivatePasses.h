//===- PrivatePasses.h - Steps of the pipelines alone -----------*- C++ -*-===//

#ifndef PARE_LIB_PIPELINES_PRIVATEPASSES_H
#define PARE_LIB_PIPELINES_PRIVATEPASSES_H

#include "pare/Pipelines/Pipelines.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

enum class Inlining : uint8_t {
  /// Only into functions that are yet to be counted. A call that follows a
  /// recursive one stays unless it passes references.
  BeforeCounting,
  /// Only what cannot change the verdict on `pare.tailrec`: plain arithmetic
  /// ahead of a recursive call, which may be its exit test.
  BeforeGuarantee,
  /// A call that follows a recursive one stays unless its callee is plain
  /// arithmetic, since it is easier to move as a whole.
  BeforeRecursion,
  All
};

/// Inlines private functions that are small or called once. Unlike `--inline`,
/// it leaves a recursive function whole, for tail recursion to find.
std::unique_ptr<Pass> createInlinePrivatePass(Inlining stage = Inlining::All);

/// Fails where `pare.tailrec` could not be kept without optimization.
std::unique_ptr<Pass> createCheckMarksPass();

/// Inlines and simplifies while some functions have no counts to get in the
/// way.
std::unique_ptr<Pass> createSimplifyImplicitPass();

/// Turns tensors into buffers, which it also frees, and `linalg` ops into
/// loops.
std::unique_ptr<Pass> createToLoopsPass();

/// The same, but it leaves the tensors alone if it cannot bufferize them all.
std::unique_ptr<Pass> createTryToLoopsPass();

/// Drops `transform` scripts, and refuses what a graph region keeps from being
/// lowered.
std::unique_ptr<Pass> createAdmitPass();

/// Expands `vector.scan`, and conversions of `f4E2M1FN` and `f8E8M0FNU`.
std::unique_ptr<Pass> createExpandRareOpsPass();

/// Turns scalars on the stack into values, about which facts can be known.
std::unique_ptr<Pass> createPromoteSlotsPass();

/// Tests ahead of a nest the guards of the recursions in it.
std::unique_ptr<Pass> createHoistGuardsPass();

/// Makes an array unique ahead of a loop that writes it in every iteration.
std::unique_ptr<Pass> createHoistViewsPass();

/// Turns the copies between the nests of a time loop into nests.
std::unique_ptr<Pass> createExpandCopiesPass();

/// The part of `--canonicalize` that keeps every checked program right.
std::unique_ptr<Pass> createSimplifyPass();

/// Replaces the rounded divisions that upstream lowers wrongly.
std::unique_ptr<Pass> createExpandWideDivisionPass();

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
