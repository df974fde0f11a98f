//===- BranchLoop.cpp - Tail calls as branches ----------------------------===//

#include "LoopHeader.h"
#include "Rewrites.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;

void recursion::createBranchLoop(const Recursion &recursion) {
  Operation *function = recursion.function;
  Region &body = function->getRegion(0);
  SmallVector<Operation *> tailOps;
  for (Block &block : body)
    if (Operation *op = recursion.tailOps.lookup(&block))
      tailOps.push_back(op);

  LoopHeader header(recursion, /*leavesOutCounters=*/false);
  IRRewriter rewriter(function->getContext());
  auto jump = [&](Block *from, Location loc, ValueRange values) {
    rewriter.setInsertionPointToEnd(from);
    if (getSpelling(function) == Spelling::LLVM)
      LLVM::BrOp::create(rewriter, loc, values, header.getBlock());
    else
      cf::BranchOp::create(rewriter, loc, header.getBlock(), values);
  };
  jump(header.getEntry(), function->getLoc(), header.getInitialValues());

  for (Operation *op : tailOps) {
    Block *block = op->getBlock();
    Location loc = op->getLoc();
    Block *rest = block->splitBlock(op->getNextNode());
    if (!isFork(op)) {
      jump(block, loc, header.getNextState(op));
      // The call goes with the rest, which nothing reaches now.
      op->moveBefore(&rest->front());
      continue;
    }
    SmallVector<Value> next = header.replaceCallsByFlag(op);
    rewriter.setInsertionPointToEnd(block);
    cf::CondBranchOp::create(rewriter, loc, next.front(), header.getBlock(),
                             ValueRange(next).drop_front(), rest, ValueRange());
  }

  (void)eraseUnreachableBlocks(rewriter, body);
  header.applyAccumulators();
  header.dropUnchangedParameters();
}
