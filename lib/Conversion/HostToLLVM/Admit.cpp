//===- Admit.cpp - What the lowering takes in -----------------------------===//

#include "HostToLLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

static constexpr StringLiteral kHoldsScripts = "transform.with_named_sequence";

static void dropScripts(ModuleOp module) {
  module->removeAttr(kHoldsScripts);
  // One op of a script may use another.
  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(*module.getBody()))) {
    auto inner = dyn_cast<ModuleOp>(op);
    if (inner)
      dropScripts(inner);
    if (inner ? inner.getBody()->empty()
              : op.getName().getDialectNamespace() == "transform" &&
                    op.use_empty())
      op.erase();
  }
}

/// Upstream's passes would fold a cycle for ever, or split the only block.
static WalkResult refuseGraph(Operation *op) {
  auto isAhead = [&](Value operand) {
    Operation *definer = operand.getDefiningOp();
    return definer && definer->getBlock() == op->getBlock() &&
           !definer->isBeforeInBlock(op);
  };
  if (op->getBlock() && mayBeGraphRegion(*op->getParentRegion()) &&
      (isa<RegionBranchOpInterface>(op) ||
       llvm::any_of(op->getOperands(), isAhead)))
    return emitError(op->getLoc(), "cannot lower '")
           << op->getName() << "' to LLVM in a graph region";
  return WalkResult::advance();
}

/// The conversion of types would say so at each use, and mostly not where.
static WalkResult refuseSpace(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  if (auto function = dyn_cast<FunctionOpInterface>(op))
    types = to_vector(llvm::concat<const Type>(function.getArgumentTypes(),
                                               function.getResultTypes()));
  for (Type type : types) {
    auto buffer = dyn_cast<BaseMemRefType>(type);
    Attribute space = buffer ? buffer.getMemorySpace() : nullptr;
    if (isa_and_present<StringAttr, DictionaryAttr>(space))
      return emitError(op->getLoc(), "cannot lower the memory space ")
             << space << " to LLVM";
  }
  return WalkResult::advance();
}

namespace {
struct Admit : PassWrapper<Admit, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Admit)

  StringRef getArgument() const override { return "pare-admit"; }

  void runOnOperation() override {
    dropScripts(getOperation());
    if (getOperation()
            .walk<WalkOrder::PreOrder>(refuseGraph)
            .wasInterrupted() ||
        getOperation().walk<WalkOrder::PreOrder>(refuseSpace).wasInterrupted())
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> pare::createAdmitPass() {
  return std::make_unique<Admit>();
}
