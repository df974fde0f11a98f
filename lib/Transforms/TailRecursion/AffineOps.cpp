//===- AffineOps.cpp - Affine ops that have lost their symbols ------------===//

#include "Rewrites.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Support/Loops.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare;

static bool mayBeInvalid(Operation *op) {
  return isa_and_present<affine::AffineDialect>(op->getDialect()) &&
         llvm::any_of(op->getOperands(), [](Value operand) {
           return operand.getType().isIndex() &&
                  !affine::isValidSymbol(operand) &&
                  !affine::isAffineInductionVar(operand) &&
                  !operand.getDefiningOp<affine::AffineApplyOp>();
         });
}

void recursion::legalizeAffineOps(FunctionOpInterface function) {
  // Only there may an op use itself.
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  if (anyOp(function, mayBeInvalid))
    (void)lowerAffineOps(function);
}
