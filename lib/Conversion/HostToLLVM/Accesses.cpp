//===- Accesses.cpp - Accesses that upstream cannot lower -----------------===//
//
// A vector load or store of several dimensions becomes a transfer, and an
// atomic multiplication a generic atomic update.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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

static void generalizeProduct(memref::AtomicRMWOp op, RewriterBase &rewriter) {
  if (op.getKind() != arith::AtomicRMWKind::mulf &&
      op.getKind() != arith::AtomicRMWKind::muli)
    return;
  Location loc = op.getLoc();
  auto update = memref::GenericAtomicRMWOp::create(
      rewriter, loc, op.getMemref(), op.getIndices());
  rewriter.setInsertionPointToStart(&update.getRegion().front());
  Value product = arith::getReductionOp(
      op.getKind(), rewriter, loc, update.getCurrentValue(), op.getValue());
  memref::AtomicYieldOp::create(rewriter, loc, product);
  rewriter.replaceOp(op, update);
}

namespace {
struct GeneralizeAccesses
    : PassWrapper<GeneralizeAccesses, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GeneralizeAccesses)

  StringRef getArgument() const override { return "pare-generalize-accesses"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, ub::UBDialect>();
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
      else if (auto atomic = dyn_cast<memref::AtomicRMWOp>(op))
        generalizeProduct(atomic, rewriter);
    });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createGeneralizeAccessesPass() {
  return std::make_unique<GeneralizeAccesses>();
}
