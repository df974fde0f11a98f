//===- Vectors.cpp - Loads and stores of several dimensions ---------------===//
//
// Upstream lowers these only in one dimension, but splits transfers of any.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

template <typename AccessOp>
static bool spansRows(AccessOp op) {
  return op.getVectorType().getRank() > 1 &&
         !isa<VectorType>(op.getMemRefType().getElementType());
}

static SmallVector<bool> allInBounds(VectorType type) {
  return SmallVector<bool>(type.getRank(), true);
}

namespace {
struct RaiseToTransfers
    : PassWrapper<RaiseToTransfers, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RaiseToTransfers)

  StringRef getArgument() const override { return "pare-raise-to-transfers"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<ub::UBDialect>();
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      if (auto load = dyn_cast<vector::LoadOp>(op); load && spansRows(load))
        rewriter.replaceOpWithNewOp<vector::TransferReadOp>(
            op, load.getVectorType(), load.getBase(), load.getIndices(),
            /*padding=*/std::nullopt, allInBounds(load.getVectorType()));
      else if (auto store = dyn_cast<vector::StoreOp>(op);
               store && spansRows(store))
        rewriter.replaceOpWithNewOp<vector::TransferWriteOp>(
            op, store.getValueToStore(), store.getBase(), store.getIndices(),
            allInBounds(store.getVectorType()));
    });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createRaiseToTransfersPass() {
  return std::make_unique<RaiseToTransfers>();
}
