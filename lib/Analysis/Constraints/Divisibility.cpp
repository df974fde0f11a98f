//===- Divisibility.cpp - Equations without integer solutions -------------===//

#include "Divisibility.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// Uses `row`, in which `unit` has the coefficient 1 or -1, to rid `rows` of
/// that variable.
static void eliminate(MutableArrayRef<LinearExpr> rows, const LinearExpr &row,
                      const LinearExpr::Summand &unit) {
  for (LinearExpr &other : rows) {
    const auto *found =
        llvm::find_if(other.getSummands(), [&](const auto &summand) {
          return summand.first == unit.first;
        });
    if (found != other.getSummands().end())
      other = other - row * (found->second * unit.second);
  }
}

std::optional<LinearExpr>
// NOLINTNEXTLINE(performance-unnecessary-value-param): the rows are rewritten.
constraints::findGap(SmallVector<LinearExpr, 0> rows) {
  // Each pass but the last uses up a row.
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (LinearExpr &row : rows) {
      if (row.isConstant())
        continue;
      Integer factor = row.getCommonFactor();
      LinearExpr reduced =
          row.map([&](const Integer &value) { return ceilDiv(value, factor); });
      if (row.getConstant() % factor != 0)
        return reduced;
      const auto *unit =
          llvm::find_if(reduced.getSummands(), [](const auto &summand) {
            return abs(summand.second) == 1;
          });
      if (unit != reduced.getSummands().end()) {
        eliminate(rows, reduced, *unit);
        hasChanged = true;
      }
    }
  }
  return std::nullopt;
}
