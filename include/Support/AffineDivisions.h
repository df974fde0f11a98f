//===- AffineDivisions.h - Maps that cannot be lowered ----------*- C++ -*-===//

#ifndef PARE_SUPPORT_AFFINEDIVISIONS_H
#define PARE_SUPPORT_AFFINEDIVISIONS_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Whether `expr` divides by something that passes `test`.
bool anyDivisor(AffineExpr expr, function_ref<bool(AffineExpr)> test);

/// Whether an `affine` op within `root` divides by a constant below 1. That
/// verifies, but it is an error to lower it.
bool hasInvalidAffineDivision(Operation *root);

} // namespace mlir::pare

#endif // PARE_SUPPORT_AFFINEDIVISIONS_H
