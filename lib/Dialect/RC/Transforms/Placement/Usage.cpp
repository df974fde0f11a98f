//===- Usage.cpp - What an op does with native references -----------------===//

#include "Usage.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

bool rc::isLinear(Value value) {
  return isNative(value.getType()) ||
         isa<TokenType, ContextType>(value.getType());
}

bool rc::touchesReferences(Operation *op) {
  auto visit = [](Operation *inner) {
    bool touches = llvm::any_of(inner->getOperands(), isLinear) ||
                   llvm::any_of(inner->getResults(), isLinear);
    for (Region &region : inner->getRegions())
      for (Block &block : region)
        touches |= llvm::any_of(block.getArguments(), isLinear);
    return WalkResult(failure(touches));
  };
  return op->walk(visit).wasInterrupted();
}

static SmallVector<Value, 2> getLinear(ValueRange values) {
  return llvm::filter_to_vector<2>(values, isLinear);
}

FunctionOpInterface Usages::getTarget(Operation *op) {
  if (auto closure = dyn_cast<ClosureOp>(op))
    return symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
        op, closure.getFunctionAttr());
  return findCallee(op, symbols);
}

std::optional<Usage> Usages::describeCall(CallOpInterface call) {
  if (call->getNumRegions() != 0 || call->getNumSuccessors() != 0)
    return std::nullopt;
  FunctionOpInterface callee = getTarget(call);
  Usage usage;
  for (auto [position, argument] : llvm::enumerate(call.getArgOperands()))
    if (isLinear(argument))
      (callee && isOwnedParameter(callee, position) ? usage.consumed
                                                    : usage.borrowed)
          .push_back(argument);
  usage.gained = getLinear(call->getResults());
  return usage;
}

std::optional<Usage> Usages::get(Operation *op) {
  SmallVector<Value, 2> operands = getLinear(op->getOperands());
  SmallVector<Value, 2> results = getLinear(op->getResults());
  if (operands.empty() && results.empty())
    return Usage();
  if (isa<ub::PoisonOp>(op) || (!results.empty() && isInert(results.front())))
    return Usage{.borrowed = {},
                 .consumed = {},
                 .gained = {},
                 .lent = {},
                 .inert = results.front()};

  Usage usage;
  if (lendsResult(op)) {
    usage.borrowed = operands;
    usage.lent = results.empty() ? Value() : results.front();
    return usage;
  }
  usage.gained = results;
  if (isa<TagOp, ArrayLengthOp, ArrayViewOp, ArrayNewOp, ArrayCompareOp,
          CellGetOp, KeepAliveOp>(op)) {
    usage.borrowed = operands;
  } else if (isa<RetainOp>(op)) {
    usage.borrowed = usage.gained = operands;
  } else if (isa<ApplyOp, CellSetOp>(op)) {
    usage.borrowed = {operands.front()};
    usage.consumed.assign(operands.begin() + 1, operands.end());
  } else if (auto copy = dyn_cast<ArrayCopyOp>(op)) {
    usage.consumed = {copy.getArray()};
    usage.borrowed = {copy.getSource()};
  } else if (auto unpack = dyn_cast<UnpackOp>(op)) {
    usage.consumed = {unpack.getObject()};
    llvm::append_range(usage.gained, unpack.getKept());
  } else if (updatesArray(op) ||
             isa<ReleaseOp, NewOp, BoxOp, ClosureOp, CellNewOp, FreeOp,
                 ForgetOp, ContextEmptyOp, ContextExtendOp, ContextFillOp>(
                 op)) {
    usage.consumed = operands;
  } else {
    auto call = dyn_cast<CallOpInterface>(op);
    return call ? describeCall(call) : std::nullopt;
  }
  return usage;
}

SmallVector<Value, 1> rc::getViewedOperands(Operation *op) {
  if (auto view = dyn_cast<memref::ReshapeOp>(op))
    return {view.getSource()};
  if (op->getNumRegions() != 0 || hasUnknownEffects(op))
    return {};
  // An op that reads its operand, as a clone does, only needs the contents.
  return llvm::filter_to_vector<1>(op->getOperands(), [&](Value operand) {
    return isView(operand) && !hasEffect<MemoryEffects::Read>(op, operand);
  });
}
