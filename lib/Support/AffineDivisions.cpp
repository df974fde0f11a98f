//===- AffineDivisions.cpp - Maps that cannot be lowered ------------------===//

#include "pare/Support/AffineDivisions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "pare/Support/Walks.h"

using namespace mlir;

bool pare::isDivision(AffineExpr expr) {
  using enum AffineExprKind;
  return llvm::is_contained({FloorDiv, CeilDiv, Mod}, expr.getKind());
}

bool pare::isInvalidDivisor(AffineExpr divisor) {
  auto constant = dyn_cast<AffineConstantExpr>(divisor);
  return constant && constant.getValue() < 1;
}

bool pare::anyDivisor(AffineExpr expr, function_ref<bool(AffineExpr)> test) {
  auto visit = [&](AffineExpr part) {
    return WalkResult(failure(isDivision(part) &&
                              test(cast<AffineBinaryOpExpr>(part).getRHS())));
  };
  return expr.walk(visit).wasInterrupted();
}

bool pare::dividesInvalidly(Operation *op) {
  if (!isa_and_present<affine::AffineDialect>(op->getDialect()))
    return false;
  auto visit = [](ArrayRef<AffineExpr> exprs) {
    return WalkResult(failure(llvm::any_of(exprs, [](AffineExpr expr) {
      return anyDivisor(expr, isInvalidDivisor);
    })));
  };
  WalkResult search = op->getAttrDictionary().walk(
      [&](AffineMapAttr map) { return visit(map.getValue().getResults()); },
      [&](IntegerSetAttr set) {
        return visit(set.getValue().getConstraints());
      });
  return search.wasInterrupted();
}

bool pare::hasInvalidAffineDivision(Operation *root) {
  return anyOp(root, dividesInvalidly);
}
