//===- ExpandRareOps.cpp - Scans and tiny floats --------------------------===//
//
// Upstream has patterns for these, but no pass that applies only those.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "pare/Support/Rewrites.h"

using namespace mlir;

static bool isRare(Operation *op) {
  auto isTiny = [](Value value) {
    return isa<Float4E2M1FNType, Float8E8M0FNUType>(
        getElementTypeOrSelf(value));
  };
  return isa<vector::ScanOp, arith::ScalingExtFOp, arith::ScalingTruncFOp>(
             op) ||
         (isa<arith::ExtFOp, arith::TruncFOp>(op) &&
          (isTiny(op->getOperand(0)) || isTiny(op->getResult(0))));
}

namespace {
struct ExpandRareOps : PassWrapper<ExpandRareOps, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandRareOps)

  StringRef getArgument() const override { return "pare-expand-rare-ops"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, vector::VectorDialect>();
  }

  void runOnOperation() override {
    pare::expandOddBitCasts(getOperation());
    RewritePatternSet patterns(&getContext());
    vector::populateVectorScanLoweringPatterns(patterns);
    arith::populateExpandF4E2M1Patterns(patterns);
    arith::populateExpandF8E8M0Patterns(patterns);
    arith::populateExpandScalingExtTruncPatterns(patterns);
    pare::rewriteOnly(pare::findOps(getOperation(), isRare),
                      std::move(patterns));
  }
};
} // namespace

std::unique_ptr<Pass> pare::createExpandRareOpsPass() {
  return std::make_unique<ExpandRareOps>();
}
