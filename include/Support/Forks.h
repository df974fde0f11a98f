//===- Forks.h - Ops that run one of their regions --------------*- C++ -*-===//

#ifndef PARE_SUPPORT_FORKS_H
#define PARE_SUPPORT_FORKS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::pare {

/// Whether `op` runs at most one of its regions, once, returns what that yields
/// and does nothing else.
bool isFork(Operation *op);

/// The condition of `op` if that is a fork which, like `scf.if`, runs its first
/// region if its only operand is true and else its second. Otherwise null.
Value getIfCondition(Operation *op);

/// Whether the terminator `op` ends a region of a fork.
bool isYield(Operation *op);

/// Moves the regions of `op` to a copy ahead of it, whose results have `types`.
Operation *retype(Operation *op, TypeRange types);

/// Replaces `op` by one with results of `types`. Its own results are unused, or
/// the first of those.
Operation *replaceResults(Operation *op, TypeRange types);

/// Replaces `op` by the ops of `block`, which has no arguments, and its results
/// by the operands of that block's terminator.
void replaceByBlock(RewriterBase &rewriter, Operation *op, Block &block);

/// Gives each empty region of `fork` a block that yields nothing.
void fillEmptyArms(Operation *fork);

/// Whether each op between `op` and its function runs its regions one at a
/// time, so that one stack slot can serve all runs of `op`.
bool runsInSequence(Operation *op);

} // namespace mlir::pare

#endif // PARE_SUPPORT_FORKS_H
