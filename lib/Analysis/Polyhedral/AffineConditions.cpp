//===- AffineConditions.cpp - Conditions as sets --------------------------===//

#include "Analysis/Polyhedral/AffineNest.h"
#include "Analysis/Polyhedral/IntegerOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;
using Predicate = arith::CmpIPredicate;

static constexpr unsigned kMaxDisjuncts = 12;
/// How far into a condition that is not affine to look for parts that are.
static constexpr unsigned kMaxImpliedDepth = 5;

static Condition negate(Condition condition) {
  condition.holds = condition.holds.complement();
  return condition;
}

static Condition unite(Condition lhs, const Condition &rhs) {
  lhs.holds = lhs.holds.unite(rhs.holds).coalesce();
  lhs.provisos.insert_range(rhs.provisos);
  return lhs;
}

Condition AffineNest::andThen(Condition lhs, const Condition &rhs) {
  for (const isl::set *event : rhs.provisos)
    lhs.provisos.insert(
        &provisoStorage.emplace_back(event->intersect(lhs.holds)));
  lhs.holds = lhs.holds.intersect(rhs.holds).coalesce();
  return lhs;
}

std::optional<Condition> AffineNest::getCondition(Value value) {
  if (auto known = conditions.find(value); known != conditions.end())
    return known->second;
  if (expressionDepth >= kMaxExpressionDepth || !value.getType().isInteger(1))
    return std::nullopt;
  llvm::SaveAndRestore deeper(expressionDepth, expressionDepth + 1);
  std::optional<Condition> condition = translateCondition(value);
  if (condition) {
    condition->holds = condition->holds.coalesce();
    if (toUnsigned(condition->holds.n_basic_set()) > kMaxDisjuncts)
      condition.reset();
  }
  return conditions[value] = condition;
}

std::optional<Condition> AffineNest::translateCondition(Value value) {
  Operation *op = root.defines(value) ? getArithmetic(value) : nullptr;
  if (getPredicate(op))
    return translateComparison(op);
  if (Operation *overflowing = getOverflowing(value);
      overflowing && root.defines(value))
    return translateOverflow(overflowing);

  IntegerOp kind = classify(op).kind;
  if (!llvm::is_contained({IntegerOp::And, IntegerOp::Or, IntegerOp::Xor,
                           IntegerOp::Select, IntegerOp::Freeze},
                          kind)) {
    // As a signed number, true is -1.
    std::optional<Integer> integer = getSigned(value);
    if (!integer)
      return std::nullopt;
    return Condition{integer->function.lt_set(context.getConstant(0)),
                     integer->provisos};
  }

  SmallVector<Condition, 3> parts;
  for (Value operand : op->getOperands()) {
    std::optional<Condition> part = getCondition(operand);
    if (!part)
      return std::nullopt;
    parts.push_back(*part);
  }
  auto choose = [&](const Condition &ifTrue, const Condition &ifFalse) {
    Condition first = andThen(parts[0], ifTrue);
    return unite(first, andThen(negate(parts[0]), ifFalse));
  };
  if (kind == IntegerOp::And)
    return andThen(parts[0], parts[1]);
  if (kind == IntegerOp::Or)
    return negate(andThen(negate(parts[0]), negate(parts[1])));
  if (kind == IntegerOp::Xor)
    return choose(negate(parts[1]), parts[1]);
  if (kind == IntegerOp::Select)
    return choose(parts[1], parts[2]);
  return ruleOutPoison(op->getOperand(0), parts[0].provisos)
             ? std::optional(parts[0])
             : std::nullopt;
}

static isl::set compare(Predicate predicate, const isl::pw_aff &lhs,
                        const isl::pw_aff &rhs) {
  switch (predicate) {
  case Predicate::eq:
    return lhs.eq_set(rhs);
  case Predicate::ne:
    return lhs.ne_set(rhs);
  case Predicate::slt:
  case Predicate::ult:
    return lhs.lt_set(rhs);
  case Predicate::sle:
  case Predicate::ule:
    return lhs.le_set(rhs);
  case Predicate::sgt:
  case Predicate::ugt:
    return lhs.gt_set(rhs);
  case Predicate::sge:
  case Predicate::uge:
    return lhs.ge_set(rhs);
  }
  llvm_unreachable("unknown predicate");
}

