//===- AffineDivisions.cpp - Maps that cannot be lowered ------------------===//

#include "pare/Support/AffineDivisions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

bool pare::anyDivisor(AffineExpr expr, function_ref<bool(AffineExpr)> test) {
  auto visit = [&](AffineExpr part) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(part);
    return WalkResult(failure(binary && part.getKind() != AffineExprKind::Add &&
                              part.getKind() != AffineExprKind::Mul &&
                              test(binary.getRHS())));
  };
  return expr.walk(visit).wasInterrupted();
}

bool pare::hasInvalidAffineDivision(Operation *root) {
  auto isInvalid = [](AffineExpr expr) {
    return anyDivisor(expr, [](AffineExpr divisor) {
      auto constant = dyn_cast<AffineConstantExpr>(divisor);
      return constant && constant.getValue() < 1;
    });
  };
  return root
      ->walk([&](Operation *op) {
        if (!isa_and_present<affine::AffineDialect>(op->getDialect()))
          return WalkResult::advance();
        return op->getAttrDictionary().walk(
            [&](AffineMapAttr map) {
              return WalkResult(failure(
                  llvm::any_of(map.getValue().getResults(), isInvalid)));
            },
            [&](IntegerSetAttr set) {
              return WalkResult(failure(
                  llvm::any_of(set.getValue().getConstraints(), isInvalid)));
            });
      })
      .wasInterrupted();
}
