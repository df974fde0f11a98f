//===- OffloadToSCF.cpp - Launches to loops on the host -------------------===//

#include "pare/Conversion/OffloadToGPU/Passes.h"

#include "AddressTests.h"
#include "HostModule.h"
#include "pare/Dialect/Offload/IR/Mirrors.h"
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

/// One thread runs all points, and upstream cannot lower every kind.
static void combineInOrder(memref::AtomicRMWOp combination) {
  ImplicitLocOpBuilder b(combination.getLoc(), combination);
  Value buffer = combination.getMemref();
  Value old = memref::LoadOp::create(b, buffer, combination.getIndices());
  Value combined = arith::getReductionOp(combination.getKind(), b, b.getLoc(),
                                         old, combination.getValue());
  memref::StoreOp::create(b, combined, buffer, combination.getIndices());
  combination.erase();
}

static void lowerToLoops(offload::LaunchOp launch) {
  launch.walk(combineInOrder);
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

/// The host is the device, so nothing moves.
static LogicalResult lowerAllButLaunches(ModuleOp root) {
  DenseMap<ModuleOp, std::unique_ptr<HostModule>> modules;
  SmallVector<Operation *> lowered;
  bool hasFailed = false;
  root.walk([&](Operation *op) {
    BoxBuilder b(op->getLoc(), op->getContext());
    if (auto map = dyn_cast<offload::MapOp>(op)) {
      map.replaceAllUsesWith(map.getBuffer());
    } else if (auto available = dyn_cast<offload::AvailableOp>(op)) {
      b.setInsertionPoint(op);
      available.replaceAllUsesWith(b.flag(true));
    } else if (auto tally = dyn_cast<offload::TallyOp>(op)) {
      auto parent = op->getParentOfType<ModuleOp>();
      std::unique_ptr<HostModule> &module = modules[parent];
      if (!module)
        module = std::make_unique<HostModule>(parent);
      b.setInsertionPoint(op);
      module->count(b, tally.getOutcome());
      hasFailed |= module->hasFailed;
    } else if (!isa<offload::PrefetchOp>(op) && !offload::isTransfer(op)) {
      return;
    }
    lowered.push_back(op);
  });
  for (Operation *op : lowered)
    op->erase();
  lowerAddressTests(root);
  return failure(hasFailed);
}

namespace {
struct ConvertOffloadToSCF
    : pare::impl::ConvertOffloadToSCFPassBase<ConvertOffloadToSCF> {
  void runOnOperation() override {
    if (failed(lowerAllButLaunches(getOperation())))
      return signalPassFailure();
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
