//===- RCToLLVM.cpp - From rc to the llvm dialect -------------------------===//

#include "pare/Conversion/RCToLLVM/Passes.h"

#include "Code.h"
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
  LogicalResult lowerNative(ModuleOp module);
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

using ValueTypes = DenseMap<Type, Type>;

/// Each value type of `module`, as a struct of its slots.
static FailureOr<ValueTypes>
convertValueTypes(ModuleOp module, Layouts &layouts,
                  const LLVMTypeConverter &converter) {
  ValueTypes converted;
  Operation *user = nullptr;
  AttrTypeWalker walker;
  walker.addWalk([&](ValueType type) -> WalkResult {
    if (failed(layouts.verifyValues(type, user)))
      return failure();
    auto convertSlot = [&](const Slot &slot) {
      return convertType(slot.type).value_or(converter.convertType(slot.type));
    };
    SmallVector<Type> slots =
        llvm::map_to_vector(layouts.getStorage(type, user).slots, convertSlot);
    if (llvm::is_contained(slots, Type()))
      return user->emitOpError("uses ")
             << Type(type) << ", which LLVM cannot hold";
    converted[type] =
        LLVM::LLVMStructType::getLiteral(type.getContext(), slots);
    return success();
  });
  auto visit = [&](Operation *op) {
    user = op;
    SmallVector<Type> types(op->getResultTypes());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(types, block.getArgumentTypes());
    return WalkResult(
        failure(walker.walk(op->getAttrDictionary()).wasInterrupted() ||
                llvm::any_of(types, [&](Type type) {
                  return walker.walk(type).wasInterrupted();
                })));
  };
  if (module.walk(visit).wasInterrupted())
    return failure();
  return converted;
}

/// Retypes the references that other dialects carry. They can only pass one on,
/// so a pointer serves them as well.
static void replaceRemainingReferences(ModuleOp module,
                                       const ValueTypes &values) {
  AttrTypeReplacer replacer;
  replacer.addReplacement(convertType);
  replacer.addReplacement(
      [&](ValueType type) { return std::optional(values.at(type)); });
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

LogicalResult ConvertRCToLLVM::lowerNative(ModuleOp module) {
  SymbolTableCollection symbols;
  Layouts layouts(&symbols);
  const auto &dataLayouts = getAnalysis<DataLayoutAnalysis>();
  LowerToLLVMOptions options(&getContext(), dataLayouts.getAtOrAbove(module));
  LLVMTypeConverter converter(&getContext(), options, &dataLayouts);
  FailureOr<ValueTypes> values = convertValueTypes(module, layouts, converter);
  if (failed(values))
    return failure();
  converter.addConversion([&](ValueType type) { return values->lookup(type); });
  RewritePatternSet patterns(&getContext());
  pare::populateRCToLLVMConversionPatterns(
      converter, patterns, {countEvents, checkUses, atomic, &symbols});

  expandMatches(module, layouts);
  if (checkUses)
    touchViewedArrays(module);
  uint64_t count = 0;
  module.walk([&](Operation *op) {
    count += isa_and_present<RCDialect>(op->getDialect());
  });
  numLowered += count;
  outlineClosures(module, converter);
  if (failed(defineJumps(module, converter)) ||
      failed(passData(module, converter)))
    return failure();

  ConversionTarget target(getContext());
  target.addIllegalDialect<RCDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  auto findRC = [](Operation *op) {
    return WalkResult(failure(isa_and_present<RCDialect>(op->getDialect())));
  };
  if (module.walk(findRC).wasInterrupted() &&
      failed(
          applyPartialConversion(module, target, std::move(patterns), config)))
    return failure();
  replaceRemainingReferences(module, *values);
  return success();
}

void ConvertRCToLLVM::runOnOperation() {
  outlineFinalizers(getOperation());
  auto checkCounted = [](FunctionOpInterface function) -> WalkResult {
    if (!isImplicit(function))
      return success();
    return function.emitOpError("has no counts yet; run --rc-insert first");
  };
  // A name of a type means something else in each module.
  auto lower = [&](ModuleOp module) { return WalkResult(lowerNative(module)); };
  if (failed(lowerForeign()) ||
      getOperation().walk(checkCounted).wasInterrupted() ||
      getOperation()->walk(lower).wasInterrupted())
    signalPassFailure();
}

void pare::registerConvertRCToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, RCDialect *dialect) {
    dialect->addInterfaces<RCToLLVMInterface, RCTranslationInterface>();
  });
}
