//===- OffloadToSCF.cpp - Launches to loops on the host -------------------===//

#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/Remarks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTOFFLOADTOSCFPASS
#include "pare/Conversion/OffloadToGPU/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;

static constexpr Remarks remarks("convert-offload-to-scf");

/// Left in the loops, an alloca would grow the stack at every point. No memref
/// outlives the block that makes it, so the points can take turns at one
/// buffer.
static void sharePrivateMemory(IRRewriter &rewriter, offload::LaunchOp launch) {
  launch.walk([&](memref::AllocaOp alloca) {
    rewriter.setInsertionPoint(launch);
    Value buffer = memref::AllocOp::create(
        rewriter, alloca.getLoc(), alloca.getType(), alloca.getAlignmentAttr());
    rewriter.setInsertionPointAfter(launch);
    memref::DeallocOp::create(rewriter, alloca.getLoc(), buffer);
    rewriter.replaceOp(alloca, buffer);
  });
}

static void lowerToLoops(offload::LaunchOp launch) {
  IRRewriter rewriter(launch);
  sharePrivateMemory(rewriter, launch);

  rewriter.setInsertionPoint(launch);
  Location loc = launch.getLoc();
  size_t rank = launch.getExtents().size();
  SmallVector<Value> zeros(rank,
                           arith::ConstantIndexOp::create(rewriter, loc, 0));
  SmallVector<Value> ones(rank,
                          arith::ConstantIndexOp::create(rewriter, loc, 1));
  scf::LoopVector loops =
      scf::buildLoopNest(rewriter, loc, zeros, launch.getExtents(), ones).loops;

  rewriter.eraseOp(launch.getBody()->getTerminator());
  rewriter.inlineBlockBefore(launch.getBody(),
                             loops.back().getBody()->getTerminator(),
                             llvm::map_to_vector(loops, [](scf::ForOp loop) {
                               return loop.getInductionVar();
                             }));
  rewriter.eraseOp(launch);
}

namespace {
struct ConvertOffloadToSCF
    : pare::impl::ConvertOffloadToSCFPassBase<ConvertOffloadToSCF> {
  void runOnOperation() override {
    SmallVector<offload::LaunchOp> launches;
    getOperation()->walk(
        [&](offload::LaunchOp launch) { launches.push_back(launch); });
    for (offload::LaunchOp launch : launches) {
      remarks.passed(launch, "OnHost", "the launch runs as loops on the host");
      lowerToLoops(launch);
      ++numNests;
    }
  }
};
} // namespace
