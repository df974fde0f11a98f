//===- ToLoops.cpp - Tensors become buffers, and linalg ops loops ---------===//
//
//   %c = linalg.add ins(%a, %b) outs(%empty) -> tensor<?xf32>
//     becomes memref.alloc, an scf.for of loads and stores, and memref.dealloc
//
// Aggregate ops are decomposed, upstream's one-shot bufferization makes the
// buffers, TensorBuffers.cpp frees them, and each linalg op becomes a nest.
//
//===----------------------------------------------------------------------===//

#include "ToLoops.h"
#include "TensorBuffers.h"

#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Pass/PassManager.h"
#include "pare/Support/AffineDivisions.h"
#include "pare/Support/Loops.h"
#include "pare/Support/Remarks.h"
#include "pare/Support/Rewrites.h"
#include "pare/Support/Walks.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using bufferization::BufferizationDialect;

static constexpr StringLiteral kAccessAttrName = "bufferization.access";

static bool hasTensor(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<TensorType>);
}

static bool usesTensors(func::FuncOp function) {
  return hasTensor(function.getArgumentTypes()) ||
         hasTensor(function.getResultTypes()) ||
         pare::anyOp(function, [](Operation *op) {
           return hasTensor(op->getResultTypes());
         });
}

static bool isTensorLeaf(Operation *op) {
  return op->getNumRegions() == 0 && hasTensor(op->getResultTypes());
}

namespace {
struct ToLoops : PassWrapper<ToLoops, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToLoops)

  StringRef getArgument() const override { return "pare-to-loops"; }
  StringRef getName() const override { return "ToLoops"; }
  StringRef getDescription() const override {
    return "Turn tensors into buffers, and linalg ops into loops";
  }

  void getDependentDialects(DialectRegistry &registry) const override;
  void runOnOperation() override;
  LogicalResult removeTensors();
  LogicalResult bufferize();
  /// Leaves the module as it was if that fails, and returns why.
  std::optional<std::string> tryToBufferize();

  bool mayGiveUp = false;
};
} // namespace

static OpPassManager buildBufferization() {
  OpPassManager passes(ModuleOp::getOperationName());
  passes.addPass(createConvertElementwiseToLinalgPass());
  bufferization::OneShotBufferizePassOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.functionBoundaryTypeConversion =
      bufferization::LayoutMapOption::IdentityLayoutMap;
  passes.addPass(bufferization::createOneShotBufferizePass(options));
  return passes;
}

static OpPassManager buildLowering() {
  OpPassManager passes(ModuleOp::getOperationName());
  passes.addPass(createConvertBufferizationToMemRefPass());
  return passes;
}

void ToLoops::getDependentDialects(DialectRegistry &registry) const {
  for (auto build : {buildBufferization, buildLowering})
    build().getDependentDialects(registry);
  registry.insert<memref::MemRefDialect, vector::VectorDialect>();
  createConvertLinalgToLoopsPass()->getDependentDialects(registry);
  bufferization::createOwnershipBasedBufferDeallocationPass()
      ->getDependentDialects(registry);
}

/// Rewrites what upstream can bufferize, or free, only in another form.
static void prepare(func::FuncOp function) {
  MLIRContext *context = function.getContext();
  RewritePatternSet masks(context);
  vector::populateVectorMaskLoweringPatternsForSideEffectingOps(masks);
  pare::rewriteOnly(pare::findOps(function, llvm::IsaPred<vector::MaskOp>),
                    std::move(masks));
  if (pare::holds<linalg::PackOp, linalg::UnPackOp>(function)) {
    // A tile's size must be in the types.
    RewritePatternSet sizes(context);
    tensor::EmptyOp::getCanonicalizationPatterns(sizes, context);
    context->getLoadedDialect<linalg::LinalgDialect>()
        ->getCanonicalizationPatterns(sizes);
    pare::rewriteOnly(
        pare::findOps(
            function,
            llvm::IsaPred<tensor::EmptyOp, linalg::PackOp, linalg::UnPackOp>),
        std::move(sizes));
  }
  if (pare::anyOp(function,
                  [](Operation *op) {
                    return isa<affine::AffineForOp, affine::AffineIfOp>(op) &&
                           hasTensor(op->getResultTypes());
                  }) &&
      !pare::hasInvalidAffineDivision(function))
    (void)pare::lowerAffineOps(function);
}

/// A tensor's own buffer is freed anyway, unlike one that the program gave it.
static void lowerDeallocation(bufferization::DeallocTensorOp op) {
  OpBuilder builder(op);
  if (auto given = op.getTensor().getDefiningOp<bufferization::ToTensorOp>())
    memref::DeallocOp::create(builder, op.getLoc(), given.getBuffer());
  op.erase();
}

/// Spells out the ops that have no loops of their own, such as a softmax.
static void decomposeAggregates(func::FuncOp function) {
  IRRewriter rewriter(function.getContext());
  function.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto pack = dyn_cast<linalg::PackOp>(op))
      std::ignore = linalg::lowerPack(rewriter, pack);
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      std::ignore = linalg::lowerUnPack(rewriter, unpack);
  });
  function.walk([&](linalg::AggregatedOpInterface op) {
    // Upstream takes the elements for floats.
    if (op->getNumResults() == 0 ||
        !isa<FloatType>(getElementTypeOrSelf(op->getResult(0))))
      return;
    rewriter.setInsertionPoint(op);
    FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
    if (succeeded(results))
      rewriter.replaceOp(op, *results);
  });
}

