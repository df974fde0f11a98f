//===- Accesses.cpp - Accesses that upstream cannot lower -----------------===//
//
// A vector load or store of several dimensions becomes a transfer, an atomic
// multiplication a generic atomic update, and an expanded shape explicit
// strides. A copy or a cast between shapes that cannot agree goes.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "pare/Support/UndefinedOperands.h"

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

/// Upstream ignores the op's sizes, and crashes if it cannot infer them.
static void generalizeExpansion(memref::ExpandShapeOp op,
                                RewriterBase &rewriter) {
  MemRefType type = op.getResultType();
  if (op.getSrcType().getRank() == 0)
    return;
  Location loc = op.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(rewriter, loc, op.getSrc());
  auto [staticStrides, staticOffset] = type.getStridesAndOffset();
  auto preferStatic = [&](int64_t known, OpFoldResult computed) {
    return ShapedType::isDynamic(known) ? computed
                                        : rewriter.getIndexAttr(known);
  };

  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  SmallVector<OpFoldResult> strides(type.getRank());
  for (auto [group, groupStride] :
       llvm::zip_equal(op.getReassociationIndices(), source.getStrides())) {
    Value stride = groupStride;
    for (int64_t dim : llvm::reverse(group)) {
      sizes[dim] = preferStatic(type.getDimSize(dim), sizes[dim]);
      strides[dim] = preferStatic(staticStrides[dim], stride);
      stride = arith::MulIOp::create(
          rewriter, loc, stride,
          getValueOrCreateConstantIndexOp(rewriter, loc, sizes[dim]));
    }
  }
  rewriter.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      op, type, source.getBaseBuffer(),
      preferStatic(staticOffset, source.getOffset()), sizes, strides);
}

/// Any pass that folds may show a copy the static shapes behind its operands.
/// If they differ it no longer verifies, though a check stops the run before
/// it.
static LogicalResult eraseMismatchedCopy(memref::CopyOp copy,
                                         PatternRewriter &rewriter) {
  if (succeeded(verifyCompatibleShapes(copy->getOperandTypes())))
    return failure();
  rewriter.eraseOp(copy);
  return success();
}

/// The same, for a cast of a cast.
static LogicalResult eraseMismatchedCast(memref::CastOp cast,
                                         PatternRewriter &rewriter) {
  if (memref::CastOp::areCastCompatible(cast.getSource().getType(),
                                        cast.getType()))
    return failure();
  rewriter.replaceOpWithNewOp<ub::PoisonOp>(cast, cast.getType());
  return success();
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
    pare::dropUnstridedLayouts(getOperation());
    pare::keepFoldable(getOperation());
    RewritePatternSet patterns(&getContext());
    patterns.add(eraseMismatchedCopy).add(eraseMismatchedCast);
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
    pare::keepLowerable(getOperation());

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
      else if (auto expansion = dyn_cast<memref::ExpandShapeOp>(op))
        generalizeExpansion(expansion, rewriter);
    });
  }
};
} // namespace

std::unique_ptr<Pass> pare::createGeneralizeAccessesPass() {
  return std::make_unique<GeneralizeAccesses>();
}
