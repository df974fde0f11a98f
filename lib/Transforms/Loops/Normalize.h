//===- Normalize.h - Rewrites that suit a nest to its model -----*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H
#define PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Turns the elements of stack buffers in `root` into values, where a buffer is
/// only loaded and stored, at constant subscripts.
void promoteSlots(Operation *root);

/// Computes with `arith` ops the `affine.apply` ops in `root` that hold or take
/// a product of two values.
void expandProductMaps(Operation *root);

/// Whether `op` is an `scf.parallel`, an `affine.parallel`, or an `scf.forall`
/// on buffers.
bool isParallelLoop(Operation *op);

/// Turns the parallel loops in `root` that `isWanted` into plain ones,
/// which run in the order in which the lowering would. Threaded loops stay.
void serializeLoops(Operation *root, function_ref<bool(Operation *)> isWanted);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_NORMALIZE_H
