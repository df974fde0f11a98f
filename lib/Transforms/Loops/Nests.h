//===- Nests.h - Finding and preparing loop nests ---------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_NESTS_H
#define PARE_LIB_TRANSFORMS_LOOPS_NESTS_H

#include "Analysis/Polyhedral/Loop.h"
#include "pare/Support/Remarks.h"

namespace mlir::pare {

/// Whether the code in `op` is final, is for a device, or runs on threads.
bool isOffLimits(Operation *op);

/// Calls `transform` on the outermost loop ops in `root` that are not
/// final, and goes on with the loops inside whichever op it returns.
void forEachNest(Operation *root, const Remarks &remarks,
                 function_ref<Operation *(Operation *loop)> transform);

/// Calls `transform` on runs of neighbouring nests, outside all loops, that
/// pass over a common buffer. Meanwhile an `scf.execute_region` holds the run.
void forEachGroup(Operation *root,
                  function_ref<void(Operation *group)> transform);

/// If `op` chooses between a nest and a final fallback, that nest.
Operation *getGuardedNest(Operation *op);

/// Calls `transform` on the natural loops in `root` that are not final and not
/// in a further loop op, outer ones first. It returns whether it changed the
/// blocks of their region.
void forEachNaturalLoop(Operation *root, const Remarks &remarks,
                        function_ref<bool(const poly::Loop &)> transform);

/// Moves what is safe to compute once ahead of `loop`, and merges equal ops
/// among that.
void hoistInvariants(const poly::Loop &loop);

/// Erases the ops in `root` that have no effect and whose results are unused.
void eraseDeadOps(Operation *root);

void markFinal(const poly::Loop &loop);

/// Marks the outermost loops in `block` as final.
void markLoopsFinal(Block &block);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_NESTS_H
