//===- Thread.cpp - Handing a parallel loop to threads in chunks ----------===//
//
// The size of a chunk is computed at run time. A loop with little work is one
// chunk, for which the lowering starts no thread.
//
//===----------------------------------------------------------------------===//

#include "LoopRewrites.h"

#include "pare/Support/Speculation.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::pare;

Value pare::estimateTripCount(OpBuilder &builder, scf::ForOp loop) {
  Location loc = loop.getLoc();
  Value span = builder.createOrFold<arith::SubIOp>(loc, loop.getUpperBound(),
                                                   loop.getLowerBound());
  Value trips = builder.createOrFold<arith::MaxSIOp>(
      loc, builder.createOrFold<arith::DivSIOp>(loc, span, loop.getStep()),
      arith::ConstantIndexOp::create(builder, loc, 1));
  return builder.createOrFold<arith::SIToFPOp>(
      loc, builder.getF64Type(),
      builder.createOrFold<arith::IndexCastOp>(loc, builder.getI64Type(),
                                               trips));
}

static bool isPerfectlyNested(scf::ForOp loop, scf::ForOp inner) {
  return llvm::all_of(loop.getBody()->without_terminator(),
                      [&](Operation &op) {
                        return &op == inner || isSafeToHoist(&op);
                      }) &&
         llvm::all_of(inner.getOperands(), [&](Value bound) {
           return loop.isDefinedOutsideOfLoop(bound);
         });
}

void pare::splitAmongThreads(scf::ForOp loop, scf::ForOp inner,
                             Value numChunks) {
  SmallVector<scf::ForOp, 2> loops = {loop};
  if (inner && isPerfectlyNested(loop, inner))
    loops.push_back(inner);

  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  Value one =
      arith::ConstantOp::create(builder, loc, builder.getF64FloatAttr(1));
  SmallVector<Value> lowers, uppers, steps;
  for (scf::ForOp each : loops) {
    // A chunk has from one iteration to all of them.
    Value trips = estimateTripCount(builder, each);
    Value size = arith::DivFOp::create(
        builder, loc, trips,
        arith::MaxNumFOp::create(builder, loc, numChunks, one));
    size = arith::FPToSIOp::create(
        builder, loc, builder.getI64Type(),
        arith::MaxNumFOp::create(builder, loc, size, one));
    size =
        arith::IndexCastOp::create(builder, loc, builder.getIndexType(), size);
    lowers.push_back(each.getLowerBound());
    uppers.push_back(each.getUpperBound());
    steps.push_back(
        builder.createOrFold<arith::MulIOp>(loc, size, each.getStep()));
    numChunks = builder.createOrFold<arith::DivFOp>(loc, numChunks, trips);
  }

  auto chunks = scf::ParallelOp::create(builder, loc, lowers, uppers, steps);
  chunks->setAttr(kThreadedAttrName, builder.getUnitAttr());
  builder.setInsertionPointToStart(chunks.getBody());
  for (auto [each, start, step] :
       llvm::zip_equal(loops, chunks.getInductionVars(), steps)) {
    each.setLowerBound(start);
    each.setUpperBound(arith::MinSIOp::create(
        builder, loc, arith::AddIOp::create(builder, loc, start, step),
        each.getUpperBound()));
  }
  loop->moveBefore(chunks.getBody()->getTerminator());
}
