//===- Loops.h - Marks and tests of structured loops ------------*- C++ -*-===//

#ifndef PARE_SUPPORT_LOOPS_H
#define PARE_SUPPORT_LOOPS_H

#include "mlir/IR/Builders.h"

namespace mlir::pare {

/// A unit attribute on a loop: Pare's loop passes leave it, and all that is in
/// it, as it is. They put it on the loops that they make and on fallbacks.
inline constexpr llvm::StringLiteral kFinalAttrName = "pare.final";

/// A unit attribute on an `scf.parallel` whose iterations go to threads.
inline constexpr llvm::StringLiteral kThreadedAttrName = "pare.threaded";

/// Whether `loop`, an `scf.for` or an `affine.for`, has an iteration.
Value createTestThatLoopRuns(Operation *loop, OpBuilder &builder);

/// Lowers the `affine` ops within `root`. Fails silently if one is left.
LogicalResult lowerAffineOps(Operation *root);

} // namespace mlir::pare

#endif // PARE_SUPPORT_LOOPS_H
