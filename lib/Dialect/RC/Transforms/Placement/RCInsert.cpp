//===- RCInsert.cpp - Place the counts of native objects ------------------===//

#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Support/AddressTakers.h"
#include "pare/Support/Walks.h"

#include "Insert.h"
#include "Lending.h"
#include "TailCalls.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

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

/// Whether folding or inlining could lose what ties a value of `function` to
/// the object that it needs.
static bool isFragile(FunctionOpInterface function,
                      const pare::AddressTakers &takers) {
  auto isPoison = [](Operation *op) {
    return isa<ub::PoisonOp>(op) && isLinear(op->getResult(0));
  };
  return touchesReferences(function) &&
         (takers.occurIn(function) || pare::anyOp(function, isPoison) ||
          llvm::any_of(findFlows(function), [](const auto &flow) {
            return !isLinear(flow.first->get());
          }));
}

namespace {
struct RCInsert : pare::impl::RCInsertPassBase<RCInsert> {
  using Base::Base;

  void runOnOperation() override {
    Usages usages;
    expandMatches(getOperation(), usages.layouts);
    if (failed(prepareTailCalls(getOperation(), usages.symbols)))
      return signalPassFailure();
    SmallVector<FunctionOpInterface> implicit;
    getOperation()->walk([&](FunctionOpInterface function) {
      if (isImplicit(function))
        implicit.push_back(function);
    });
    if (!implicit.empty() && failed(checkAddresses(getOperation(), usages)))
      return signalPassFailure();
    Holders holders(getOperation());
    pare::AddressTakers takers(getOperation());
    Inserted inserted;
    for (FunctionOpInterface function : implicit) {
      if (onlyFragile && !isFragile(function, takers) &&
          !holders.occurIn(function))
        continue;
      prepareForCounts(function);
      if (failed(insertCounts(function, usages, inserted)))
        signalPassFailure();
    }
    holders.pinReleases(getOperation());
    numRetains += inserted.retains;
    numReleases += inserted.releases;
  }
};
} // namespace
