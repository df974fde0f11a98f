//===- GuessPreconditions.cpp - Guesses about what callers pass -----------===//

#include "Guesser.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

SmallVector<Invariant, 0>
constraints::guessPreconditions(Block *entry, ArrayRef<Edge> calls,
                                Theory &theory, Encoder &encoder,
                                DominanceInfo &dominance) {
  Guesser guesser(entry, theory, encoder, dominance);
  guesser.findComparisons({});

  // A pointer is left out, since an attribute may make the callee's a copy.
  SmallVector<LinearExpr> quantities;
  for (BlockArgument argument : entry->getArguments()) {
    if (argument.use_empty() || quantities.size() >= kMaxArguments)
      continue;
    SmallVector<LinearExpr> own = guesser.sums.getSizes(argument);
    if (argument.getType().isIntOrIndex())
      if (std::optional<LinearExpr> sum = guesser.sums.getSum(argument))
        own.push_back(*sum);
    for (auto [position, quantity] : llvm::enumerate(own)) {
      if (quantity.isConstant())
        continue;
      std::optional<Interval> hull;
      for (const Edge &call : calls) {
        const Term &term = call.passed[argument.getArgNumber()][position];
        Interval range =
            theory.rangeOf(encoder.getBits().read(term.wrapped(), true));
        hull = hull.value_or(range);
        hull = {std::min(hull->low, range.low),
                std::max(hull->high, range.high)};
      }
      if (hull) {
        guesser.addAtLeastZero(quantity - hull->low, /*isSigned=*/true);
        guesser.addAtLeastZero(hull->high - quantity, /*isSigned=*/true);
      }
      if (argument.getType().isInteger(1))
        continue;
      guesser.addAtLeastZero(quantity, /*isSigned=*/true);
      guesser.addAtLeastZero(quantity - 1, /*isSigned=*/true);
      quantities.push_back(quantity);
    }
  }

  bool readsUnsigned = false;
  for (const Comparison &comparison : guesser.comparisons) {
    bool isSigned =
        comparison.order == Order::Signed || guesser.isNatural(comparison.rhs);
    readsUnsigned |= !isSigned;
    LinearExpr difference = Guesser::getDifference(comparison, isSigned);
    for (const LinearExpr &gap : {difference, -difference}) {
      guesser.addAtLeastZero(gap - 1, isSigned);
      guesser.addAtLeastZero(gap, isSigned);
    }
  }
  quantities.truncate(std::min<size_t>(quantities.size(), kMaxRelated));
  for (const LinearExpr &larger : quantities)
    for (const LinearExpr &smaller : quantities)
      for (bool isSigned : {true, false})
        if (larger != smaller && (isSigned || readsUnsigned)) {
          guesser.addAtLeastZero(larger - smaller - 1, isSigned);
          guesser.addAtLeastZero(larger - smaller, isSigned);
        }
  return std::move(guesser.candidates);
}
