//===- Accumulate.cpp - Keeping an element in a register ------------------===//
//
//   for k { c[i] = f(c[i], k) }   =>   x = c[i]
//                                      for k { x = f(x, k) }
//                                      c[i] = x
//
//===----------------------------------------------------------------------===//

#include "Carried.h"
#include "LoopRewrites.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;

static Value carryThrough(Operation *op, ArrayRef<Operation *> accesses,
                          Value initial) {
  op = addCarried(op, initial);
  for (Region &region : op->getRegions()) {
    Block &block = region.front();
    Value first = isa<scf::ForOp>(op) ? block.getArguments().back() : initial;
    Value last = keepInRegister(block.without_terminator(), accesses, first);
    Operation *yield = block.getTerminator();
    yield->insertOperands(yield->getNumOperands(), last);
  }
  return op->getResults().back();
}

Value pare::keepInRegister(iterator_range<Block::iterator> ops,
                           ArrayRef<Operation *> accesses, Value initial) {
  Value current = initial;
  for (Operation &op : llvm::make_early_inc_range(ops)) {
    if (llvm::is_contained(accesses, &op)) {
      if (auto store = dyn_cast<memref::StoreOp>(op))
        current = store.getValueToStore();
      else
        op.getResult(0).replaceAllUsesWith(current);
      continue;
    }
    if (llvm::any_of(accesses,
                     [&](Operation *access) { return op.isAncestor(access); }))
      current = carryThrough(&op, accesses, current);
  }
  return current;
}
