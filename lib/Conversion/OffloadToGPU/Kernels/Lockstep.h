//===- Lockstep.h - One thread runs several points --------------*- C++ -*-===//
//
// The points of a launch are independent, so a thread may run each op for all
// of its points before the next op. What they agree on is computed once, and
// all their loads are under way before the first is needed.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_LOCKSTEP_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_LOCKSTEP_H

#include "KernelBuilder.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::pare::kernel {

struct Point {
  /// From the values of the launch to those of the kernel.
  IRMapping values;
  /// The point is *active* where all of these hold. Elsewhere its values are
  /// arbitrary.
  SmallVector<Value> conditions;
  /// How far each grid index, and the counter of an unrolled loop, is ahead of
  /// its first value in this thread.
  llvm::SmallDenseMap<Value, int64_t> leads;

  Value operator[](Value value) const { return values.lookupOrDefault(value); }
};
using Points = MutableArrayRef<Point>;

/// What the points have for `values`, point by point.
SmallVector<Value> gather(Points points, ValueRange values);
/// The reverse.
void scatter(Points points, ValueRange values, ValueRange gathered);

/// Runs `op` for all points, active or not.
void runForAll(IndexBuilder &builder, Operation &op, Points points);

/// Runs `ops`, of one block, for the active points: in lockstep if all are,
/// and one point after another if not.
void runForActive(IndexBuilder &builder, ArrayRef<Operation *> ops,
                  Points points);

/// Builds one loop over the given range that carries the values of `loop` for
/// all points, from `initials` on, and returns their last values.
SmallVector<Value> repeatForAll(IndexBuilder &builder, scf::ForOp loop,
                                Value lower, Value upper, Value step,
                                ValueRange initials, Points points,
                                function_ref<void()> buildBody);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_LOCKSTEP_H
