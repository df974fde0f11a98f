//===- Lifting.cpp - Between branches, scf and affine ---------------------===//

#include "Rewrites.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;

constexpr unsigned maxLiftedBlocks = 256;

static bool isLiftable(Block &block) {
  // The flag of a switch becomes an index, which must hold it.
  if (auto choice = dyn_cast<cf::SwitchOp>(block.back()))
    return choice.getFlag().getType().getWidth() <=
           IndexType::kInternalStorageBitWidth;
  return isa<cf::BranchOp, cf::CondBranchOp, func::ReturnOp>(block.back());
}

LogicalResult recursion::liftBranches(const Recursion &recursion) {
  auto function = dyn_cast<func::FuncOp>(*recursion.function);
  if (!function || function.getBody().hasOneBlock() ||
      llvm::hasNItemsOrMore(function.getBody(), maxLiftedBlocks + 1) ||
      !llvm::all_of(function.getBody(), isLiftable))
    return failure();

  // Lifting may bury a tail call under flags, so it is tried on a copy.
  OwningOpRef<func::FuncOp> copy = function.clone();
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, copy->getBody());
  ControlFlowToSCFTransformation transformation;
  DominanceInfo dominance;
  if (failed(transformCFGToSCF(copy->getBody(), transformation, dominance)))
    return failure();

  Recursion lifted = analyzeRecursion(*copy);
  if (!lifted.exitTest || lifted.tailCalls.size() != recursion.tailCalls.size())
    return failure();
  function.getBody().takeBody(copy->getBody());
  return success();
}

static bool mayBeInvalid(Operation *op) {
  return isa_and_present<affine::AffineDialect>(op->getDialect()) &&
         llvm::any_of(op->getOperands(), [](Value operand) {
           return operand.getType().isIndex() &&
                  !affine::isValidSymbol(operand) &&
                  !affine::isAffineInductionVar(operand) &&
                  !operand.getDefiningOp<affine::AffineApplyOp>();
         });
}

LogicalResult recursion::legalizeAffineOps(FunctionOpInterface function) {
  WalkResult search = function.walk([](Operation *op) {
    return mayBeInvalid(op) ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (!search.wasInterrupted())
    return success();

  MLIRContext *context = function.getContext();
  RewritePatternSet patterns(context);
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return isa_and_present<affine::AffineDialect>(op->getDialect())
               ? std::nullopt
               : std::optional(true);
  });
  return applyPartialConversion(function, target, std::move(patterns));
}
