//===- BufferFates.cpp - What callees do with a buffer --------------------===//

#include "BufferFates.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare;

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
  // A recursion learns nothing from itself.
  if (auto [entry, isNew] = fates.try_emplace(origin); !isNew)
    return entry->second;
  Fate fate;
  auto function = origin.getParentRegion()->getParentOfType<func::FuncOp>();
  for (Value view : findViews(BufferViewFlowAnalysis(function), origin)) {
    for (OpOperand &use : view.getUses()) {
      Fate own = findFate(use);
      fate.isFreed |= own.isFreed;
      fate.isReturned |= own.isReturned;
    }
  }
  return fates[origin] = fate;
}

BufferFates::Fate BufferFates::findFate(OpOperand &use) {
  Operation *user = use.getOwner();
  if (!isa<func::CallOp>(user))
    return {isa<memref::DeallocOp, memref::ReallocOp>(user),
            isa<func::ReturnOp>(user)};
  FunctionOpInterface callee = findCallee(user, symbols);
  unsigned position = use.getOperandNumber();
  FunctionType original = originalTypes.lookup(cast<func::FuncOp>(*callee));
  if (callee.isExternal() ||
      (original && isa<TensorType>(original.getInput(position))))
    return {};
  Fate inside = findFate(callee.getArgument(position));
  Fate fate = {.isFreed = inside.isFreed};
  for (Value result : user->getResults()) {
    Fate after = inside.isReturned ? findFate(result) : Fate();
    fate.isFreed |= after.isFreed;
    fate.isReturned |= after.isReturned;
  }
  return fate;
}

bool BufferFates::isTakenOver(OpOperand &use) {
  Fate fate = isa<func::CallOp>(use.getOwner()) ? findFate(use) : Fate();
  return fate.isFreed || fate.isReturned;
}
