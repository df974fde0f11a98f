//===- Accumulate.cpp - Keeping elements in registers across a loop -------===//
//
//   for k { c[i] = f(c[i], k) }   =>   if the loop runs {
//                                        x = c[i]
//                                        for k { x = f(x, k) }
//                                        c[i] = x
//                                      }
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;

/// A store of `group` whose subscripts are known ahead of `loop`, provided that
/// every iteration runs all of `group`.
static memref::StoreOp findInvariantStore(scf::ForOp loop,
                                          ArrayRef<Operation *> group) {
  if (llvm::any_of(group, [&](Operation *op) {
        return op->getBlock() != loop.getBody();
      }))
    return nullptr;
  for (Operation *op : group) {
    auto store = dyn_cast<memref::StoreOp>(op);
    if (store && llvm::all_of(store.getIndices(), [&](Value index) {
          return loop.isDefinedOutsideOfLoop(index);
        }))
      return store;
  }
  return nullptr;
}

void pare::keepInRegisters(scf::ForOp loop,
                           ArrayRef<SmallVector<Operation *>> groups) {
  auto stores = llvm::map_to_vector(groups, [&](ArrayRef<Operation *> group) {
    return findInvariantStore(loop, group);
  });
  if (llvm::is_contained(stores, memref::StoreOp()))
    return;

  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  Value runs =
      arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt,
                            loop.getLowerBound(), loop.getUpperBound());
  builder.setInsertionPointToStart(
      scf::IfOp::create(builder, loc, runs).thenBlock());
  auto initial = llvm::map_to_vector(stores, [&](memref::StoreOp store) {
    return Value(memref::LoadOp::create(builder, store.getLoc(),
                                        store.getMemRef(), store.getIndices()));
  });
  auto carrying =
      scf::ForOp::create(builder, loc, loop.getLowerBound(),
                         loop.getUpperBound(), loop.getStep(), initial);
  for (auto [store, result] : llvm::zip_equal(stores, carrying.getResults()))
    memref::StoreOp::create(builder, store.getLoc(), result, store.getMemRef(),
                            store.getIndices());

  Block *body = carrying.getBody();
  loop.getInductionVar().replaceAllUsesWith(carrying.getInductionVar());
  body->getOperations().splice(body->end(), loop.getBody()->getOperations());
  loop.erase();

  SmallVector<Value> current(carrying.getRegionIterArgs());
  for (Operation &op : llvm::make_early_inc_range(*body)) {
    const auto *group = llvm::find_if(
        groups, [&](auto &group) { return llvm::is_contained(group, &op); });
    if (group == groups.end())
      continue;
    Value &element = current[group - groups.begin()];
    if (auto store = dyn_cast<memref::StoreOp>(op))
      element = store.getValueToStore();
    else
      op.getResult(0).replaceAllUsesWith(element);
    op.erase();
  }
  body->getTerminator()->setOperands(current);
}
