//===- Forks.h - Ops that run one of their regions --------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare::recursion {

/// Whether `op` runs at most one of its regions, once, returns what that yields
/// and does nothing else.
bool isFork(Operation *op);

/// Whether the terminator `op` ends a region of a fork.
bool isYield(Operation *op);

/// Replaces `op` by one with results of `types`. Its own results are unused, or
/// the first of those.
Operation *replaceResults(Operation *op, TypeRange types);

/// Gives each empty region of `fork` a block that yields nothing.
void fillEmptyArms(Operation *fork);

/// Rewrites the forks around `calls` so that they show an exit test: one that
/// has a single block goes, and a switch with one case becomes an `scf.if`.
/// Says whether any changed.
bool simplifyForks(ArrayRef<Operation *> calls);

/// Turns the forks around `calls` into branches. Says whether there were any.
bool flattenForks(ArrayRef<Operation *> calls);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H
