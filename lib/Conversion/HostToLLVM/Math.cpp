//===- Math.cpp - Math that LLVM has no intrinsic for ---------------------===//

#include "HostToLLVM.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

/// Compares the magnitude of the operand of `op` with a constant of its type.
static Value compareMagnitude(PatternRewriter &rewriter, Operation *op,
                              arith::CmpFPredicate predicate,
                              APFloat (*make)(const llvm::fltSemantics &,
                                              bool)) {
  Value value = op->getOperand(0);
  auto element = cast<FloatType>(getElementTypeOrSelf(value));
  Value bound = createScalarOrSplatConstant(
      rewriter, op->getLoc(), value.getType(),
      make(element.getFloatSemantics(), /*Negative=*/false));
  return arith::CmpFOp::create(
      rewriter, op->getLoc(), predicate,
      math::AbsFOp::create(rewriter, op->getLoc(), value), bound);
}

static LogicalResult expandIsInf(math::IsInfOp op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op,
                     compareMagnitude(rewriter, op, arith::CmpFPredicate::OEQ,
                                      APFloat::getInf));
  return success();
}

static LogicalResult expandIsNormal(math::IsNormalOp op,
                                    PatternRewriter &rewriter) {
  Value isLarge = compareMagnitude(rewriter, op, arith::CmpFPredicate::OGE,
                                   APFloat::getSmallestNormalized);
  Value isFinite = compareMagnitude(rewriter, op, arith::CmpFPredicate::OLE,
                                    APFloat::getLargest);
  rewriter.replaceOpWithNewOp<arith::AndIOp>(op, isLarge, isFinite);
  return success();
}

void pare::populateMathExpansions(RewritePatternSet &patterns,
                                  ConversionTarget &target) {
  target.addIllegalOp<math::ClampFOp, math::IsInfOp, math::IsNormalOp>();
  math::populateExpansionPatterns(patterns, {"clampf"});
  patterns.add(expandIsInf);
  patterns.add(expandIsNormal);
}

namespace {
struct CallLibm : PassWrapper<CallLibm, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CallLibm)

  StringRef getArgument() const override { return "pare-call-libm"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, func::FuncDialect, LLVM::LLVMDialect,
                    math::MathDialect, vector::VectorDialect>();
  }

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    // Upstream computes expm1 and log1p by their definitions, which loses all
    // precision near zero.
    target.addIllegalOp<math::AcoshOp, math::AsinhOp, math::AtanhOp,
                        math::CbrtOp, math::ErfOp, math::ErfcOp, math::ExpM1Op,
                        math::Log1pOp>();
    // LLVM rewrites some powers to what rounds differently, such as a root.
    target.addDynamicallyLegalOp<math::PowFOp>([](math::PowFOp op) {
      Type type = getElementTypeOrSelf(op.getType());
      return bitEnumContainsAll(op.getFastmath(), arith::FastMathFlags::afn) ||
             !(type.isF32() || type.isF64());
    });
    RewritePatternSet patterns(&getContext());
    populateMathToLibmConversionPatterns(patterns);
    pare::populateMathExpansions(patterns, target);
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      return signalPassFailure();
    Builder builder(&getContext());
    for (StringRef name : {"pow", "powf"})
      if (auto power = getOperation().lookupSymbol<func::FuncOp>(name))
        power->setAttr("passthrough", builder.getStrArrayAttr({"nobuiltin"}));
  }
};
} // namespace

std::unique_ptr<Pass> pare::createCallLibmPass() {
  return std::make_unique<CallLibm>();
}
