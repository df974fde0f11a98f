//===- Products.h - Linear lemmas about products ----------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_PRODUCTS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_PRODUCTS_H

#include "LinearExpr.h"

#include <optional>

namespace mlir::pare::constraints {

/// Says that `lhs * rhs == value`.
struct Product {
  LinearExpr lhs, rhs, value;
};

/// Says that at least one of its rows is not negative.
using Clause = SmallVector<LinearExpr, 5>;

/// Finds a clause that is true of all integers which satisfy `products`, but
/// none of whose rows `holds`. `getPivots` names the numbers that a factor is
/// worth comparing with; any choice is sound.
std::optional<Clause> findViolatedLemma(
    ArrayRef<Product> products, function_ref<bool(const LinearExpr &)> holds,
    function_ref<SmallVector<Integer>(const LinearExpr &)> getPivots);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_PRODUCTS_H
