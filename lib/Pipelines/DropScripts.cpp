//===- DropScripts.cpp - A program is run without its transform scripts ---===//

#include "PrivatePasses.h"

#include "mlir/IR/BuiltinOps.h"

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

namespace {
struct DropScripts : PassWrapper<DropScripts, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DropScripts)

  StringRef getArgument() const override { return "pare-drop-scripts"; }

  void runOnOperation() override { dropScripts(getOperation()); }
};
} // namespace

std::unique_ptr<Pass> pare::createDropScriptsPass() {
  return std::make_unique<DropScripts>();
}
