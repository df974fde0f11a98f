//===- Conditions.cpp - What a path has found true ------------------------===//

#include "Conditions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// A condition is followed through so many logical ops.
static constexpr unsigned kMaxDepth = 6;

/// Canonicalization turns the negation of a comparison into another one.
static SmallVector<std::pair<Value, bool>> findTwins(arith::CmpIOp compare) {
  constexpr unsigned kMaxUsers = 32;
  SmallVector<std::pair<Value, bool>> twins;
  unsigned usersLeft = kMaxUsers;
  for (Operation *user : compare.getLhs().getUsers()) {
    if (usersLeft-- == 0)
      break;
    auto other = dyn_cast<arith::CmpIOp>(user);
    if (!other || other == compare ||
        other->getOperands() != compare->getOperands())
      continue;
    bool isSame = other.getPredicate() == compare.getPredicate();
    if (isSame ||
        other.getPredicate() == arith::invertPredicate(compare.getPredicate()))
      twins.emplace_back(other, isSame);
  }
  return twins;
}

std::optional<bool> Conditions::evaluate(Value condition,
                                         unsigned depth) const {
  if (auto found = known.find(condition); found != known.end())
    return found->second;
  if (APInt constant; matchPattern(condition, m_ConstantInt(&constant)))
    return constant[0];
  Operation *op = condition.getDefiningOp();
  if (auto compare = dyn_cast_if_present<arith::CmpIOp>(op))
    for (auto [twin, isSame] : findTwins(compare))
      if (auto found = known.find(twin); found != known.end())
        return found->second == isSame;
  if (!op || depth == kMaxDepth)
    return std::nullopt;
  if (isa<arith::TruncIOp, arith::ExtUIOp>(op))
    return evaluate(op->getOperand(0), depth + 1);
  if (!isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::SelectOp>(op))
    return std::nullopt;
  std::optional<bool> lhs = evaluate(op->getOperand(0), depth + 1);
  if (isa<arith::SelectOp>(op))
    return lhs ? evaluate(op->getOperand(*lhs ? 1 : 2), depth + 1)
               : std::nullopt;
  std::optional<bool> rhs = evaluate(op->getOperand(1), depth + 1);
  if (isa<arith::XOrIOp>(op))
    return lhs && rhs ? std::optional(*lhs != *rhs) : std::nullopt;
  bool decisive = isa<arith::OrIOp>(op);
  if (lhs == decisive || rhs == decisive)
    return decisive;
  return lhs && rhs ? std::optional(!decisive) : std::nullopt;
}

void Conditions::assume(Value condition, bool value, unsigned depth) {
  known[condition] = value;
  Operation *op = condition.getDefiningOp();
  if (!op || depth == kMaxDepth)
    return;
  if (isa<arith::XOrIOp>(op) && matchPattern(op->getOperand(1), m_One()))
    assume(op->getOperand(0), !value, depth + 1);
  else if (value ? isa<arith::AndIOp>(op) : isa<arith::OrIOp>(op))
    for (Value operand : op->getOperands())
      assume(operand, value, depth + 1);
}

/// The value of its op's first operand for which `edge` is taken, if that is
/// a condition.
static std::optional<bool> getOutcome(const Node &edge) {
  auto *block = dyn_cast<Block *>(edge.target);
  if (isa_and_present<cf::CondBranchOp>(edge.op))
    return edge.successorIndex == 0;
  if (auto branch = dyn_cast_if_present<scf::IfOp>(edge.op))
    return block == branch.thenBlock();
  if (isa_and_present<scf::ConditionOp>(edge.op))
    return block != nullptr;
  return std::nullopt;
}

LogicalResult Conditions::take(const Node &edge) {
  if (std::optional<bool> outcome = getOutcome(edge)) {
    if (evaluate(edge.op->getOperand(0)) == !*outcome)
      return failure();
    assume(edge.op->getOperand(0), *outcome);
  }
  SmallVector<std::pair<Value, std::optional<bool>>> passed;
  for (auto [from, to] : edge.flows)
    if (Conditions::isFlag(to))
      passed.emplace_back(to, from ? evaluate(from) : std::nullopt);
  for (auto [flag, value] : passed) {
    if (value)
      known[flag] = *value;
    else
      known.erase(flag);
  }
  return success();
}

void Conditions::forgetIf(function_ref<bool(Value)> isStale) {
  for (Value condition : llvm::to_vector(known.keys()))
    if (isStale(condition))
      known.erase(condition);
}

bool Conditions::intersect(const Conditions &other) {
  size_t before = known.size();
  forgetIf([&](Value condition) {
    auto found = other.known.find(condition);
    return found == other.known.end() || found->second != known.at(condition);
  });
  return known.size() != before;
}
