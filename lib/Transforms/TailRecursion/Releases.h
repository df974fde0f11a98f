//===- Releases.h - References across a tail call ---------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_RELEASES_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_RELEASES_H

#include "TailCall.h"

#include "pare/Dialect/RC/IR/RCOps.h"

namespace mlir::pare::recursion {

/// Whether the parameter at `position` is a reference that the caller keeps.
bool isBorrowed(FunctionOpInterface function, unsigned position);

/// Whether `op` may take, give or make a reference.
bool mayChangeCounts(Operation *op);

/// Whether `op` only makes an object or holds on to one, which it may as well
/// do early.
bool onlyHolds(Operation *op);

/// Whether `tail` may pass a view of an array, which no count keeps alive.
bool lendsView(const TailCall &tail);

/// The end of a sentence on why a release or an `rc.unpack` must stay behind
/// the call, or null. Notes in `tail` if it can move only once the callee owns
/// what it borrows.
const char *findObstacleToRelease(Operation *op, TailCall &tail);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_RELEASES_H
