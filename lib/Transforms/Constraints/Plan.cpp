//===- Plan.cpp - Folding conditions, and carrying out a plan -------------===//

#include "Plan.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/Forks.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare;

/// Whether `use` is a condition that a constant may stand in for.
static bool isFoldable(OpOperand &use) {
  Value value = use.get();
  Type type = value.getType();
  if (auto vector = dyn_cast<VectorType>(type))
    type = vector.getElementType();
  if (!type.isSignlessInteger(1) || matchPattern(value, m_Constant()))
    return false;
  Operation *user = use.getOwner(), *source = value.getDefiningOp();
  if (isa<arith::SelectOp, cf::CondBranchOp, LLVM::CondBrOp, LLVM::SelectOp,
          scf::ConditionOp>(user) ||
      getIfCondition(user))
    return true;
  // The result of a `musttail` call, for one, has to be used as it is.
  if (source && (!isMemoryEffectFree(source) || isa<CallOpInterface>(source)))
    return false;
  return isa_and_present<arith::ArithDialect, index::IndexDialect,
                         LLVM::LLVMDialect>(
      (source ? source : user)->getDialect());
}

/// A condition without which the value of `use` does not matter.
static std::optional<Claim::Condition> getGuard(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned position = use.getOperandNumber();
  // A `select` hides the poison of an arm, so an arm never guards the
  // condition.
  if (isa<arith::SelectOp, LLVM::SelectOp>(user) && position > 0)
    return {{user->getOperand(0), position == 1}};
  if (isa<cf::CondBranchOp, LLVM::CondBrOp>(user) && position > 0) {
    size_t numFirst =
        cast<BranchOpInterface>(user).getSuccessorOperands(0).size();
    return {{user->getOperand(0), position <= numFirst}};
  }
  if (isa<arith::AndIOp, LLVM::AndOp>(user))
    return {{user->getOperand(1 - position), true}};
  // Setting an operand of a disjoint `or` could make it poison.
  auto join = dyn_cast<LLVM::OrOp>(user);
  if (isa<arith::OrIOp>(user) || (join && !join.getIsDisjoint()))
    return {{user->getOperand(1 - position), false}};
  return std::nullopt;
}

/// Whether `op` gives a fact, and either goes on or is undefined.
static bool isAssumption(Operation *op) {
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return !load.getVolatile_();
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return !store.getVolatile_();
  return isa<LLVM::AssumeOp>(op);
}

void Plan::findVantagePoints(Block &block) {
  Operation *point = nullptr;
  // What an assumption is computed from would be folded by that assumption.
  llvm::SmallPtrSet<Operation *, 8> assumed;
  for (Operation &op : llvm::reverse(block)) {
    if (isAssumption(&op))
      point = point ? point : op.getNextNode();
    else if (point && (op.getNumRegions() > 0 || !isPure(&op)))
      point = nullptr;
    if (isa<LLVM::AssumeOp>(op) || assumed.contains(&op))
      for (Value operand : op.getOperands())
        assumed.insert(operand.getDefiningOp());
    else if (point)
      vantagePoints[&op] = point;
  }
}

void Plan::foldUses(Decider &decider, Operation *op, OpOperand *except) {
  Operation *point = vantagePoints.lookup_or(op, op);
  // Two operands may imply each other, but only one of them can go for that.
  llvm::SmallPtrSet<Value, 2> folded;
  auto fold = [&](OpOperand &use, std::optional<Claim::Condition> guard) {
    for (bool value : {true, false}) {
      if (decider.decide({point, Claim::Condition{use.get(), value}, guard})) {
        foldedUses.emplace_back(&use, value);
        folded.insert(use.get());
        return true;
      }
    }
    return false;
  };

  SmallVector<OpOperand *> undecided;
  for (OpOperand &use : op->getOpOperands())
    if (&use != except && isFoldable(use) && !fold(use, std::nullopt))
      undecided.push_back(&use);
  for (OpOperand *use : llvm::reverse(undecided))
    if (std::optional<Claim::Condition> guard = getGuard(*use);
        guard && !folded.contains(guard->value) &&
        !matchPattern(guard->value, m_Constant()))
      fold(*use, guard);
}

Value pare::createConstant(OpBuilder &builder, Operation *neighbor, Type type,
                           int64_t value) {
  Type element = getElementTypeOrSelf(type);
  unsigned width = ConstantIntRanges::getStorageBitwidth(element);
  TypedAttr attribute =
      builder.getIntegerAttr(element, APInt(width, value, value < 0));
  if (auto shaped = dyn_cast<ShapedType>(type))
    attribute = DenseElementsAttr::get(shaped, Attribute(attribute));
  if (isa_and_present<LLVM::LLVMDialect>(neighbor->getDialect()))
    return LLVM::ConstantOp::create(builder, neighbor->getLoc(), type,
                                    attribute);
  return arith::ConstantOp::create(builder, neighbor->getLoc(), attribute);
}

static void eraseDeadOps(llvm::SetVector<Operation *> &candidates) {
  while (!candidates.empty()) {
    Operation *op = candidates.pop_back_val();
    if (op->getNumRegions() > 0 || !isOpTriviallyDead(op))
      continue;
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp())
        candidates.insert(source);
    op->erase();
  }
}

/// Replaces `op`, whose one result may be a struct of `values`.
static void replace(Operation *op, ValueRange values,
                    llvm::SetVector<Operation *> &maybeDead) {
  maybeDead.insert(op);
  if (op->getNumResults() == values.size())
    return op->replaceAllUsesWith(values);
  for (Operation *user : op->getUsers()) {
    if (auto extract = dyn_cast<LLVM::ExtractValueOp>(user)) {
      extract.replaceAllUsesWith(values[extract.getPosition().front()]);
      maybeDead.insert(extract);
    }
  }
}

void Plan::apply(MLIRContext *context) const {
  OpBuilder builder(context);
  llvm::SetVector<Operation *> maybeDead;
  auto release = [&](Value value) {
    if (Operation *source = value.getDefiningOp())
      maybeDead.insert(source);
  };

  for (auto [op, isSigned] : flags)
    setNoWrap(op, isSigned);

  for (auto [use, value] : foldedUses) {
    Value condition = use->get();
    // The user's own region may restrict what it holds.
    Operation *source = condition.getDefiningOp();
    Operation *neighbor = source ? source : use->getOwner();
    builder.setInsertionPoint(neighbor);
    use->set(createConstant(builder, neighbor, condition.getType(), value));
    release(condition);
  }

  for (auto [asserted, needed] : reducedChecks) {
    Operation *check = asserted->getOwner();
    release(asserted->get());
    if (needed.empty()) {
      check->erase();
      continue;
    }
    builder.setInsertionPoint(check);
    Value condition = needed.front();
    for (Value conjunct : llvm::drop_begin(needed))
      condition =
          arith::AndIOp::create(builder, check->getLoc(), condition, conjunct);
    asserted->set(condition);
  }

  for (const auto &[op, build] : replacedOps) {
    builder.setInsertionPoint(op);
    SmallVector<Value> values = build(builder);
    replace(op, values, maybeDead);
    llvm::for_each(values, release);
  }
  eraseDeadOps(maybeDead);
}
