//===- EncodePoison.cpp - What follows from the absence of poison ---------===//
//
// A term says nothing about the operands of its op, since the result may be
// poison that is never used. What flags and attributes promise is kept apart,
// as a formula that is true unless the value is poison. It becomes a fact where
// poison would be undefined behavior. It is also a premise of each question
// about the value, since anything may replace poison.
//
//===----------------------------------------------------------------------===//

#include "Encoder.h"
#include "IntegerOps.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "pare/Support/Checks.h"
#include "pare/Support/Forks.h"
#include "pare/Support/LLVMAttributes.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// The most inequalities that a value inherits from its operands.
static constexpr unsigned kMaxDefinednessSize = 12;
static constexpr unsigned kMaxUsersScanned = 16;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

static Attribute lookUp(ArrayAttr lists, unsigned position, StringRef name) {
  if (!lists || position >= lists.size())
    return {};
  auto list = dyn_cast<DictionaryAttr>(lists[position]);
  return list ? list.get(name) : Attribute();
}

/// The LLVM attribute or metadata `name` of an argument, a call or a load.
static Attribute getPromise(Value value, StringRef name) {
  std::string attribute = ("llvm." + name).str();
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    Block *block = argument.getOwner();
    auto function = dyn_cast<FunctionOpInterface>(block->getParentOp());
    if (!function || !block->isEntryBlock())
      return {};
    return lookUp(function.getArgAttrsAttr(), argument.getArgNumber(),
                  attribute);
  }
  Operation *op = value.getDefiningOp();
  if (!isa<LLVM::CallOp, LLVM::InvokeOp, LLVM::LoadOp>(op))
    return {};
  if (auto call = dyn_cast<CallOpInterface>(op))
    if (Attribute found = lookUp(call.getResAttrsAttr(), 0, attribute))
      return found;
  auto metadata = op->getAttrOfType<DictionaryAttr>(carried::metadata);
  return metadata ? metadata.get(name) : Attribute();
}

static llvm::ConstantRange getPromisedRange(Value value, unsigned width) {
  auto range = llvm::ConstantRange::getFull(width);
  if (getPromise(value, "nonnull"))
    return llvm::ConstantRange(APInt::getZero(width)).inverse();
  Attribute promise = getPromise(value, "range");
  SmallVector<APInt> ends;
  if (auto stated = dyn_cast_if_present<LLVM::ConstantRangeAttr>(promise))
    ends = {stated.getLower(), stated.getUpper()};
  if (auto list = dyn_cast_if_present<ArrayAttr>(promise))
    for (Attribute end : list) {
      if (!isa<IntegerAttr>(end))
        return range;
      ends.push_back(cast<IntegerAttr>(end).getValue());
    }
  if (ends.empty() || ends.size() % 2 != 0 ||
      llvm::any_of(
          ends, [&](const APInt &end) { return end.getBitWidth() != width; }))
    return range;
  range = llvm::ConstantRange::getEmpty(width);
  for (size_t i = 0; i < ends.size(); i += 2)
    range =
        range.unionWith(llvm::ConstantRange::getNonEmpty(ends[i], ends[i + 1]));
  return range;
}

/// Whether `value` is mostly read as signed. The other reading costs more.
static bool isMostlySigned(Value value) {
  if (isa<LLVM::LLVMPointerType>(getElementTypeOrSelf(value)))
    return false;
  int balance = 0;
  for (auto [count, user] : llvm::enumerate(value.getUsers())) {
    if (count == kMaxUsersScanned)
      break;
    NoWrap noWrap = getNoWrap(user);
    std::optional<BinaryOp> checked = getOverflowingOp(user);
    if (auto compare = dyn_cast<LLVM::ICmpOp>(user)) {
      StringRef name = stringifyEnum(compare.getPredicate());
      noWrap = {name.starts_with('s'), name.starts_with('u')};
    } else if (checked) {
      noWrap = {checked->isSigned, !checked->isSigned};
    } else if (isa<LLVM::SExtOp, LLVM::ZExtOp>(user)) {
      noWrap = {isa<LLVM::SExtOp>(user), isa<LLVM::ZExtOp>(user)};
    }
    balance += int(noWrap.isSigned) - int(noWrap.isUnsigned);
  }
  return balance >= 0;
}

