//===- Simplex.h - Rational solutions of inequalities -----------*- C++ -*-===//
//
// The simplex with bounds of Dutertre and de Moura. Unlike MLIR's, it needs no
// row for the range of a variable, says which inequalities conflict, and keeps
// the numbers of 64-bit problems within machine words.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_SIMPLEX_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_SIMPLEX_H

#include "LinearExpr.h"

#include "llvm/ADT/DenseMap.h"

#include <optional>

namespace mlir::pare::constraints {

/// A number with a positive denominator.
struct Fraction {
  Integer numerator = 0, denominator = 1;
};

class Simplex {
public:
  /// What the caller knows an inequality by.
  using Reason = unsigned;

  /// All variables come before the first inequality, and earlier ones are moved
  /// first. `unit` is the coefficient that the variable usually has, which the
  /// tableau divides out.
  void addVariable(Variable variable, const Interval &range,
                   const Integer &unit);
  bool contains(Variable variable) const { return indices.contains(variable); }

  /// Demands that `row` is not negative.
  void add(const LinearExpr &row, Reason reason);
  /// Moves to a solution, if there is one.
  bool solve();
  /// Once `solve` has failed, inequalities that have no solution together.
  ArrayRef<Reason> getConflict() const { return *conflict; }

  /// These need a solution.
  Fraction evaluate(const LinearExpr &expr) const;
  bool isInteger(Variable variable) const;
  /// The greatest value of `expr`, rounded down.
  Integer maximize(const LinearExpr &expr);

  /// `rollBack` drops the inequalities since a `mark` without conflict.
  size_t mark() const { return trail.size(); }
  void rollBack(size_t mark);

private:
  struct Bound {
    Integer value;
    /// The range of a variable needs none.
    std::optional<Reason> reason = std::nullopt;
  };

  /// A variable times its unit, or the sum in an inequality.
  struct Unknown {
    /// The lower bound and the upper one.
    std::array<std::optional<Bound>, 2> bounds;
    Integer unit = 1;
    /// In a column it is an integer within the bounds. In a row it is over the
    /// row's denominator.
    Integer value = 0;
    bool isRow = false;
    unsigned position = 0;
  };

  /// `denominator * unknown` is the sum of the multiples of the columns.
  struct Row {
    unsigned unknown;
    Integer denominator;
    SmallVector<Integer, 0> multiples;
  };

  struct Change {
    unsigned unknown;
    bool isUpper;
    std::optional<Bound> old;
  };

  const Unknown &get(Variable variable) const {
    return unknowns[indices.at(variable)];
  }
  /// Gives a row to the summands of `expr`, times the `factor` that it sets.
  unsigned addRow(const LinearExpr &expr, Integer &factor);
  void addMultiple(Row &row, const Integer &factor, const Row &other);
  void tighten(unsigned unknown, bool isUpper, const Bound &bound);
  bool violates(unsigned unknown, bool isUpper) const;
  /// The column of the first unknown that can raise or lower `row`.
  std::optional<unsigned> findMover(const Row &row, bool upwards) const;
  void move(unsigned column, const Integer &value);
  /// Swaps the unknown of `row` into `column`, where it takes `value`.
  void pivot(Row &row, unsigned column, const Integer &value);

  llvm::SmallDenseMap<Variable, unsigned, 64> indices;
  SmallVector<Unknown, 96> unknowns;
  SmallVector<unsigned, 40> columns;
  SmallVector<Row, 48> rows;
  SmallVector<Change, 64> trail;
  std::optional<SmallVector<Reason>> conflict;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_SIMPLEX_H
