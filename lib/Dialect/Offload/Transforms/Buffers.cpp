//===- Buffers.cpp - What memory a memref stands for ----------------------===//

#include "Buffers.h"

#include "pare/Dialect/Offload/IR/Mirrors.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Speculation.h"
#include "pare/Support/Values.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;

/// The most values that a question about one buffer looks at.
static constexpr unsigned kMaxSteps = 64;
/// The most buffers that may take turns in one value.
static constexpr unsigned kMaxOrigins = 4;

bool offload::isOffloadBuffer(Value value) {
  auto type = dyn_cast<MemRefType>(value.getType());
  return type && type.isStrided() && !type.getMemorySpace() &&
         type.getElementType().isSignlessIntOrIndexOrFloat();
}

bool offload::isDefinedOutside(Value value, Operation *op) {
  return value.getDefiningOp() != op &&
         !op->isAncestor(value.getParentRegion()->getParentOp());
}

static bool areComputedAlike(Value lhs, Value rhs, unsigned &stepsLeft) {
  if (lhs == rhs)
    return true;
  auto left = dyn_cast<OpResult>(lhs), right = dyn_cast<OpResult>(rhs);
  if (!left || !right || stepsLeft == 0 ||
      left.getResultNumber() != right.getResultNumber() ||
      !isFunctionOfOperands(left.getOwner()))
    return false;
  --stepsLeft;
  return OperationEquivalence::isEquivalentTo(
      left.getOwner(), right.getOwner(),
      [&](Value a, Value b) {
        return success(areComputedAlike(a, b, stepsLeft));
      },
      /*markEquivalent=*/nullptr, OperationEquivalence::IgnoreLocations);
}

bool offload::isSameBuffer(Value lhs, Value rhs) {
  unsigned stepsLeft = kMaxSteps;
  return areComputedAlike(skipCasts(lhs), skipCasts(rhs), stepsLeft);
}

static bool isDense(Value value) {
  auto type = dyn_cast<MemRefType>(value.getType());
  return type && type.getRank() > 0 && type.getLayout().isIdentity();
}

static Value skipReshapes(Value view) {
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    Operation *op = view.getDefiningOp();
    if (!isa_and_present<memref::CastOp, memref::CollapseShapeOp,
                         memref::ExpandShapeOp, memref::ReinterpretCastOp>(
            op) ||
        !isDense(op->getOperand(0)))
      break;
    view = op->getOperand(0);
  }
  return view;
}

bool offload::isReshaping(Value lhs, Value rhs) {
  return isDense(lhs) && isDense(rhs) &&
         isSameBuffer(skipReshapes(lhs), skipReshapes(rhs));
}

bool offload::mayRunAnywhere(Operation *op) {
  // A view of a flat buffer as rows divides its size by max(length, 1).
  APInt least;
  return isSafeToHoist(op) ||
         (isa<arith::DivSIOp, arith::DivUIOp>(op) &&
          matchPattern(
              op->getOperand(1),
              m_Op<arith::MaxSIOp>(matchers::m_Any(), m_ConstantInt(&least))) &&
          least.isStrictlyPositive());
}

static bool collectDefinition(Value value,
                              function_ref<bool(Value)> isAvailable,
                              SetVector<Operation *> &ops,
                              unsigned &stepsLeft) {
  Operation *op = value.getDefiningOp();
  if (isAvailable(value) || ops.contains(op))
    return true;
  if (!op || stepsLeft == 0 || !offload::mayRunAnywhere(op))
    return false;
  --stepsLeft;
  for (Value operand : op->getOperands())
    if (!collectDefinition(operand, isAvailable, ops, stepsLeft))
      return false;
  ops.insert(op);
  return true;
}

std::optional<SetVector<Operation *>>
offload::getDefinition(Value value, function_ref<bool(Value)> isAvailable) {
  SetVector<Operation *> ops;
  unsigned stepsLeft = kMaxSteps;
  if (!collectDefinition(value, isAvailable, ops, stepsLeft))
    return std::nullopt;
  return ops;
}

/// The values that may be passed on to `value`, if all are known.
static SmallVector<Value> getSources(Value value) {
  if (auto choice = value.getDefiningOp<arith::SelectOp>())
    return {choice.getTrueValue(), choice.getFalseValue()};
  SmallVector<Value> sources;
  auto argument = dyn_cast<BlockArgument>(value);
  if (argument && !argument.getOwner()->isEntryBlock()) {
    for (BlockOperand &edge : argument.getOwner()->getUses()) {
      sources.push_back(pare::getPassed(edge, argument));
      if (!sources.back())
        return {};
    }
    return sources;
  }
  Operation *owner =
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp();
  if (offload::runsRegionsInOrder(owner)) {
    RegionBranchInverseSuccessorMapping operands;
    cast<RegionBranchOpInterface>(owner).getSuccessorInputOperandMapping(
        operands);
    for (OpOperand *operand : operands.lookup(value))
      sources.push_back(operand->get());
  }
  return sources;
}

