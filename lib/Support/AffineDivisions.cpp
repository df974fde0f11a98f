//===- AffineDivisions.cpp - Maps that cannot be lowered ------------------===//

#include "pare/Support/AffineDivisions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;

bool pare::hasInvalidAffineDivision(Operation *root) {
  auto visit = [](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    auto divisor = binary && expr.getKind() != AffineExprKind::Add &&
                           expr.getKind() != AffineExprKind::Mul
                       ? dyn_cast<AffineConstantExpr>(binary.getRHS())
                       : nullptr;
    return WalkResult(failure(divisor && divisor.getValue() < 1));
  };
  auto isInvalid = [&](AffineExpr expr) {
    return expr.walk(visit).wasInterrupted();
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
