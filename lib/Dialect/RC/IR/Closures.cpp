//===- Closures.cpp - The rules and folds of closures ---------------------===//

#include "Variants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

void ClosureOp::getEffects(Effects &effects) {
  addEffectsOfConstructing(*this, effects);
}

Speculation::Speculatability ClosureOp::getSpeculatability() {
  return getSpeculatabilityOfConstructing(*this);
}

LogicalResult ClosureOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto function =
      symbols.lookupNearestSymbolFrom<func::FuncOp>(*this, getFunctionAttr());
  if (!function)
    return emitOpError("needs a 'func.func' called ") << getFunctionAttr();
  FunctionType signature = getType().getSignature();
  SmallVector<Type> parameters(getCaptures().getTypes());
  llvm::append_range(parameters, signature.getInputs());
  if (FunctionType wanted = signature.clone(parameters, signature.getResults());
      function.getFunctionType() != wanted)
    return emitOpError("needs a function of ")
           << wanted << ", but " << getFunctionAttr() << " has "
           << function.getFunctionType();
  Layouts layouts(&symbols);
  return success(succeeded(verifyFields(*this, getOperandTypes())) &&
                 succeeded(verifySlots(*this, getOperandTypes(), layouts)));
}

void ClosureOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                            MLIRContext *) {
  patterns.add(eraseIfUnused<ClosureOp>);
}

LogicalResult ApplyOp::canonicalize(ApplyOp op, PatternRewriter &rewriter) {
  auto closure = op.getClosure().getDefiningOp<ClosureOp>();
  // With counts, a captured reference has been handed to the closure.
  bool hasCounts = !isImplicit(op);
  if (!closure ||
      (hasCounts && llvm::any_of(closure.getOperandTypes(), isNative)))
    return failure();
  auto function = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, closure.getFunctionAttr());
  if (!function)
    return failure();
  SmallVector<Value> arguments(closure.getCaptures());
  llvm::append_range(arguments, op.getArguments());
  auto call = func::CallOp::create(rewriter, op.getLoc(), function, arguments);
  call->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  for (auto [position, argument] : llvm::enumerate(arguments))
    if (hasCounts && isNative(argument.getType()) &&
        !isOwnedParameter(function, position))
      ReleaseOp::create(rewriter, op.getLoc(), argument);
  rewriter.replaceOp(op, call);
  return success();
}
