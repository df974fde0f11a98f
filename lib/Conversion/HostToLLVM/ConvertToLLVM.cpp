//===- ConvertToLLVM.cpp - The last step down to the llvm dialect ---------===//
//
// Upstream's `convert-to-llvm`, except that checks and allocations go through
// Pare's runtime, strides may be negative, and nothing may be left over.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/GPUCommon/GPUCommonPass.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

static bool mayHaveNegativeStride(MemRefType type) {
  int64_t offset = 0;
  SmallVector<int64_t> strides;
  return !type.getLayout().isIdentity() &&
         succeeded(type.getStridesAndOffset(strides, offset)) &&
         llvm::any_of(strides, [](int64_t stride) {
           return ShapedType::isDynamic(stride) || stride < 0;
         });
}

namespace {
/// Lowers an access without upstream's `nuw`, which makes the address poison
/// for a negative stride.
template <typename AccessOp>
struct LowerSignedAccess : ConvertOpToLLVMPattern<AccessOp> {
  explicit LowerSignedAccess(const LLVMTypeConverter &converter)
      : ConvertOpToLLVMPattern<AccessOp>(converter, /*benefit=*/2) {}

  LogicalResult
  matchAndRewrite(AccessOp op, typename AccessOp::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    MemRefType type = op.getMemRefType();
    if (!mayHaveNegativeStride(type))
      return failure();
    Value address = this->getStridedElementPtr(
        rewriter, op.getLoc(), type, adaptor.getMemref(), adaptor.getIndices(),
        LLVM::GEPNoWrapFlags::inbounds);
    unsigned alignment = op.getAlignment().value_or(0);
    if constexpr (std::is_same_v<AccessOp, memref::LoadOp>)
      rewriter.replaceOpWithNewOp<LLVM::LoadOp>(
          op, this->getTypeConverter()->convertType(op.getType()), address,
          alignment, /*isVolatile=*/false, op.getNontemporal());
    else
      rewriter.replaceOpWithNewOp<LLVM::StoreOp>(
          op, adaptor.getValue(), address, alignment, /*isVolatile=*/false,
          op.getNontemporal());
    return success();
  }
};

struct ConvertHostToLLVM
    : PassWrapper<ConvertHostToLLVM, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertHostToLLVM)

  StringRef getArgument() const override { return "pare-convert-host-to-llvm"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
    registerConvertToLLVMDependentDialectLoading(registry);
  }

  void runOnOperation() override;
};
} // namespace

static LogicalResult convert(ModuleOp module) {
  MLIRContext *context = module.getContext();
  LowerToLLVMOptions options(context);
  // The runtime's allocator reports a lack of memory, where malloc would not.
  options.useGenericFunctions = true;
  LLVMTypeConverter converter(context, options);
  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  RewritePatternSet patterns(context);
  for (Dialect *dialect : context->getLoadedDialects())
    if (auto *interface = dyn_cast<ConvertToLLVMPatternInterface>(dialect))
      interface->populateConvertToLLVMConversionPatterns(target, converter,
                                                         patterns);
  patterns.add<LowerSignedAccess<memref::LoadOp>,
               LowerSignedAccess<memref::StoreOp>>(converter);
  if (!module.getOps<gpu::BinaryOp>().empty()) {
    populateGpuToLLVMConversionPatterns(converter, patterns);
    // A launch stays, with LLVM's types, until the translation to LLVM IR.
    target.addDynamicallyLegalOp<gpu::LaunchFuncOp>(
        [&](Operation *launch) { return converter.isLegal(launch); });
  }
  return applyPartialConversion(module, target, std::move(patterns));
}

static bool isLowered(Operation *op) {
  return isa<ModuleOp, gpu::BinaryOp, gpu::LaunchFuncOp>(op) ||
         llvm::is_contained({"llvm", "omp"},
                            op->getName().getDialectNamespace());
}

/// Reports the first op that LLVM IR cannot express. A cast is to blame only if
/// nothing else is, since each leftover op is surrounded by casts.
static LogicalResult verifyLowered(ModuleOp module) {
  SmallVector<UnrealizedConversionCastOp> casts;
  AttrTypeWalker widths;
  widths.addWalk([](IntegerType type) {
    return WalkResult(success(type.getWidth() > 0));
  });
  auto hasNoBits = [&](auto entity) {
    return widths.walk(entity).wasInterrupted();
  };
  WalkResult result = module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto cast = dyn_cast<UnrealizedConversionCastOp>(op))
      casts.push_back(cast);
    else if (!isLowered(op))
      return WalkResult(emitError(op->getLoc(), "cannot lower '")
                        << op->getName() << "' to LLVM");
    if (hasNoBits(op->getAttrDictionary()) ||
        llvm::any_of(op->getResultTypes(), hasNoBits))
      return WalkResult(emitError(op->getLoc(), "cannot lower 'i0' to LLVM"));
    return WalkResult::advance();
  });
  if (result.wasInterrupted())
    return failure();

  SmallVector<UnrealizedConversionCastOp> remaining;
  reconcileUnrealizedCasts(casts, &remaining);
  if (remaining.empty())
    return success();
  return emitError(remaining.front().getLoc(), "cannot lower a cast from (")
         << remaining.front().getOperandTypes() << ") to ("
         << remaining.front().getResultTypes() << ") to LLVM";
}

void ConvertHostToLLVM::runOnOperation() {
  // Conversions leave these as they are.
  IRRewriter rewriter(&getContext());
  (void)eraseUnreachableBlocks(rewriter, getOperation()->getRegions());
  if (failed(pare::lowerChecks(getOperation())) ||
      failed(convert(getOperation())) ||
      failed(verifyLowered(getOperation())) ||
      failed(pare::lowerTailCalls(getOperation())))
    return signalPassFailure();
  pare::finalizeSymbols(getOperation());
}

std::unique_ptr<Pass> pare::createConvertHostToLLVMPass() {
  return std::make_unique<ConvertHostToLLVM>();
}
