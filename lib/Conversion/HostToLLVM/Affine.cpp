//===- Affine.cpp - Lowering what is affine -------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Pass/PassManager.h"
#include "pare/Support/UndefinedOperands.h"

using namespace mlir;

namespace {
struct LowerAffine : PassWrapper<LowerAffine, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerAffine)

  StringRef getArgument() const override { return "pare-lower-affine"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    createLowerAffinePass()->getDependentDialects(registry);
  }

  void runOnOperation() override {
    pare::keepLowerable(getOperation());
    OpPassManager passes(ModuleOp::getOperationName());
    passes.addPass(createLowerAffinePass());
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> pare::createLowerAnyAffinePass() {
  return std::make_unique<LowerAffine>();
}
