//===- RCVerify.cpp - Prove that counts balance ---------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Proof.h"
#include "mlir/IR/IRMapping.h"
#include "pare/Support/Walks.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCVERIFYPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

/// Matches are expanded in the body, and a copy then takes its place.
static LogicalResult verify(FunctionOpInterface function, Usages &usages) {
  if (!pare::holds<MatchOp>(function))
    return proveBalanced(function, usages, /*explains=*/true);
  Region original;
  IRMapping copies;
  function.getFunctionBody().cloneInto(&original, copies);
  expandMatches(function, usages.layouts);
  LogicalResult result = proveBalanced(function, usages, /*explains=*/true);
  function.getFunctionBody().takeBody(original);
  return result;
}

namespace {
struct RCVerify : pare::impl::RCVerifyPassBase<RCVerify> {
  void runOnOperation() override {
    Usages usages;
    getOperation()->walk([&](FunctionOpInterface function) {
      if (!isImplicit(function) && failed(verify(function, usages)))
        signalPassFailure();
    });
  }
};
} // namespace
