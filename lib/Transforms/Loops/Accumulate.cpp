//===- Accumulate.cpp - Keeping an element in a register ------------------===//
//
//   for k { c[i] = f(c[i], k) }   =>   x = c[i]
//                                      for k { x = f(x, k) }
//                                      c[i] = x
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pare;

static Value carryThrough(scf::ForOp loop, ArrayRef<Operation *> accesses,
                          Value initial) {
  IRRewriter rewriter(loop);
  auto carrying = cast<scf::ForOp>(*loop.replaceWithAdditionalIterOperands(
      rewriter, initial, /*replaceInitOperandUsesInLoop=*/false));
  Block *body = carrying.getBody();
  Value last = keepInRegister(body->without_terminator(), accesses,
                              body->getArguments().back());
  body->getTerminator()->getOpOperands().back().set(last);
  return carrying.getResults().back();
}

static Value carryThrough(scf::IfOp branch, ArrayRef<Operation *> accesses,
                          Value initial) {
  OpBuilder builder(branch);
  SmallVector<Type> types(branch.getResultTypes());
  types.push_back(initial.getType());
  auto carrying =
      scf::IfOp::create(builder, branch.getLoc(), types, branch.getCondition());
  for (auto [region, source] :
       llvm::zip_equal(carrying->getRegions(), branch->getRegions())) {
    region.takeBody(source);
    scf::IfOp::ensureTerminator(region, builder, branch.getLoc());
    Value last =
        keepInRegister(region.front().without_terminator(), accesses, initial);
    cast<scf::YieldOp>(region.front().getTerminator())
        .getResultsMutable()
        .append(last);
  }
  branch.replaceAllUsesWith(carrying.getResults().drop_back());
  branch.erase();
  return carrying.getResults().back();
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
    if (llvm::none_of(accesses,
                      [&](Operation *access) { return op.isAncestor(access); }))
      continue;
    if (auto loop = dyn_cast<scf::ForOp>(op))
      current = carryThrough(loop, accesses, current);
    else
      current = carryThrough(cast<scf::IfOp>(op), accesses, current);
  }
  return current;
}
