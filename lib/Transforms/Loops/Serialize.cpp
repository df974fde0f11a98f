//===- Serialize.cpp - Parallel loops as plain ones -----------------------===//
//
// The model finds by itself which iterations are independent, so a parallel
// loop need not stay one to get threads.
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"

#include "Nests.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pare;

static void serialize(RewriterBase &rewriter, scf::ParallelOp loop) {
  auto reduce = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  auto buildBody = [&](OpBuilder &builder, Location, ValueRange variables,
                       ValueRange carried) {
    Block *body = builder.getInsertionBlock();
    rewriter.mergeBlocks(loop.getBody(), body, variables);
    scf::ValueVector next;
    for (auto [number, region] : llvm::enumerate(reduce.getReductions())) {
      Operation *end = region.front().getTerminator();
      rewriter.mergeBlocks(&region.front(), body,
                           {carried[number], reduce.getOperand(number)});
      next.push_back(end->getOperand(0));
      end->erase();
    }
    reduce.erase();
    return next;
  };
  OpBuilder builder(loop);
  scf::LoopNest nest = scf::buildLoopNest(
      builder, loop.getLoc(), loop.getLowerBound(), loop.getUpperBound(),
      loop.getStep(), loop.getInitVals(), buildBody);
  rewriter.replaceOp(loop, nest.results);
}

bool pare::isParallelLoop(Operation *op) {
  auto forall = dyn_cast<scf::ForallOp>(op);
  return isa<scf::ParallelOp>(op) ||
         (forall && forall.getOutputs().empty() && forall.getRank() > 0 &&
          !forall.getMapping());
}

void pare::serializeLoops(Operation *root,
                          function_ref<bool(Operation *)> isWanted) {
  SmallVector<Operation *> loops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isOffLimits(op))
      return WalkResult::skip();
    if (op != root && isParallelLoop(op) && isWanted(op))
      loops.push_back(op);
    return WalkResult::advance();
  });
  IRRewriter rewriter(root->getContext());
  for (Operation *loop : loops) {
    if (auto parallel = dyn_cast<scf::ParallelOp>(loop))
      serialize(rewriter, parallel);
    else
      (void)scf::forallToForLoop(rewriter, cast<scf::ForallOp>(loop));
  }
}
