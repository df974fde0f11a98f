//===- Payoff.cpp - The sizes at which point loops pay --------------------===//
//
// Sizes are seldom known when a nest is planned, and the plan takes them to be
// large. Many 3 x 3 matrices are much work, but simple loops do it best.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/Payoff.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// An innermost loop with fewer iterations is mostly overhead.
static constexpr int kShortLoop = 4;
/// So is a register block that is smaller than this in every direction.
static constexpr int kSmallBlock = 7;

/// Whether only the innermost counter of the input moves along `axis`.
static bool isInnermostInInput(const Statement &statement, const Axis &axis) {
  isl::set moves = axis.line.deltas().project_out_all_params();
  return llvm::all_of(
      llvm::seq<unsigned>(statement.scope->counters.size() - 1),
      [&](unsigned dim) { return getFixedValue(moves, dim) == 0; });
}

bool poly::isInterchanged(const Statement &statement, const PointLoops &loops) {
  return loops.isDiagonal ||
         !isInnermostInInput(statement, *loops.getOrder().back());
}

isl::set poly::findPayoff(const IslContext &context, const Statement &statement,
                          const PointLoops &loops) {
  auto isLong = [&](const Axis &axis, int count) {
    return getLongAxis(statement, axis, count);
  };
  if (statement.hasLoop)
    return context.getUniverse();
  if (loops.inner.empty())
    return isInterchanged(statement, loops)
               ? isLong(*loops.getOrder().back(), kShortLoop)
               : context.getUniverse();

  isl::set payoff = context.getEmptySet();
  auto order = loops.getOrder();
  for (const Axis *axis : llvm::drop_begin(order, loops.outer.size()))
    payoff = payoff.unite(isLong(*axis, kSmallBlock));
  // LLVM would vectorize the input alike, so all the gain is in reuse.
  if (loops.vectorized && loops.inner.size() == 1 &&
      isInnermostInInput(statement, *loops.vectorized)) {
    payoff = payoff.intersect(isLong(loops.inner.front(), 2));
    if (loops.packs())
      payoff = payoff.intersect(isLong(*loops.jammed, 3));
  }
  return payoff;
}
