//===- Rewrites.h - From a recursion to a loop ------------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H

#include "CountedLoop.h"
#include "Recursion.h"

namespace mlir::pare::recursion {

/// Rewrites the branches of a function as `scf` ops, if that keeps its tail
/// calls and lays bare an exit test. Success makes `recursion` stale.
LogicalResult liftBranches(const Recursion &recursion);

/// Turns tail calls into branches to the start of the function.
void createBranchLoop(const Recursion &recursion);

/// Turns the tail calls of a function of one block into iterations.
scf::WhileOp createWhileLoop(const Recursion &recursion);

/// Replaces `loop` by an `scf.for`. If that needs a guard, `loop` remains for
/// the case that it fails.
void createForLoop(scf::WhileOp loop, const CountedLoop &counted);

/// Lowers the `affine` ops of `function` if one may have lost a symbol, as it
/// does when a parameter becomes a value that a loop carries.
LogicalResult legalizeAffineOps(FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_REWRITES_H
