//===- CountedLoop.cpp - Loops whose trips can be counted -----------------===//
//
// The value under test, t, starts at `first` and moves by `stride` towards
// `limit`. Each form of the test is reduced to a strict signed one:
//
//   t < limit, rising     for first to limit
//   t > limit, falling    for limit to first
//
// Neither needs the distance between the two, which could overflow. What the
// reduction assumes becomes a guard, unless the ranges of the values decide it.
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Interfaces/Interfaces.h"
#include "pare/Support/Comparisons.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;
using Predicate = arith::CmpIPredicate;

namespace {
struct Comparison {
  Predicate predicate;
  Value lhs;
  Value rhs;
};
} // namespace

std::pair<APInt, APInt> recursion::getSignedRange(const Offset &offset) {
  const APInt &amount = offset.amount;
  if (!offset.base)
    return {amount, amount};
  APInt max = APInt::getSignedMaxValue(amount.getBitWidth());
  if (amount.isNonPositive() &&
      isa_and_present<ShapedDimOpInterface, rc::ArrayLengthOp, arith::ExtUIOp>(
          offset.base.getDefiningOp()))
    return {amount, max + amount};
  return {APInt::getSignedMinValue(amount.getBitWidth()), max};
}

static std::optional<Comparison> matchComparison(Value condition) {
  bool isNegated = false;
  while (auto negation = condition.getDefiningOp<arith::XOrIOp>()) {
    bool isOnRight = matchPattern(negation.getRhs(), m_One());
    if (!isOnRight && !matchPattern(negation.getLhs(), m_One()))
      return std::nullopt;
    condition = isOnRight ? negation.getLhs() : negation.getRhs();
    isNegated = !isNegated;
  }

  Operation *op = condition.getDefiningOp();
  std::optional<Predicate> predicate = getPredicate(op);
  if (!predicate || !getIntegerWidth(op->getOperand(0).getType()))
    return std::nullopt;
  return Comparison{isNegated ? arith::invertPredicate(*predicate) : *predicate,
                    op->getOperand(0), op->getOperand(1)};
}

static std::optional<Offset> matchStep(scf::WhileOp loop,
                                       BlockArgument carried) {
  if (!getIntegerWidth(carried.getType()))
    return std::nullopt;
  Offset next =
      matchOffset(loop.getYieldOp().getOperand(carried.getArgNumber()));
  auto forwarded = dyn_cast_if_present<BlockArgument>(next.base);
  if (!forwarded || forwarded.getOwner() != loop.getAfterBody() ||
      loop.getConditionOp().getArgs()[forwarded.getArgNumber()] != carried)
    return std::nullopt;
  return next;
}

static bool isOneOf(Predicate predicate, ArrayRef<Predicate> candidates) {
  return llvm::is_contained(candidates, predicate);
}

/// Sets the bounds and guards for a test `t <predicate> limit`, or its mirror
/// image. `cannotWrap` is the program's promise that no step of t overflows.
static void setBounds(CountedLoop &counted, Predicate predicate, bool rises,
                      const Offset &first, const Offset &limit,
                      bool cannotWrap) {
  using enum arith::CmpIPredicate;
  unsigned width = counted.stride.getBitWidth();
  APInt zero = APInt::getZero(width);
  APInt max = APInt::getSignedMaxValue(width);
  APInt inclusive(width, isOneOf(predicate, {sle, sge, ule, uge}) ? 1 : 0);
  counted.lower = rises ? first : limit + -inclusive;
  counted.upper = rises ? limit + inclusive : first;

  auto require = [&](const Offset &low, const Offset &high) {
    counted.guards.push_back({low, high});
  };
  auto constant = [](const APInt &value) { return Offset{Value(), value}; };
  if (counted.isExact)
    return require(counted.lower, counted.upper);

  // Between non-negative values, unsigned order is signed order.
  bool isUnsigned = isOneOf(predicate, {ult, ule, ugt, uge});
  if (isUnsigned)
    require(constant(zero), first);

  // The last step takes t at most this far beyond a strict limit.
  APInt overshoot = counted.stride - 1;
  APInt room = inclusive + (cannotWrap ? zero : overshoot);
  if (rises) {
    if (isUnsigned)
      require(constant(zero), limit);
    require(limit, constant(max - room));
    return;
  }
  require(constant(isUnsigned ? inclusive + overshoot
                              : APInt::getSignedMinValue(width) + room),
          limit);
  // The induction variable rises, and overshoots at the other end.
  require(first, constant(max - overshoot));
}

OrReason<CountedLoop> recursion::analyzeCountedLoop(scf::WhileOp loop) {
  using enum arith::CmpIPredicate;
  std::optional<Comparison> test =
      matchComparison(loop.getConditionOp().getCondition());
  if (!test)
    return "it does not end on a single comparison of integers";
  bool isMirrored = loop.isDefinedOutsideOfLoop(test->lhs);
  if (isMirrored)
    std::swap(test->lhs, test->rhs);
  if (!loop.isDefinedOutsideOfLoop(test->rhs))
    return "its limit may change from one call to the next";

  Offset tested = matchOffset(test->lhs);
  auto counter = dyn_cast_if_present<BlockArgument>(tested.base);
  std::optional<Offset> step;
  if (counter && counter.getOwner() == loop.getBeforeBody())
    step = matchStep(loop, counter);
  if (!step || step->amount.isZero() || step->amount.isMinSignedValue())
    return "its exit test is not on a parameter that steps by a constant";

  bool rises = !step->amount.isNegative();
  bool staysBelow =
      isOneOf(test->predicate, {slt, sle, ult, ule}) != isMirrored;
  if (test->predicate == eq || (test->predicate != ne && staysBelow != rises))
    return "its counter moves away from the limit";

  CountedLoop counted;
  for (BlockArgument carried : loop.getBeforeArguments()) {
    std::optional<Offset> next = matchStep(loop, carried);
    counted.steps.push_back(next ? std::optional(next->amount) : std::nullopt);
  }
  counted.counter = counter.getArgNumber();
  counted.testOffset = tested.amount;
  counted.stride = step->amount.abs();
  counted.isExact = test->predicate == ne;
  setBounds(counted, test->predicate, rises,
            Offset{loop.getInits()[counted.counter], tested.amount},
            matchOffset(test->rhs),
            step->noSignedWrap && tested.amount.isZero());

  if (llvm::any_of(counted.guards, [](const Guard &guard) {
        return getSignedRange(guard.low).first.sgt(
            getSignedRange(guard.high).second);
      }))
    return "its counter may leave the range of a signed loop";
  llvm::erase_if(counted.guards, [](const Guard &guard) {
    return getSignedRange(guard.low).second.sle(
        getSignedRange(guard.high).first);
  });
  return counted;
}
