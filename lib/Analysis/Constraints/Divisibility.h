//===- Divisibility.h - Equations without integer solutions -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_DIVISIBILITY_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_DIVISIBILITY_H

#include "LinearExpr.h"

#include <optional>

namespace mlir::pare::constraints {

/// Finds an expression that lies strictly between 0 and 1 wherever all of
/// `rows` are zero. From `x = 4q` and `x + 1 = 4r` it finds `r - q`. A split on
/// that settles what no number of splits on `x`, `q` and `r` would.
std::optional<LinearExpr> findGap(SmallVector<LinearExpr, 0> rows);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_DIVISIBILITY_H
