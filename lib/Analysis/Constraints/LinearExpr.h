//===- LinearExpr.h - Linear expressions over big integers ------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_LINEAREXPR_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_LINEAREXPR_H

#include "Integer.h"

#include "llvm/ADT/SmallVector.h"

namespace mlir::pare::constraints {

using Variable = unsigned;

/// A non-empty range, with both ends included.
struct Interval {
  Integer low, high;

  static Interval ofType(unsigned width, bool isSigned);
  bool contains(const Interval &other) const {
    return low <= other.low && other.high <= high;
  }
  /// The point of this range that is nearest to `value`.
  Integer clamp(const Integer &value) const {
    return std::clamp(value, low, high);
  }
};

/// A constant plus a sum of multiples of variables.
class LinearExpr {
public:
  using Summand = std::pair<Variable, Integer>;

  LinearExpr(int64_t constant = 0) : constant(constant) {}
  LinearExpr(Integer constant) : constant(std::move(constant)) {}
  static LinearExpr of(Variable variable);

  /// Ordered by variable, and without zero coefficients.
  ArrayRef<Summand> getSummands() const { return summands; }
  const Integer &getConstant() const { return constant; }
  bool isConstant() const { return summands.empty(); }

  /// The greatest common divisor of the coefficients, or 0 if there are none.
  Integer getCommonFactor() const;
  /// Applies `function` to the constant and to each coefficient.
  LinearExpr map(function_ref<Integer(const Integer &)> function) const;

  friend LinearExpr operator+(const LinearExpr &lhs, const LinearExpr &rhs);
  friend LinearExpr operator-(const LinearExpr &lhs, const LinearExpr &rhs) {
    return lhs + -rhs;
  }
  LinearExpr operator-() const { return *this * Integer(-1); }
  LinearExpr operator*(const Integer &factor) const;

  bool operator==(const LinearExpr &other) const = default;
  /// An arbitrary order, for use as a key.
  bool operator<(const LinearExpr &other) const;

private:
  SmallVector<Summand, 2> summands;
  Integer constant;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_LINEAREXPR_H
