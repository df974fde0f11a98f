//===- RCToLLVM.cpp - From rc to the llvm dialect -------------------------===//

#include "pare/Conversion/RCToLLVM/Passes.h"

#include "Foreign.h"
#include "ObjectBuilder.h"
#include "mlir/Analysis/DataLayoutAnalysis.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "pare/Dialect/RC/IR/Presets.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTRCTOLLVMPASS
#include "pare/Conversion/RCToLLVM/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

namespace {
struct ConvertRCToLLVM : pare::impl::ConvertRCToLLVMPassBase<ConvertRCToLLVM> {
  using Base::Base;
  LogicalResult lowerForeign();
  void runOnOperation() override;
};

struct RCToLLVMInterface : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void loadDependentDialects(MLIRContext *context) const final {
    context->loadDialect<LLVM::LLVMDialect>();
  }

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &target, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const final {
    target.addIllegalDialect<RCDialect>();
    pare::populateRCToLLVMConversionPatterns(converter, patterns);
  }
};

/// The defaults ignore attributes, which is all that `rc.owned` needs.
struct RCTranslationInterface : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;
};
} // namespace

/// Retypes the references that other dialects carry. They can only pass one on,
/// so a pointer serves them as well.
static void replaceRemainingReferences(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(convertType);
  module.walk([&](Operation *op) {
    replacer.replaceElementsIn(op, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                               /*replaceTypes=*/true);
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      for (unsigned index : llvm::seq(function.getNumArguments()))
        if (isOwnedParameter(function, index))
          function.removeArgAttr(index, RCDialect::kOwnedAttrName);
  });
  module.walk([](UnrealizedConversionCastOp cast) {
    if (cast.getOperandTypes() != cast.getResultTypes() ||
        llvm::is_contained(cast->getUsers(), cast))
      return;
    cast.replaceAllUsesWith(cast.getInputs());
    cast.erase();
  });
}

LogicalResult ConvertRCToLLVM::lowerForeign() {
  ModuleOp module = getOperation();
  RuntimeAttr fallback;
  if (!runtime.empty()) {
    FailureOr<RuntimeDescription> preset = getPreset(runtime, module.getLoc());
    if (failed(preset))
      return failure();
    fallback = preset->getAttr(&getContext());
  }
  module.walk([&](Operation *op) {
    op->removeDiscardableAttr(RCDialect::kRoleAttrName);
    op->removeDiscardableAttr(RCDialect::kInertAttrName);
    if (!isForeign(op))
      return;
    ++numLowered;
    if (fallback && !getRuntime(op))
      op->setAttr("runtime", fallback);
  });
  if (fuse && failed(fuseRuntimeCalls(module)))
    return failure();
  return pare::lowerForeignOps(module);
}

/// Has each access of a view look at its array, which lowering then checks.
static void touchViewedArrays(ModuleOp module) {
  module.walk([](Operation *op) {
    if (!isa<ArrayViewOp, ArrayMutableViewOp>(op))
      return;
    Value array = isa<ArrayViewOp>(op) ? op->getOperand(0) : op->getResult(0);
    for (Operation *access : op->getResults().back().getUsers()) {
      OpBuilder builder(access);
      if (isa<memref::LoadOp, memref::StoreOp>(access))
        ArrayLengthOp::create(builder, access->getLoc(), array);
    }
  });
}

void ConvertRCToLLVM::runOnOperation() {
  if (failed(lowerForeign()))
    return signalPassFailure();
  ModuleOp module = getOperation();
  auto checkCounted = [](FunctionOpInterface function) -> WalkResult {
    if (!isImplicit(function))
      return success();
    return function.emitOpError("has no counts yet; run --rc-insert first");
  };
  if (module.walk(checkCounted).wasInterrupted())
    return signalPassFailure();
  SymbolTableCollection symbols;
  Layouts declarations(&symbols);
  expandMatches(module, declarations);
  if (checkUses)
    touchViewedArrays(module);
  uint64_t count = 0;
  module.walk([&](Operation *op) {
    count += isa_and_present<RCDialect>(op->getDialect());
  });

  if (count != 0) {
    const auto &layouts = getAnalysis<DataLayoutAnalysis>();
    LowerToLLVMOptions options(&getContext(), layouts.getAtOrAbove(module));
    LLVMTypeConverter converter(&getContext(), options, &layouts);
    RewritePatternSet patterns(&getContext());
    pare::populateRCToLLVMConversionPatterns(
        converter, patterns, {countEvents, checkUses, atomic, &symbols});
    outlineClosures(module, converter);
    ConversionTarget target(getContext());
    target.addIllegalDialect<RCDialect>();
    target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
    ConversionConfig config;
    config.foldingMode = DialectConversionFoldingMode::Never;
    if (failed(applyPartialConversion(module, target, std::move(patterns),
                                      config)))
      return signalPassFailure();
    numLowered += count;
  }
  replaceRemainingReferences(module);
}

void pare::registerConvertRCToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, RCDialect *dialect) {
    dialect->addInterfaces<RCToLLVMInterface, RCTranslationInterface>();
  });
}
