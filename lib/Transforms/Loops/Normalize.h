//===- Normalize.h - Rewrites that suit a nest to its model -----*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H
#define PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Turns the elements of stack buffers in `root` into values, where a buffer is
/// only loaded and stored, at constant subscripts.
void promoteSlots(Operation *root);

/// Turns the `scf.parallel` and `scf.forall` ops in `root` into `scf.for` ops
/// that run in the order in which the lowering would. Threaded loops stay.
void serializeLoops(Operation *root);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H
