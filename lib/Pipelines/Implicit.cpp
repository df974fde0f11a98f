//===- Implicit.cpp - The steps ahead of --rc-insert ----------------------===//
//
// Counts hide constructors and closures from folding, so functions that have
// none yet are inlined and simplified first. That could make a `pare.tailrec`
// hold only when optimizing, so the marks are checked beforehand, on a copy.
//
//===----------------------------------------------------------------------===//

#include "PrivatePasses.h"
#include "Transforms/Loops/Preparation.h"
#include "Transforms/Simplify/Simplify.h"

#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::pare;

static bool hasFunctionWith(ModuleOp module, StringRef mark) {
  auto visit = [&](FunctionOpInterface function) {
    return function->hasAttr(mark) ? WalkResult::interrupt()
                                   : WalkResult::skip();
  };
  return module.walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

namespace {
struct CheckMarks : PassWrapper<CheckMarks, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CheckMarks)

  StringRef getArgument() const override { return "pare-check-marks"; }
  StringRef getName() const override { return "CheckMarks"; }

  static OpPassManager build() {
    OpPassManager passes(ModuleOp::getOperationName());
    passes.addPass(createRCInsertPass());
    passes.addPass(createEliminateTailRecursionPass({.checkOnly = true}));
    return passes;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    build().getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!hasFunctionWith(module, kTailRecAttrName))
      return markAllAnalysesPreserved();
    // A pipeline runs only on what lies within the op of its pass.
    ModuleOp copy = module.clone();
    copy.removeSymNameAttr();
    module.push_back(copy);
    OpPassManager passes = build();
    if (failed(runPipeline(passes, copy)))
      signalPassFailure();
    getAnalysisManager().clear();
    copy.erase();
  }
};

struct SimplifyImplicit
    : PassWrapper<SimplifyImplicit, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyImplicit)

  StringRef getArgument() const override { return "pare-simplify-implicit"; }
  StringRef getName() const override { return "SimplifyImplicit"; }

  /// A closure that is applied where it is made becomes a call, which the next
  /// round inlines.
  static OpPassManager build() {
    OpPassManager passes(ModuleOp::getOperationName());
    passes.addPass(createRCInsertPass({.onlyFragile = true}));
    passes.addPass(createSimplifyPass());
    for (int round = 0; round < 2; ++round) {
      passes.addPass(createPromoteSlotsPass());
      passes.addPass(createInlinePrivatePass(Inlining::BeforeCounting));
      passes.addPass(createSimplifyPass());
      passes.addPass(createCSEPass());
    }
    return passes;
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    build().getDependentDialects(registry);
  }

  void runOnOperation() override {
    if (!hasFunctionWith(getOperation(), rc::RCDialect::kImplicitAttrName))
      return markAllAnalysesPreserved();
    OpPassManager passes = build();
    if (failed(runPipeline(passes, getOperation())))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> pare::createCheckMarksPass() {
  return std::make_unique<CheckMarks>();
}

std::unique_ptr<Pass> pare::createSimplifyImplicitPass() {
  return std::make_unique<SimplifyImplicit>();
}
