//===- ArrayFlow.cpp - What each op does with arrays ----------------------===//

#include "ArrayFlow.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare::rc;

bool pare::rc::isReference(Value value) { return isNative(value.getType()); }

/// Any memref may be a view.
static bool isArrayOrView(Value value) {
  return isReference(value) || isa<BaseMemRefType>(value.getType());
}

/// Whether a result of `op` may point into a memref without being one.
static bool mayHideAddress(Operation *op) {
  return isa<memref::ExtractAlignedPointerAsIndexOp>(op) ||
         llvm::any_of(op->getResults(), [](Value result) {
           return !isArrayOrView(result) &&
                  !result.getType().isIntOrIndexOrFloat() &&
                  !isa<VectorType, ComplexType>(result.getType());
         });
}

/// The borrowed parameters of the function around `region`, which are alive
/// there unless it may run after the function has returned.
static SmallVector<Value> findBorrowedParameters(Region &region) {
  Operation *op = region.getParentOp();
  while (op && !isa<FunctionOpInterface>(op) && isSynchronous(op))
    op = op->getParentOp();
  SmallVector<Value> borrowed;
  if (auto function = dyn_cast_if_present<FunctionOpInterface>(op))
    for (BlockArgument argument : function.getArguments())
      if (isReference(argument) &&
          !isOwnedParameter(function, argument.getArgNumber()))
        borrowed.push_back(argument);
  return borrowed;
}

namespace {
class ArrayDescriber : public FlowGraph::Describer {
public:
  ArrayDescriber(CountEffectAnalysis &effects) : effects(effects) {}

private:
  bool isTracked(Value value) override { return isArrayOrView(value); }
  bool carries(Flow flow) override {
    return isReference(flow.from) == isReference(flow.to);
  }
  SmallVector<Value> describeEntry(Node &entry, Block &body) override;
  bool describeOp(Node &node) override;
  void describeReturn(Node &exit) override;

  bool describeKnownOp(Node &node);
  bool describeCall(Node &node, CallOpInterface call);
  bool onlyBorrows(Operation *op);
  void describeRegions(Node &node);

  CountEffectAnalysis &effects;
};
} // namespace

SmallVector<Value> ArrayDescriber::describeEntry(Node &entry, Block &body) {
  auto function = dyn_cast<FunctionOpInterface>(body.getParentOp());
  SmallVector<Value> unknown;
  for (BlockArgument argument : body.getArguments()) {
    if (!function || !isReference(argument))
      unknown.push_back(argument);
    else if (isOwnedParameter(function, argument.getArgNumber()))
      entry.created.push_back(argument);
  }
  return unknown;
}

void ArrayDescriber::describeReturn(Node &exit) {
  for (Value result :
       llvm::make_filter_range(exit.op->getOperands(), isArrayOrView))
    (isReference(result) ? exit.consumed : exit.used).push_back(result);
}

bool ArrayDescriber::describeOp(Node &node) {
  Operation *op = node.op;
  node.effects = effects.getEffects(op);
  bool isEntered = FlowGraph::entersRegionsOf(op);
  if (!describeKnownOp(node)) {
    for (Value value : node.used)
      if (isReference(value) || mayHideAddress(op))
        node.escaped.push_back(value);
    if (!isEntered) {
      describeRegions(node);
      for (Value result :
           llvm::make_filter_range(op->getResults(), isReference))
        node.flows.push_back({Value(), result});
    }
  }

  // A memref may be a view of anything that went into making it.
  for (Value result : op->getResults()) {
    if (isEntered || !isa<BaseMemRefType>(result.getType()))
      continue;
    if (isa<ArrayMutableViewOp>(op))
      node.flows.push_back({node.created.front(), result});
    else if (node.used.empty())
      node.flows.push_back({Value(), result});
    for (Value value : node.used)
      node.flows.push_back({value, result});
  }

  return !node.used.empty() || !node.created.empty() || !node.flows.empty() ||
         node.effects != CountEffects() || !node.consumed.empty();
}

