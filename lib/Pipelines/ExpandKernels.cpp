//===- ExpandKernels.cpp - What kernels need on every device --------------===//
//
// Where the host has an expansion of an op, kernels get the same one, so that
// they give the same bits.
//
//===----------------------------------------------------------------------===//

#include "PrivatePasses.h"

#include "Conversion/HostToLLVM/HostToLLVM.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

static void addExpansions(OpPassManager &pm) {
  pm.addPass(pare::createExpandWideDivisionPass());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createConvertMathToFuncs());
  pm.addPass(pare::createLowerSwitchesPass());
}

/// A user's name may be no identifier, or that of a built-in function.
static LogicalResult renameCallees(gpu::GPUModuleOp kernels) {
  SymbolTable symbols(kernels);
  unsigned number = 0;
  for (auto callee : kernels.getOps<func::FuncOp>()) {
    if (callee.isExternal())
      continue;
    std::string name;
    do
      name = "callee" + std::to_string(number++);
    while (symbols.lookup(name));
    if (failed(symbols.rename(callee, name)))
      return callee.emitError("cannot rename this function");
    callee->setAttr(
        "llvm.linkage",
        LLVM::LinkageAttr::get(kernels.getContext(), LLVM::Linkage::Internal));
  }
  return success();
}

static LogicalResult splitSincos(math::SincosOp op, PatternRewriter &rewriter) {
  Value sine = math::SinOp::create(rewriter, op.getLoc(), op.getOperand());
  Value cosine = math::CosOp::create(rewriter, op.getLoc(), op.getOperand());
  rewriter.replaceOp(op, {sine, cosine});
  return success();
}

static LogicalResult expandAbs(math::AbsIOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  Value zero =
      arith::ConstantOp::create(builder, builder.getZeroAttr(op.getType()));
  rewriter.replaceOpWithNewOp<arith::MaxSIOp>(
      op, op.getOperand(),
      arith::SubIOp::create(builder, zero, op.getOperand()));
  return success();
}

static LogicalResult expandIsNaN(math::IsNaNOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::CmpFOp>(op, arith::CmpFPredicate::UNO,
                                             op.getOperand(), op.getOperand());
  return success();
}

static LogicalResult expandIsFinite(math::IsFiniteOp op,
                                    PatternRewriter &rewriter) {
  Value zeroOrNaN = arith::SubFOp::create(rewriter, op.getLoc(),
                                          op.getOperand(), op.getOperand());
  rewriter.replaceOpWithNewOp<arith::CmpFOp>(op, arith::CmpFPredicate::ORD,
                                             zeroOrNaN, zeroOrNaN);
  return success();
}

static LogicalResult expand(gpu::GPUModuleOp kernels) {
  // Upstream's passes want a `builtin.module`, in which no kernel verifies.
  OwningOpRef<ModuleOp> scratch = ModuleOp::create(kernels.getLoc());
  scratch->getBodyRegion().takeBody(kernels.getBodyRegion());
  PassManager passes(scratch.get()->getName());
  passes.enableVerifier(false);
  addExpansions(passes);
  LogicalResult result = passes.run(*scratch);
  kernels.getBodyRegion().takeBody(scratch->getBodyRegion());
  if (failed(result))
    return failure();

  RewritePatternSet patterns(kernels.getContext());
  ConversionTarget target(*kernels.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  pare::populateMathExpansions(patterns, target);
  // Devices have their own versions of these, which round differently.
  target.addIllegalOp<math::RsqrtOp, math::SincosOp>();
  math::populateExpansionPatterns(patterns, {"rsqrt"});
  patterns.add(splitSincos);
  // Upstream would need libdevice for these.
  target.addIllegalOp<math::AbsIOp, math::IsFiniteOp, math::IsNaNOp>();
  patterns.add(expandAbs).add(expandIsFinite).add(expandIsNaN);
  return applyPartialConversion(kernels, target, std::move(patterns));
}

namespace {
struct ExpandKernels : PassWrapper<ExpandKernels, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExpandKernels)

  StringRef getArgument() const override { return "pare-expand-kernels"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry
        .insert<arith::ArithDialect, LLVM::LLVMDialect, math::MathDialect>();
    OpPassManager passes(ModuleOp::getOperationName());
    addExpansions(passes);
    passes.getDependentDialects(registry);
  }

  void runOnOperation() override {
    for (auto kernels : getOperation().getOps<gpu::GPUModuleOp>())
      if (failed(renameCallees(kernels)) || failed(expand(kernels)))
        return signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> pare::createExpandKernelsPass() {
  return std::make_unique<ExpandKernels>();
}
