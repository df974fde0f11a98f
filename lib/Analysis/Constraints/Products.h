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

/// `products`, with the difference of each two that have a factor in common.
SmallVector<Product, 0> addDifferences(ArrayRef<Product> products);

/// Four rows that are not negative while the factors stay within their bounds.
SmallVector<LinearExpr, 4>
getEnvelope(const Product &product, const Interval &lhs, const Interval &rhs);

/// Finds a clause that is true of all integers which satisfy `products`, but
/// none of whose rows `holds`.
std::optional<Clause>
findViolatedLemma(ArrayRef<Product> products,
                  function_ref<bool(const LinearExpr &)> holds);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_PRODUCTS_H
