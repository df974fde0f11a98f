//===- Carried.h - Values that pass through loops and branches --*- C++ -*-===//
//
// These work on the `for` and `if` of both the `scf` and the `affine` dialect.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_CARRIED_H
#define PARE_LIB_TRANSFORMS_LOOPS_CARRIED_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Replaces `op` with one that has a further result, for which each of its
/// blocks is yet to yield a value. A loop starts it at `initial`.
Operation *addCarried(Operation *op, Value initial);

/// Erases all in `root` that no effect depends on, carried values included.
void eraseDeadValues(Operation *root);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_CARRIED_H
