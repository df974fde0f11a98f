//===- Stack.cpp - The scopes of stack buffers ----------------------------===//
//
// A `memref.alloca` dies with its allocation scope, and a loop's body is one.
// Upstream's lowering frees nothing before the function returns, so a long loop
// would overflow the stack. A buffer of fixed size therefore moves to the
// function's entry, and any other scope saves and restores the stack pointer.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "pare/Support/Forks.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

/// Frees what the ops from `first` up to `end` take from the stack.
static void restoreStack(Operation *first, Operation *end) {
  Location loc = first->getParentOp()->getLoc();
  OpBuilder builder(first);
  Value saved = LLVM::StackSaveOp::create(
      builder, loc, LLVM::LLVMPointerType::get(builder.getContext()));
  builder.setInsertionPoint(end);
  LLVM::StackRestoreOp::create(builder, loc, saved);
}

static void restoreStackAtEnd(Block &block) {
  restoreStack(&block.front(), block.getTerminator());
}

/// Whether each iteration of `scope` is done with its stack buffers. Upstream
/// lets one live on that a loop hands to its next iteration, and so does Pare.
static bool endsBuffersEachIteration(Operation *scope) {
  return isa<LoopLikeOpInterface>(scope) && scope->getNumRegions() == 1 &&
         scope->getRegion(0).hasOneBlock() &&
         llvm::none_of(scope->getResultTypes(),
                       llvm::IsaPred<BaseMemRefType, LLVM::LLVMPointerType>);
}

/// Whether one slot in the frame of `function` can serve all runs of `alloca`.
static bool fitsInFrame(memref::AllocaOp alloca, Operation *scope,
                        Operation *function) {
  if (alloca->getNumOperands() != 0 || alloca->getParentOp() != scope)
    return false;
  // Beyond any other kind of region, such as a parallel one, it may be shared.
  for (Operation *op = scope; op != function; op = op->getParentOp())
    if (!isa<RegionBranchOpInterface>(op))
      return false;
  return true;
}

static void lowerStackScopes(FunctionOpInterface function) {
  SetVector<Operation *> loops;
  function.walk([&](memref::AllocaOp alloca) {
    Operation *scope =
        alloca->getParentWithTrait<OpTrait::AutomaticAllocationScope>();
    if (!scope || !endsBuffersEachIteration(scope))
      return;
    Block &entry = function.front();
    if (fitsInFrame(alloca, scope, function))
      alloca->moveBefore(&entry, entry.begin());
    else
      loops.insert(scope);
  });
  for (Operation *loop : loops)
    restoreStackAtEnd(loop->getRegion(0).front());

  // Upstream puts the arguments of a launch on the stack, right there.
  function.walk([](gpu::LaunchFuncOp launch) {
    restoreStack(launch, launch->getNextNode());
  });

  // This op holds one block, so it must go before branches replace loops.
  IRRewriter rewriter(function.getContext());
  function.walk([&](memref::AllocaScopeOp scope) {
    Block &body = scope.getBodyRegion().front();
    restoreStackAtEnd(body);
    pare::replaceByBlock(rewriter, scope, body);
  });
}

namespace {
struct LowerStackScopes
    : PassWrapper<LowerStackScopes, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerStackScopes)

  StringRef getArgument() const override { return "pare-lower-stack-scopes"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    for (auto function : getOperation().getOps<FunctionOpInterface>())
      lowerStackScopes(function);
  }
};
} // namespace

std::unique_ptr<Pass> pare::createLowerStackScopesPass() {
  return std::make_unique<LowerStackScopes>();
}
