//===- Forks.h - The forks around recursive calls ---------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H

#include "pare/Support/Forks.h"

namespace mlir::pare::recursion {

/// Rewrites the forks around `calls` so that they show an exit test: one that
/// has a single block goes, and a switch with one case becomes an `scf.if`.
/// Says whether any changed.
bool simplifyForks(ArrayRef<Operation *> calls);

/// Turns the forks around `calls` into branches. Says whether there were any.
bool flattenForks(ArrayRef<Operation *> calls);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_FORKS_H
