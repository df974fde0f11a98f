//===- Serialize.cpp - Parallel loops as plain ones -----------------------===//
//
// The model finds by itself which iterations are independent, so a parallel
// loop need not stay one to get threads.
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"

#include "Nests.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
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

static SmallVector<arith::AtomicRMWKind>
getReductions(affine::AffineParallelOp loop) {
  return llvm::to_vector(
      loop.getReductions().getAsValueRange<arith::AtomicRMWKindAttr>());
}

static void serialize(RewriterBase &rewriter, affine::AffineParallelOp loop) {
  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  SmallVector<arith::AtomicRMWKind> kinds = getReductions(loop);
  SmallVector<Value> carried, variables;
  for (auto [kind, type] : llvm::zip_equal(kinds, loop.getResultTypes()))
    carried.push_back(arith::getIdentityValue(kind, type, builder, loc));

  SmallVector<affine::AffineForOp> levels;
  for (auto [dim, step] : llvm::enumerate(loop.getSteps())) {
    auto level = affine::AffineForOp::create(
        builder, loc, loop.getLowerBoundsOperands(), loop.getLowerBoundMap(dim),
        loop.getUpperBoundsOperands(), loop.getUpperBoundMap(dim), step,
        carried, [](OpBuilder &, Location, Value, ValueRange) {});
    if (!levels.empty())
      affine::AffineYieldOp::create(builder, loc, level.getResults());
    levels.push_back(level);
    variables.push_back(level.getInductionVar());
    carried = llvm::to_vector_of<Value>(level.getRegionIterArgs());
    builder.setInsertionPointToEnd(level.getBody());
  }

  Operation *yield = loop.getBody()->getTerminator();
  rewriter.mergeBlocks(loop.getBody(), levels.back().getBody(), variables);
  builder.setInsertionPoint(yield);
  for (auto [kind, old, use] :
       llvm::zip_equal(kinds, carried, yield->getOpOperands()))
    use.set(arith::getReductionOp(kind, builder, loc, old, use.get()));
  rewriter.replaceOp(loop, levels.front());
}

/// Whether `loop` steps forward, and `arith` has an op for each reduction.
static bool hasPlainForm(affine::AffineParallelOp loop) {
  return loop.getNumDims() > 0 &&
         llvm::all_of(loop.getSteps(), [](int64_t step) { return step > 0; }) &&
         !llvm::is_contained(getReductions(loop),
                             arith::AtomicRMWKind::assign) &&
         llvm::all_of(loop.getResultTypes(),
                      [](Type type) { return type.isSignlessIntOrFloat(); });
}

bool pare::isParallelLoop(Operation *op) {
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    return hasPlainForm(loop);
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
    else if (auto affineLoop = dyn_cast<affine::AffineParallelOp>(loop))
      serialize(rewriter, affineLoop);
    else
      (void)scf::forallToForLoop(rewriter, cast<scf::ForallOp>(loop));
  }
}