/// Says that the allocations in `function` are its own business, and that a
/// caller from outside does not expect its tensors to change.
static void annotate(func::FuncOp function) {
  Builder builder(function.getContext());
  function.walk([&](MemoryEffectOpInterface op) {
    if (!hasTensor(op->getOperandTypes()) && !hasTensor(op->getResultTypes()) &&
        (op.hasEffect<MemoryEffects::Allocate>() ||
         op.hasEffect<MemoryEffects::Free>()))
      op->setAttr(BufferizationDialect::kManualDeallocation,
                  builder.getUnitAttr());
  });
  for (auto [number, type] : llvm::enumerate(function.getArgumentTypes()))
    if (function.isPublic() && isa<TensorType>(type) &&
        !function.getArgAttr(number, BufferizationDialect::kWritableAttrName))
      function.setArgAttr(number, BufferizationDialect::kWritableAttrName,
                          builder.getBoolAttr(false));
}

LogicalResult ToLoops::bufferize() {
  SmallVector<func::FuncOp> functions;
  pare::OriginalTypes originalTypes;
  for (auto function : getOperation().getOps<func::FuncOp>()) {
    if (!usesTensors(function))
      continue;
    function.walk(lowerDeallocation);
    prepare(function);
    decomposeAggregates(function);
    // Folding spares copies, and some casts could not be bufferized.
    pare::rewriteOnly(pare::findOps(function, isTensorLeaf), {});
    annotate(function);
    functions.push_back(function);
    originalTypes[function] = function.getFunctionType();
  }
  auto run = [&](OpPassManager passes, Operation *op) {
    return runPipeline(passes, op);
  };
  if (functions.empty()) {
    return pare::holds<bufferization::CloneOp, bufferization::DeallocOp>(
               getOperation())
               ? run(buildLowering(), getOperation())
               : success();
  }
  if (failed(run(buildBufferization(), getOperation())))
    return failure();
  // The translation to LLVM IR would warn of it.
  for (func::FuncOp function : functions)
    for (unsigned number : llvm::seq(function.getNumArguments()))
      function.removeArgAttr(number, kAccessAttrName);
  SymbolTableCollection symbols;
  for (func::FuncOp function : functions)
    if (!function.isExternal() &&
        failed(pare::freeTensorBuffers(function, originalTypes, symbols)))
      return failure();
  return run(buildLowering(), getOperation());
}

std::optional<std::string> ToLoops::tryToBufferize() {
  ModuleOp module = getOperation();
  OwningOpRef<ModuleOp> original = module.clone();
  std::string reason;
  {
    // Another module's pass may report from another thread.
    ScopedDiagnosticHandler handler(
        &getContext(), [&, own = llvm::get_threadid()](Diagnostic &error) {
          if (llvm::get_threadid() != own ||
              error.getSeverity() != DiagnosticSeverity::Error)
            return failure();
          if (reason.empty())
            reason = error.str();
          return success();
        });
    if (succeeded(bufferize()))
      return std::nullopt;
  }
  module.getBodyRegion().takeBody(original->getBodyRegion());
  return reason;
}

/// Whether `function` prints or compares tensors for `mlir-runner`.
static bool isReader(func::FuncOp function) {
  return function.isExternal() && usesTensors(function) &&
         (function.getName().starts_with("printMemref") ||
          function.getName().starts_with("verifyMemRef"));
}

LogicalResult ToLoops::removeTensors() {
  ModuleOp module = getOperation();
  // Upstream takes these for writers. That often costs a copy, which shows in
  // the strides that they print, and so they are marked only if it must be.
  if (llvm::any_of(module.getOps<func::FuncOp>(), isReader) &&
      !tryToBufferize())
    return success();
  for (auto reader :
       llvm::make_filter_range(module.getOps<func::FuncOp>(), isReader))
    for (unsigned number : llvm::seq(reader.getNumArguments()))
      reader.setArgAttr(number, kAccessAttrName,
                        StringAttr::get(&getContext(), "read"));
  if (!mayGiveUp || llvm::none_of(module.getOps<func::FuncOp>(), usesTensors))
    return bufferize();
  if (std::optional<std::string> reason = tryToBufferize())
    pare::Remarks("pare-to-loops")
        .missed(module, "TensorsKept", "the tensors stay: " + *reason);
  return success();
}

void ToLoops::runOnOperation() {
  if (failed(removeTensors()))
    return signalPassFailure();
  // Upstream's pass would also fold, and so drop accesses that await a check.
  IRRewriter rewriter(&getContext());
  getOperation().walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    if (op.hasPureBufferSemantics() &&
        succeeded(linalg::linalgOpToLoops(rewriter, op)))
      rewriter.eraseOp(op);
  });
}

std::unique_ptr<Pass> pare::createToLoopsPass() {
  return std::make_unique<ToLoops>();
}

std::unique_ptr<Pass> pare::createTryToLoopsPass() {
  auto pass = std::make_unique<ToLoops>();
  pass->mayGiveUp = true;
  return pass;
}
