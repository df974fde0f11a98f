//===- RCToLLVM.cpp - From rc to the llvm dialect -------------------------===//

#include "pare/Conversion/RCToLLVM/Passes.h"

#include "Foreign.h"
#include "ObjectBuilder.h"
#include "mlir/Analysis/DataLayoutAnalysis.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"
#include "pare/Dialect/RC/IR/Presets.h"

namespace mlir::pare {
#define GEN_PASS_DEF_CONVERTRCTOLLVMPASS
#include "pare/Conversion/RCToLLVM/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

namespace {
/// What the lowering of one op works with.
struct Lowering {
  SmallVector<Value> lower(RetainOp, RetainOp::Adaptor operands) {
    objects.retain(operands.getObject());
    return {};
  }

  SmallVector<Value> lower(ReleaseOp, ReleaseOp::Adaptor operands) {
    objects.release(operands.getObject());
    return {};
  }

  SmallVector<Value> lower(ArrayNewOp, ArrayNewOp::Adaptor operands) {
    return {objects.createArray(operands.getLength(), operands.getFiller())};
  }

  SmallVector<Value> lower(ArrayLengthOp, ArrayLengthOp::Adaptor operands) {
    return {objects.getLength(operands.getArray())};
  }

  SmallVector<Value> lower(ArrayViewOp op, ArrayViewOp::Adaptor operands) {
    return {describe(op.getView(), operands.getArray())};
  }

  SmallVector<Value> lower(ArrayMutableViewOp op,
                           ArrayMutableViewOp::Adaptor operands) {
    Value array = operands.getArray();
    if (!op.getUnshared())
      array = objects.makeUnique(
          array,
          converter.convertType(op.getArray().getType().getElementType()));
    return {array, describe(op.getView(), array)};
  }

  /// Builds the memref descriptor that stands for `view`.
  Value describe(Value view, Value array) {
    Location loc = view.getLoc();
    Value elements = objects.getElements(array);
    auto descriptor = MemRefDescriptor::poison(
        builder, loc, converter.convertType(view.getType()));
    descriptor.setAllocatedPtr(builder, loc, elements);
    descriptor.setAlignedPtr(builder, loc, elements);
    descriptor.setConstantOffset(builder, loc, 0);
    descriptor.setSize(builder, loc, 0, objects.getLength(array));
    descriptor.setConstantStride(builder, loc, 0, 1);
    return descriptor;
  }

  OpBuilder &builder;
  const LLVMTypeConverter &converter;
  ObjectBuilder objects;
};

template <typename SourceOp>
struct LowerOp : ConvertOpToLLVMPattern<SourceOp> {
  LowerOp(const LLVMTypeConverter &converter, bool countEvents)
      : ConvertOpToLLVMPattern<SourceOp>(converter), countEvents(countEvents) {}

  LogicalResult
  matchAndRewrite(SourceOp op, typename SourceOp::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (isForeign(op))
      return failure();
    if (!SymbolTable::getNearestSymbolTable(op))
      return rewriter.notifyMatchFailure(op, "no module to declare calls in");
    Lowering lowering{
        rewriter, *this->getTypeConverter(),
        ObjectBuilder(rewriter, op, this->getIndexType(), countEvents)};
    SmallVector<Value> results = lowering.lower(op, adaptor);
    if (failed(lowering.objects.getStatus()))
      return failure();
    rewriter.replaceOp(op, results);
    return success();
  }

  bool countEvents;
};

struct LowerForeignOp : ConversionPattern {
  LowerForeignOp(const LLVMTypeConverter &converter)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), /*benefit=*/1,
                          &converter.getContext()) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isForeign(op))
      return failure();
    return CallLowering(rewriter, /*symbols=*/nullptr).lower(op, operands);
  }
};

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

static Type convertArrayType(ArrayType type) {
  return LLVM::LLVMPointerType::get(type.getContext());
}

/// Retypes the references that other dialects carry. They can only pass one on,
/// so a pointer serves them as well.
static void replaceRemainingReferences(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(convertArrayType);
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

void ConvertRCToLLVM::runOnOperation() {
  if (failed(lowerForeign()))
    return signalPassFailure();
  ModuleOp module = getOperation();
  uint64_t count = 0;
  module.walk([&](Operation *op) {
    count += isa_and_present<RCDialect>(op->getDialect());
  });

  if (count != 0) {
    const auto &layouts = getAnalysis<DataLayoutAnalysis>();
    LowerToLLVMOptions options(&getContext(), layouts.getAtOrAbove(module));
    LLVMTypeConverter converter(&getContext(), options, &layouts);
    RewritePatternSet patterns(&getContext());
    pare::populateRCToLLVMConversionPatterns(converter, patterns, countEvents);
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

void pare::populateRCToLLVMConversionPatterns(LLVMTypeConverter &converter,
                                              RewritePatternSet &patterns,
                                              bool countEvents) {
  converter.addConversion(convertArrayType);
  patterns.add<LowerOp<RetainOp>, LowerOp<ReleaseOp>, LowerOp<ArrayNewOp>,
               LowerOp<ArrayLengthOp>, LowerOp<ArrayViewOp>,
               LowerOp<ArrayMutableViewOp>>(converter, countEvents);
  patterns.add<LowerForeignOp>(converter);
}

void pare::registerConvertRCToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, RCDialect *dialect) {
    dialect->addInterfaces<RCToLLVMInterface, RCTranslationInterface>();
  });
}
