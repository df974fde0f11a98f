//===- BufferFates.cpp - What callees do with a buffer --------------------===//

#include "BufferFates.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare;

bool pare::isOwnResult(const OriginalTypes &originalTypes, Operation *callee,
                       unsigned number) {
  auto found = originalTypes.find(callee);
  return found == originalTypes.end() ||
         !isa<TensorType>(found->second.getResult(number));
}

SetVector<Value> pare::findViews(const BufferViewFlowAnalysis &flow,
                                 ArrayRef<Value> origins) {
  SetVector<Value> views(llvm::from_range, origins);
  // The analysis also takes the results of a call for views of its operands.
  for (unsigned next = 0; next < views.size(); ++next)
    if (auto found = flow.find(views[next]); found != flow.end())
      for (Value view : found->second)
        if (isa<BaseMemRefType>(view.getType()) &&
            !flow.mayBeTerminalBuffer(view))
          views.insert(view);
  return views;
}

BufferFates::Fate BufferFates::findFate(Value origin) {
  Fate known = fates.lookup(origin);
  if (settled.contains(origin) || !seenInRound.insert(origin).second)
    return known;
  auto function = origin.getParentRegion()->getParentOfType<func::FuncOp>();
  std::unique_ptr<BufferViewFlowAnalysis> &flow = flows[function];
  if (!flow)
    flow = std::make_unique<BufferViewFlowAnalysis>(function);
  Fate fate = known;
  for (Value view : findViews(*flow, origin))
    for (OpOperand &use : view.getUses())
      fate.add(findFate(use));
  hasGrown |= fate != known;
  return fates[origin] = fate;
}

SmallVector<func::FuncOp> BufferFates::findTargets(CallOpInterface call) {
  auto pointer = dyn_cast<Value>(call.getCallableForCallee());
  if (!pointer)
    return {cast<func::FuncOp>(*findCallee(call, symbols))};
  SmallVector<func::FuncOp> targets;
  SymbolTable::getNearestSymbolTable(call)->walk([&](func::ConstantOp address) {
    if (address.getType() == pointer.getType())
      targets.push_back(symbols.lookupNearestSymbolFrom<func::FuncOp>(
          address, address.getValueAttr()));
  });
  return targets;
}

BufferFates::Fate BufferFates::findFateInside(func::FuncOp callee,
                                              unsigned position) {
  FunctionType original = originalTypes.lookup(callee);
  if (callee.isExternal() ||
      (original && isa<TensorType>(original.getInput(position))))
    return {};
  return findFate(callee.getArgument(position));
}

BufferFates::Fate BufferFates::findFate(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned position = use.getOperandNumber();
  if (isa<func::ReturnOp>(user))
    return {.isReturned =
                isOwnResult(originalTypes, user->getParentOp(), position)};
  if (!isa<func::CallOp, func::CallIndirectOp>(user))
    return {.isFreed = isa<memref::DeallocOp, memref::ReallocOp>(user)};
  auto call = cast<CallOpInterface>(user);
  position -= call.getArgOperands().getBeginOperandIndex();
  Fate inside;
  for (func::FuncOp callee : findTargets(call))
    inside.add(findFateInside(callee, position));
  Fate fate = {.isFreed = inside.isFreed};
  for (Value result : user->getResults())
    if (inside.isReturned && isa<BaseMemRefType>(result.getType()))
      fate.add(findFate(result));
  return fate;
}

bool BufferFates::isTakenOver(OpOperand &use) {
  if (!isa<CallOpInterface>(use.getOwner()))
    return false;
  Fate fate;
  do {
    seenInRound.clear();
    fate = findFate(use);
  } while (std::exchange(hasGrown, false));
  settled.insert_range(seenInRound);
  return fate != Fate();
}
