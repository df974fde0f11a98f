//===- RCInsert.cpp - Place the counts of native objects ------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Placement/Insert.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCINSERTPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

/// A call through a pointer borrows, so the pointer must not be to an owner.
static LogicalResult checkAddresses(Operation *root, Usages &usages) {
  auto visit = [&](func::ConstantOp address) -> WalkResult {
    auto function = usages.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
        address, address.getValueAttr());
    for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
      if (isNative(type) && isOwnedParameter(function, position))
        return address.emitOpError(
            "takes the address of a function that owns a "
            "parameter; make an 'rc.closure' instead");
    return success();
  };
  return failure(root->walk(visit).wasInterrupted());
}

namespace {
struct RCInsert : pare::impl::RCInsertPassBase<RCInsert> {
  void runOnOperation() override {
    Usages usages;
    expandMatches(getOperation(), usages.layouts);
    SmallVector<FunctionOpInterface> implicit;
    getOperation()->walk([&](FunctionOpInterface function) {
      if (isImplicit(function))
        implicit.push_back(function);
    });
    if (!implicit.empty() && failed(checkAddresses(getOperation(), usages)))
      return signalPassFailure();
    Inserted inserted;
    for (FunctionOpInterface function : implicit) {
      prepareForCounts(function);
      if (failed(insertCounts(function, usages, inserted)))
        signalPassFailure();
    }
    numRetains += inserted.retains;
    numReleases += inserted.releases;
  }
};
} // namespace