SmallVector<Value> offload::getOrigins(Value buffer) {
  SmallVector<Value> origins, joins;
  SetVector<Value> values;
  values.insert(buffer);
  for (size_t next = 0; next < values.size(); ++next) {
    Value value = values[next];
    if (SmallVector<Value> sources = getSources(value); !sources.empty()) {
      joins.push_back(value);
      values.insert_range(sources);
    } else {
      origins.push_back(value);
    }
    if (values.size() > kMaxSteps || origins.size() > kMaxOrigins)
      return {buffer};
  }
  if (joins.empty() || origins.empty())
    return {buffer};

  // Otherwise a join may pass on what an origin was in an earlier iteration.
  DominanceInfo dominance;
  for (Value join : joins) {
    Operation *at = isa<OpResult>(join) ? join.getDefiningOp()
                                        : &join.getParentBlock()->front();
    for (Value origin : origins)
      if (origin.getType() != buffer.getType() ||
          !dominance.properlyDominates(origin, at))
        return {buffer};
  }
  return origins;
}

static Value getEnclosingBuffer(Value view) {
  Operation *op = view.getDefiningOp();
  if (isa_and_present<memref::AssumeAlignmentOp, memref::CastOp,
                      memref::CollapseShapeOp, memref::ExpandShapeOp,
                      memref::SubViewOp, memref::TransposeOp, memref::ViewOp>(
          op))
    return op->getOperand(0);
  return nullptr;
}

Value offload::findEnclosingBuffer(Value view,
                                   function_ref<bool(Value)> accepts) {
  for (unsigned step = 0; view && step < kMaxSteps; ++step) {
    if (accepts(view))
      return view;
    view = getEnclosingBuffer(view);
  }
  return nullptr;
}

Value offload::getRoot(Value value) {
  for (unsigned step = 0; step < kMaxSteps; ++step) {
    if (Value source = getEnclosingBuffer(value))
      value = source;
    else if (auto view = value.getDefiningOp<ViewLikeOpInterface>();
             view && view.getViewDest() == value)
      value = view.getViewSource();
    else
      break;
  }
  return value;
}

bool offload::isAllocation(Value root) {
  return isa_and_present<memref::AllocOp, memref::AllocaOp>(
      root.getDefiningOp());
}

static bool isArray(Value root) {
  return isa<rc::ArrayType>(root.getType()) ||
         isa_and_present<rc::ArrayViewOp, rc::ArrayMutableViewOp>(
             root.getDefiningOp());
}

/// Tries one order of two different roots.
static bool areDistinct(Value lhs, Value rhs) {
  auto global = rhs.getDefiningOp<memref::GetGlobalOp>();
  if (offload::isAllocation(lhs))
    return offload::isAllocation(rhs) || global || isArray(rhs) ||
           pare::isParameter(rhs);
  auto other = lhs.getDefiningOp<memref::GetGlobalOp>();
  return global && (other ? other.getName() != global.getName() : isArray(lhs));
}

bool offload::mayAlias(Value lhs, Value rhs) {
  SmallVector<Value> others = getOrigins(getRoot(rhs));
  for (Value origin : getOrigins(getRoot(lhs))) {
    for (Value other : others) {
      Value left = getRoot(origin), right = getRoot(other);
      if (left == right ||
          (!areDistinct(left, right) && !areDistinct(right, left)))
        return true;
    }
  }
  return false;
}

/// Adds the values that may learn the address that `use` holds, and returns
/// whether they are all that may.
static bool followAddress(OpOperand &use, SetVector<Value> &holders) {
  Operation *user = use.getOwner();
  if (isa<arith::CmpIOp, memref::DimOp, offload::LaunchOp, offload::MapOp,
          offload::OverlapOp, offload::PrefetchOp, offload::SameOp>(user))
    return true;
  if (auto metadata = dyn_cast<memref::ExtractStridedMetadataOp>(user)) {
    holders.insert(metadata.getBaseBuffer());
    return true;
  }
  if (auto branch = dyn_cast<BranchOpInterface>(user)) {
    auto argument = branch.getSuccessorBlockArgument(use.getOperandNumber());
    if (argument)
      holders.insert(*argument);
    return argument.has_value();
  }
  if (Operation *holder =
          user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user;
      offload::runsRegionsInOrder(holder)) {
    RegionBranchSuccessorMapping inputs;
    cast<RegionBranchOpInterface>(holder).getSuccessorOperandInputMapping(
        inputs);
    holders.insert_range(inputs.lookup(&use));
    return true;
  }
  if (isFunctionOfOperands(user)) {
    holders.insert_range(user->getResults());
    return true;
  }
  // An op that says how it touches the buffer does not keep it.
  auto interface = dyn_cast<MemoryEffectOpInterface>(user);
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (interface)
    interface.getEffectsOnValue(use.get(), effects);
  return !effects.empty();
}

/// Also fills `holders` with the values that may hold the address until then.
static Operation *followToEscape(Value buffer, SetVector<Value> &holders) {
  Value root = offload::getRoot(buffer);
  if (!offload::isAllocation(root))
    return nullptr;
  Block *block = root.getParentBlock();
  Operation *first = &block->back();
  holders.insert(root);
  for (size_t next = 0; next < holders.size(); ++next) {
    for (OpOperand &use : holders[next].getUses()) {
      // What outlives a run of the block is no longer this run's allocation.
      Operation *op = block->findAncestorOpInBlock(*use.getOwner());
      if (op && op->isBeforeInBlock(first) && !followAddress(use, holders))
        first = op;
    }
  }
  return first;
}

Operation *offload::findFirstEscape(Value buffer) {
  SetVector<Value> holders;
  return followToEscape(buffer, holders);
}

bool offload::endsWithBlock(Value buffer) {
  SetVector<Value> holders;
  Operation *last = followToEscape(buffer, holders);
  return last && last->hasTrait<OpTrait::ReturnLike>() &&
         llvm::none_of(last->getOperands(),
                       [&](Value it) { return holders.contains(it); });
}
