//===- Loops.cpp - Marks and tests of structured loops --------------------===//

#include "pare/Support/Loops.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/DialectConversion.h"
#include "pare/Support/Walks.h"

using namespace mlir;

Value pare::createTestThatLoopRuns(Operation *loop, OpBuilder &builder) {
  Location loc = loop->getLoc();
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(loop)) {
    Value lower = lowerAffineLowerBound(affineLoop, builder);
    Value upper = lowerAffineUpperBound(affineLoop, builder);
    return arith::CmpIOp::create(builder, loc, arith::CmpIPredicate::slt, lower,
                                 upper);
  }
  auto counted = cast<scf::ForOp>(loop);
  return arith::CmpIOp::create(
      builder, loc,
      counted.getUnsignedCmp() ? arith::CmpIPredicate::ult
                               : arith::CmpIPredicate::slt,
      counted.getLowerBound(), counted.getUpperBound());
}

static bool isAffine(Operation *op) {
  return isa_and_present<affine::AffineDialect>(op->getDialect());
}

LogicalResult pare::lowerAffineOps(Operation *root) {
  RewritePatternSet patterns(root->getContext());
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(*root->getContext());
  // An op that is neither legal nor illegal may stay.
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return isAffine(op) ? std::nullopt : std::optional(true);
  });
  (void)applyPartialConversion(root, target, std::move(patterns));
  return failure(anyOp(root, isAffine));
}
