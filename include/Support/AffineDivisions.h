//===- AffineDivisions.h - Maps that cannot be lowered ----------*- C++ -*-===//

#ifndef PARE_SUPPORT_AFFINEDIVISIONS_H
#define PARE_SUPPORT_AFFINEDIVISIONS_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Whether `expr` is a quotient or a remainder.
bool isDivision(AffineExpr expr);

/// Whether `divisor` is a constant below 1. That verifies, but upstream cannot
/// lower it.
bool isInvalidDivisor(AffineExpr divisor);

/// Whether `expr` divides by something that passes `test`.
bool anyDivisor(AffineExpr expr, function_ref<bool(AffineExpr)> test);

/// Whether `op` is an `affine` op with an invalid divisor.
bool dividesInvalidly(Operation *op);

/// Whether any op within `root` is.
bool hasInvalidAffineDivision(Operation *root);

} // namespace mlir::pare

#endif // PARE_SUPPORT_AFFINEDIVISIONS_H