std::optional<Condition> AffineNest::translateComparison(Operation *op) {
  Predicate predicate = getPredicate(op).value_or(Predicate::eq);
  bool isSigned = !llvm::is_contained(
      {Predicate::ult, Predicate::ule, Predicate::ugt, Predicate::uge},
      predicate);
  Value operands[] = {op->getOperand(0), op->getOperand(1)};

  // One unsigned comparison with a limit tests both ends of a range, so the
  // other side may well be negative.
  bool isLimitOnTheLeft = !root.defines(operands[0]);
  Value limit = operands[!isLimitOnTheLeft];
  APInt constant;
  bool testsRange =
      !isSigned && getModelledWidth(limit.getType()) >= 32U &&
      !(matchPattern(limit, m_ConstantInt(&constant)) && constant.isNegative());
  std::optional<Integer> lhs = getNumber(operands[0], isSigned || testsRange);
  std::optional<Integer> rhs = getNumber(operands[1], isSigned || testsRange);
  if (!lhs || !rhs)
    return std::nullopt;
  Condition condition{compare(predicate, lhs->function, rhs->function),
                      lhs->provisos};
  condition.provisos.insert_range(rhs->provisos);
  if (!testsRange)
    return condition;

  isl::pw_aff zero = context.getConstant(0);
  isl::set limitIsNegative =
      (isLimitOnTheLeft ? lhs : rhs)->function.lt_set(zero);
  isl::set otherIsHuge = (isLimitOnTheLeft ? rhs : lhs)->function.lt_set(zero);
  condition.provisos.insert(&provisoStorage.emplace_back(limitIsNegative));
  bool isLess = predicate == Predicate::ult || predicate == Predicate::ule;
  condition.holds = isLess == isLimitOnTheLeft
                        ? condition.holds.unite(otherIsHuge)
                        : condition.holds.subtract(otherIsHuge);
  return condition;
}

std::optional<Condition> AffineNest::translateOverflow(Operation *op) {
  bool isSigned = classify(op).isSigned;
  std::optional<Integer> exact = translateRingOp(op, isSigned);
  if (!exact)
    return std::nullopt;
  unsigned width = getModelledWidth(op->getOperand(0).getType()).value_or(1);
  isl::pw_aff end =
      context.getConstant(context.getPowerOfTwo(width - isSigned));
  isl::pw_aff lowest = isSigned ? end.neg() : context.getConstant(0);
  return Condition{
      exact->function.lt_set(lowest).unite(exact->function.ge_set(end)),
      exact->provisos};
}

std::optional<Condition> AffineNest::translateAffineIf(Operation *op) {
  IntegerSet set = cast<affine::AffineIfOp>(op).getIntegerSet();
  Condition condition{context.getUniverse(), {}};
  isl::pw_aff zero = context.getConstant(0);
  for (auto [expr, isEquality] :
       llvm::zip_equal(set.getConstraints(), set.getEqFlags())) {
    std::optional<Integer> integer =
        getAffine(expr, set.getNumDims(), op->getOperands());
    if (!integer)
      return std::nullopt;
    condition.holds = condition.holds.intersect(compare(
        isEquality ? Predicate::eq : Predicate::sge, integer->function, zero));
    condition.provisos.insert_range(integer->provisos);
  }
  return condition;
}

Condition AffineNest::getImplied(Value value, bool expected, unsigned depth) {
  if (std::optional<Condition> exact = getCondition(value))
    return expected ? *exact : negate(*exact);
  Condition unknown{context.getUniverse(), {}};
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxImpliedDepth || !root.defines(value))
    return unknown;

  auto implied = [&](Value part, bool truth) {
    return getImplied(part, truth, depth + 1);
  };
  auto choose = [&](Value ifTrue, Value ifFalse) {
    Condition taken = implied(op->getOperand(0), true);
    taken = andThen(taken, implied(ifTrue, expected));
    Condition other = implied(op->getOperand(0), false);
    return unite(taken, andThen(other, implied(ifFalse, expected)));
  };
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    unsigned number = cast<OpResult>(value).getResultNumber();
    return choose(branch.thenYield().getOperand(number),
                  branch.elseYield().getOperand(number));
  }
  IntegerOp kind = classify(op).kind;
  if (kind == IntegerOp::Select)
    return choose(op->getOperand(1), op->getOperand(2));
  if (kind == IntegerOp::Xor && matchPattern(op->getOperand(1), m_One()))
    return implied(op->getOperand(0), !expected);
  if (kind != IntegerOp::And && kind != IntegerOp::Or)
    return unknown;
  Condition lhs = implied(op->getOperand(0), expected);
  Condition rhs = implied(op->getOperand(1), expected);
  return (kind == IntegerOp::And) == expected ? andThen(lhs, rhs)
                                              : unite(lhs, rhs);
}
