//===- ToLoops.cpp - Tensors become buffers, and linalg ops loops ---------===//
//
// Upstream does the work. Its deallocation would also take over the buffers
// that the program manages by itself, so those are hidden from it.
//
//===----------------------------------------------------------------------===//

#include "PrivatePasses.h"

#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using bufferization::BufferizationDialect;

static bool hasTensor(TypeRange types) {
  return llvm::any_of(types, llvm::IsaPred<TensorType>);
}

static bool usesTensors(func::FuncOp function) {
  return hasTensor(function.getArgumentTypes()) ||
         hasTensor(function.getResultTypes()) ||
         function
             .walk([](Operation *op) {
               return hasTensor(op->getResultTypes()) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
             })
             .wasInterrupted();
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
  LogicalResult bufferize();
};
} // namespace

static OpPassManager buildBufferization() {
  OpPassManager passes(ModuleOp::getOperationName());
  passes.addPass(createConvertElementwiseToLinalgPass());
  passes.addPass(bufferization::createEmptyTensorToAllocTensorPass());
  bufferization::OneShotBufferizePassOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.functionBoundaryTypeConversion =
      bufferization::LayoutMapOption::IdentityLayoutMap;
  passes.addPass(bufferization::createOneShotBufferizePass(options));
  return passes;
}

static OpPassManager buildSimplification() {
  OpPassManager passes(func::FuncOp::getOperationName());
  passes.addPass(bufferization::createBufferDeallocationSimplificationPass());
  return passes;
}

static OpPassManager buildLowering() {
  OpPassManager passes(ModuleOp::getOperationName());
  passes.addPass(createConvertBufferizationToMemRefPass());
  return passes;
}

void ToLoops::getDependentDialects(DialectRegistry &registry) const {
  for (auto build : {buildBufferization, buildSimplification, buildLowering})
    build().getDependentDialects(registry);
  createConvertLinalgToLoopsPass()->getDependentDialects(registry);
  bufferization::createOwnershipBasedBufferDeallocationPass()
      ->getDependentDialects(registry);
}

/// Spells out the ops that have no loops of their own, such as a softmax.
static void decomposeAggregates(func::FuncOp function) {
  IRRewriter rewriter(function.getContext());
  function.walk([&](linalg::AggregatedOpInterface op) {
    if (op->getNumResults() == 0)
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

/// Frees the buffers that stand for tensors. What a function returns is not one
/// of them if it was a buffer among its `originalResults`.
static LogicalResult
deallocate(func::FuncOp function,
           const DenseMap<Operation *, TypeRange> &originalResults,
           SymbolTableCollection &symbols) {
  OpBuilder builder(function.getContext());
  auto isOwn = [&](Operation *callee, unsigned number) {
    auto found = originalResults.find(callee);
    return found == originalResults.end() ||
           !isa<TensorType>(found->second[number]);
  };
  SmallVector<UnrealizedConversionCastOp> casts;
  auto convert = [&](Value value, Type type) {
    casts.push_back(UnrealizedConversionCastOp::create(builder, value.getLoc(),
                                                       type, value));
    return casts.back().getResult(0);
  };
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      builder.setInsertionPointAfter(op);
      for (OpResult result : op->getResults()) {
        if (!isa<BaseMemRefType>(result.getType()) ||
            !isOwn(call.resolveCallableInTable(&symbols),
                   result.getResultNumber()))
          continue;
        Value shown = convert(result, result.getType());
        result.replaceAllUsesExcept(shown, casts.back());
        result.setType(builder.getNoneType());
      }
    } else if (isa<func::ReturnOp>(op)) {
      builder.setInsertionPoint(op);
      for (OpOperand &use : op->getOpOperands())
        if (isa<BaseMemRefType>(use.get().getType()) &&
            isOwn(function, use.getOperandNumber()))
          use.set(convert(use.get(), builder.getNoneType()));
    }
  });

  // The deallocation derives the type of the function from its returns.
  FunctionType type = function.getFunctionType();
  LogicalResult result = bufferization::deallocateBuffersOwnershipBased(
      function, bufferization::DeallocationOptions(), symbols);
  function.setFunctionType(type);
  for (UnrealizedConversionCastOp cast : casts) {
    if (Value input = cast.getOperand(0); isa<NoneType>(input.getType()))
      input.setType(cast.getType(0));
    cast->replaceAllUsesWith(cast.getOperands());
    cast.erase();
  }
  function.walk([](Operation *op) {
    op->removeAttr(BufferizationDialect::kManualDeallocation);
  });
  return result;
}

LogicalResult ToLoops::bufferize() {
  SmallVector<func::FuncOp> functions;
  DenseMap<Operation *, TypeRange> originalResults;
  for (auto function : getOperation().getOps<func::FuncOp>()) {
    if (!usesTensors(function))
      continue;
    decomposeAggregates(function);
    annotate(function);
    functions.push_back(function);
    originalResults[function] = function.getResultTypes();
  }
  if (functions.empty())
    return success();

  auto run = [&](OpPassManager passes, Operation *op) {
    return runPipeline(passes, op);
  };
  if (failed(run(buildBufferization(), getOperation())))
    return failure();
  SymbolTableCollection symbols;
  for (func::FuncOp function : functions)
    if (!function.isExternal() &&
        (failed(deallocate(function, originalResults, symbols)) ||
         failed(run(buildSimplification(), function))))
      return failure();
  return run(buildLowering(), getOperation());
}

void ToLoops::runOnOperation() {
  if (failed(bufferize()))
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