Term Encoder::makeUnknown(Value value) {
  unsigned width = getWidth(value.getType());
  bool isSigned = width == 1 || isMostlySigned(value);
  llvm::ConstantRange range = getPromisedRange(value, width);
  if (range.isFullSet())
    return bits.unknown(width, isSigned);

  if (isSigned ? range.isSignWrappedSet() : range.isWrappedSet())
    isSigned = !isSigned;
  auto toInteger = [&](const APInt &end, bool isSigned) {
    return Integer(isSigned ? end : end.zext(width + 1));
  };
  Integer low = toInteger(range.getLower(), isSigned);
  Interval interval{
      low, low + toInteger(range.getUpper() - range.getLower() - 1, false)};
  // A caller may pass a value outside the range, which makes it poison.
  if (!isa<BlockArgument>(value) || isNeverPoison(value))
    return {width, theory.variable(interval)};
  Term term = bits.unknown(width, isSigned);
  if (Interval::ofType(width, isSigned).contains(interval))
    definedness[value] =
        theory.between(interval.low, term.residue, interval.high);
  return term;
}

//===----------------------------------------------------------------------===//
// Poison and undef
//===----------------------------------------------------------------------===//

bool Encoder::isNeverPoison(Value value) {
  APInt constant;
  return getPromise(value, "noundef") ||
         matchPattern(value, m_ConstantInt(&constant)) ||
         value.getDefiningOp<LLVM::FreezeOp>();
}

Formula Encoder::isDefined(Value value) {
  // The promises of an argument are read along with its term.
  if (isa<BlockArgument>(getLeader(value)) && getWidth(value.getType()))
    getTerm(value);
  return definedness.lookup_or(getLeader(value), Formula::constant(true));
}

Formula Encoder::conjoinIfSmall(Formula kept, Formula added) {
  for (Formula conjunct : theory.getConjuncts(added)) {
    if (theory.getSize(kept) + theory.getSize(conjunct) <=
            kMaxDefinednessSize &&
        !llvm::is_contained(theory.getConjuncts(kept), conjunct))
      kept = theory.both(kept, conjunct);
  }
  return kept;
}

void Encoder::propagatePoison(Operation *op, Formula defined) {
  for (Value operand : op->getOperands()) {
    Formula inherited = isDefined(operand);
    defined = defined.is(true) ? inherited : conjoinIfSmall(defined, inherited);
  }
  if (!defined.is(true))
    for (Value result : op->getResults())
      definedness[result] = defined;
}

void Encoder::encodeSelect(Operation *op) {
  Value result = op->getResult(0), condition = op->getOperand(0);
  if (!getWidth(condition.getType()))
    return;
  Formula isFirst = isTrue(condition);
  bindChoice(result, isFirst, op->getOperand(1), op->getOperand(2));
  // The arm that is not chosen may be poison.
  Formula first = theory.implies(isFirst, isDefined(op->getOperand(1)));
  Formula second = theory.implies(!isFirst, isDefined(op->getOperand(2)));
  Formula defined = conjoinIfSmall(isDefined(condition), first);
  definedness[result] = conjoinIfSmall(defined, second);
}

bool Encoder::spreadUndef(Operation *op) {
  bool varies = isa<LLVM::UndefOp>(op) ||
                (llvm::any_of(op->getOperands(),
                              [&](Value operand) {
                                return undefs.contains(getLeader(operand));
                              }) &&
                 isDeterministic(op));
  if (varies)
    undefs.insert_range(op->getResults());
  return varies;
}

Formula Encoder::holdsAt(Operation *op) {
  if (OpOperand *asserted = getAssertion(op))
    return isDefined(asserted->get());
  if (isa<cf::CondBranchOp, cf::SwitchOp, LLVM::AssumeOp, LLVM::CondBrOp,
          LLVM::SwitchOp, scf::ConditionOp, scf::IndexSwitchOp>(op) ||
      getIfCondition(op))
    return isDefined(op->getOperand(0));
  if (auto load = dyn_cast<LLVM::LoadOp>(op); load && !load.getVolatile_())
    return isInsideObject(load.getAddr(), load.getType());
  if (auto store = dyn_cast<LLVM::StoreOp>(op); store && !store.getVolatile_())
    return isInsideObject(store.getAddr(), store.getValue().getType());

  Formula result = Formula::constant(true);
  auto require = [&](Value value) {
    if (!isa<VectorType>(value.getType()))
      result = theory.both(result, isDefined(value));
  };
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    require(loop.getLowerBound());
    require(loop.getUpperBound());
  } else if (isa<LLVM::CallOp, LLVM::InvokeOp>(op)) {
    auto call = cast<CallOpInterface>(op);
    for (auto [position, argument] : llvm::enumerate(call.getArgOperands()))
      if (lookUp(call.getArgAttrsAttr(), position, "llvm.noundef"))
        require(argument);
  }
  return result;
}