/// Says what an op does with references, if that is known.
bool ArrayDescriber::describeKnownOp(Node &node) {
  if (isForeign(node.op))
    return true;
  return llvm::TypeSwitch<Operation *, bool>(node.op)
      .Case([&](RetainOp) {
        node.kind = Node::Kind::Retain;
        return true;
      })
      .Case([&](ReleaseOp release) {
        if (!release.getPrecise())
          node.kind = Node::Kind::Release;
        node.consumed.push_back(node.used.pop_back_val());
        return true;
      })
      .Case([&](ArrayNewOp array) {
        if (node.used.empty())
          node.created.push_back(array);
        return node.used.empty();
      })
      .Case([&](ArrayMutableViewOp view) {
        node.consumed.push_back(node.used.pop_back_val());
        node.created.push_back(view.getUnique());
        return true;
      })
      .Case<ArrayAppendOp, ArrayReserveOp, ArrayTruncateOp, ArrayCopyOp>(
          [&](auto update) {
            if (!isScalarArray(update.getType()))
              return false;
            node.consumed.push_back(node.used.front());
            node.used.erase(node.used.begin());
            node.created.push_back(update);
            return true;
          })
      .Case<ArrayLengthOp, ArrayViewOp, ArrayCompareOp, TagOp, KeepAliveOp>(
          [](auto) { return true; })
      .Case<FieldOp, ArrayGetOp, UnboxOp>([](Operation *read) {
        return read->getResult(0).getType().isIntOrIndexOrFloat();
      })
      .Case([&](SelectLikeOpInterface select) {
        Value result = select->getResult(0);
        if (isReference(result))
          node.flows = {{select.getTrueValue(), result},
                        {select.getFalseValue(), result}};
        return true;
      })
      .Case([&](CallOpInterface call) { return describeCall(node, call); })
      .Default(false);
}

bool ArrayDescriber::describeCall(Node &node, CallOpInterface call) {
  FunctionOpInterface callee = effects.getCallee(call);
  if ((!callee && !effects.indirectCallsBorrow()) || isa<ApplyOp>(call) ||
      mayHideAddress(call) || call->getNumRegions() != 0)
    return false;
  node.used.clear();
  for (auto [index, argument] : llvm::enumerate(call.getArgOperands())) {
    if (isReference(argument) && callee && isOwnedParameter(callee, index))
      node.consumed.push_back(argument);
    else if (isTracked(argument))
      node.used.push_back(argument);
  }
  llvm::append_range(node.created,
                     llvm::make_filter_range(call->getResults(), isReference));
  return true;
}

bool ArrayDescriber::onlyBorrows(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  Node node;
  return call
             ? describeCall(node, call) && node.consumed.empty()
             : isa<ArrayLengthOp, ArrayViewOp, ArrayCompareOp, KeepAliveOp>(op);
}

/// Folds all that happens in the regions of an op into its node.
void ArrayDescriber::describeRegions(Node &node) {
  if (node.op->getNumRegions() == 0)
    return;
  bool mayOutliveOp = false;
  node.op->walk([&](Operation *op) {
    node.effects |= effects.getEffects(op);
    mayOutliveOp |=
        (op->getNumRegions() != 0 && !isSynchronous(op)) || mayHideAddress(op);
  });
  visitUsedValuesDefinedAbove(node.op->getRegions(), [&](OpOperand *use) {
    Value value = use->get();
    if (!isTracked(value))
      return;
    node.used.push_back(value);
    if (mayOutliveOp || (isReference(value) && !onlyBorrows(use->getOwner())))
      node.escaped.push_back(value);
  });
}

ArrayFlow::ArrayFlow(Region &region, CountEffectAnalysis &effects)
    : FlowGraph(region, ArrayDescriber(effects)),
      borrowed(findBorrowedParameters(region)) {
  mattersLater = findReaching([](const Node &node) {
    return node.kind == Node::Kind::Exit || !node.used.empty() ||
           !node.consumed.empty() || node.effects.tested != 0;
  });
}
