//===- Guesser.cpp - What guesses are made from ---------------------------===//

#include "Guesser.h"
#include "IntegerOps.h"

#include "pare/Support/Checks.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxOpsScanned = 400;
static constexpr unsigned kMaxComparisons = 12;
static constexpr unsigned kMaxCandidates = 192;

LinearExpr constraints::readAs(const LinearExpr &sum, unsigned width,
                               bool isSigned) {
  return isSigned || !sum.isConstant()
             ? sum
             : LinearExpr(mod(sum.getConstant(), powerOfTwo(width)));
}

void Guesser::addComparison(Operation *op) {
  std::optional<arith::CmpIPredicate> predicate = getPredicate(op);
  if (!predicate)
    return;
  unsigned width = encoder.getWidth(op->getOperand(0).getType());
  if (width <= 1 || comparisons.size() == kMaxComparisons)
    return;
  std::optional<LinearExpr> lhs = sums.getSum(op->getOperand(0));
  std::optional<LinearExpr> rhs = sums.getSum(op->getOperand(1));
  if (!lhs || !rhs ||
      llvm::none_of((*lhs - *rhs).getSummands(), [&](const auto &summand) {
        return sums.isArgument(summand.first);
      }))
    return;
  StringRef name = stringifyEnum(*predicate);
  Order order = name.starts_with("s")   ? Order::Signed
                : name.starts_with("u") ? Order::Unsigned
                                        : Order::Equality;
  bool isCheck = llvm::all_of(op->getUsers(), [](Operation *user) {
    return getAssertion(user) || Check::match(user);
  });
  for (Comparison &known : comparisons) {
    if (known.lhs == *lhs && known.rhs == *rhs && known.order == order) {
      known.isCheck &= isCheck;
      return;
    }
  }
  comparisons.push_back({*lhs, *rhs, width, order, isCheck});
}

void Guesser::findComparisons(ArrayRef<Block *> first) {
  llvm::SmallSetVector<Block *, 16> blocks;
  blocks.insert(block);
  blocks.insert_range(first);
  unsigned numScanned = 0;
  for (size_t i = 0; i < blocks.size() && numScanned < kMaxOpsScanned; ++i) {
    Block *next = blocks[i];
    for (Operation &op : *next) {
      if (++numScanned > kMaxOpsScanned)
        break;
      addComparison(&op);
      if (!op.hasTrait<OpTrait::IsIsolatedFromAbove>())
        for (Region &region : op.getRegions())
          if (!region.empty() && !mayBeGraphRegion(region))
            blocks.insert(&region.front());
    }
    for (Block *successor : next->getSuccessors())
      if (dominance.dominates(block, successor))
        blocks.insert(successor);
  }
}

bool Guesser::isNatural(const Term &term) {
  Interval signedRange = Interval::ofType(term.width, /*isSigned=*/true);
  return Interval{Integer(0), signedRange.high}.contains(
      theory.rangeOf(term.residue));
}

bool Guesser::isNatural(const LinearExpr &sum) {
  return sum.getConstant() >= 0 &&
         llvm::all_of(sum.getSummands(), [&](const auto &summand) {
           const Quantity &leaf = sums.getLeaf(summand.first);
           return summand.second > 0 &&
                  (leaf.dimension || (!sums.isArgument(summand.first) &&
                                      isNatural(encoder.getTerm(leaf.value))));
         });
}

LinearExpr Guesser::getDifference(const Comparison &comparison, bool isSigned) {
  return readAs(comparison.lhs, comparison.width, isSigned) -
         readAs(comparison.rhs, comparison.width, isSigned);
}

void Guesser::add(ArrayRef<Relation> alternatives) {
  if (candidates.size() < kMaxCandidates)
    candidates.push_back({block, SmallVector<Relation, 1>(alternatives)});
}
