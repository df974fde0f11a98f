//===- StructuredCalls.cpp - Tail calls as results of forks ---------------===//

#include "StructuredCalls.h"

#include "Forks.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

/// Erases what lies between `op` and the terminator, which then yields nothing.
static void eraseRest(Operation *op) {
  Operation *terminator = op->getBlock()->getTerminator();
  terminator->setOperands({});
  while (terminator->getPrevNode() != op)
    terminator->getPrevNode()->erase();
}

SmallVector<Value> StructuredCalls::replace(Operation *op) {
  eraseRest(op);
  if (isFork(op)) {
    for (Region &arm : op->getRegions())
      arm.front().getTerminator()->setOperands(
          replace(member.tailOps.at(&arm.front())));
    return replaceResults(op, header.getState().getTypes())->getResults();
  }
  op->erase();
  return header.getNextState(op);
}

static Value createFlag(OpBuilder &builder, Location loc, bool value) {
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
}

static SmallVector<Value> createPoison(OpBuilder &builder, Location loc,
                                       TypeRange types) {
  return llvm::map_to_vector(types, [&](Type type) -> Value {
    return ub::PoisonOp::create(builder, loc, type);
  });
}

/// What follows a fork has run ahead of the calls in it, and must not run again
/// where `hasRun`.
static void skipRest(Value hasRun) {
  Operation *fork = hasRun.getDefiningOp();
  Block *block = fork->getBlock();
  Operation *terminator = block->getTerminator();
  auto rest = llvm::make_range(std::next(fork->getIterator()),
                               terminator->getIterator());
  if (llvm::all_of(rest, [](Operation &op) { return isSafeToHoist(&op); }))
    return;
  Location loc = fork->getLoc();
  OpBuilder builder(fork->getNextNode());
  auto skip = scf::IfOp::create(builder, loc, terminator->getOperandTypes(),
                                hasRun, /*addThenBlock=*/true,
                                /*addElseBlock=*/true);
  builder.setInsertionPointToEnd(skip.thenBlock());
  scf::YieldOp::create(builder, loc,
                       createPoison(builder, loc, skip.getResultTypes()));
  skip.elseBlock()->getOperations().splice(skip.elseBlock()->end(),
                                           block->getOperations(), rest.begin(),
                                           rest.end());
  builder.setInsertionPointToEnd(skip.elseBlock());
  scf::YieldOp::create(builder, loc, terminator->getOperands());
  terminator->setOperands(skip.getResults());
}

SmallVector<Value> StructuredCalls::replaceInArm(Block &arm) {
  Operation *op = member.tailOps.at(&arm);
  if (isFork(op)) {
    SmallVector<Value> next = replaceByFlag(op);
    skipRest(next.front());
    return next;
  }
  eraseRest(op);
  OpBuilder builder(op);
  arm.getTerminator()->setOperands(
      createPoison(builder, op->getLoc(), arm.getParentOp()->getResultTypes()));
  return replaceByFlag(op);
}

SmallVector<Value> StructuredCalls::replaceByFlag(Operation *op) {
  OpBuilder builder(op);
  Location loc = op->getLoc();
  if (!isFork(op)) {
    SmallVector<Value> next = {createFlag(builder, loc, true)};
    llvm::append_range(next, header.getNextState(op));
    for (Value result : op->getResults())
      if (!result.use_empty())
        result.replaceAllUsesWith(
            ub::PoisonOp::create(builder, loc, result.getType()));
    op->erase();
    return next;
  }

  SmallVector<Value> stop = {createFlag(builder, loc, false)};
  llvm::append_range(stop, header.getState());
  fillEmptyArms(op);
  for (Region &arm : op->getRegions()) {
    SmallVector<Value> next = member.tailOps.contains(&arm.front())
                                  ? replaceInArm(arm.front())
                                  : stop;
    Operation *yield = arm.front().getTerminator();
    yield->insertOperands(yield->getNumOperands(), next);
  }
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, ValueRange(stop).getTypes());
  return replaceResults(op, types)->getResults().take_back(stop.size());
}
