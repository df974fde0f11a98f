//===- Theory.h - Variables and formulas of integer arithmetic --*- C++ -*-===//
//
// The language of the solver, which knows nothing of the IR. A variable stands
// for a mathematical integer. It has a range, and may have a definition in
// terms of older variables. Every definition must be satisfiable whatever those
// are: it then says nothing about them, and is true at every point of the
// program. A product is the one variable that has inputs and no definition.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_THEORY_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_THEORY_H

#include "LinearExpr.h"

#include "llvm/ADT/DenseMap.h"

#include <deque>
#include <map>
#include <set>

namespace mlir::pare::constraints {

/// A handle to a formula of a `Theory`. Equal formulas have equal handles.
struct Formula {
  /// Twice the number of a node, plus one if it is negated.
  unsigned id = 0;

  static Formula constant(bool value) { return {value ? 0U : 1U}; }
  bool is(bool value) const { return *this == constant(value); }
  bool isNegated() const { return id & 1; }
  Formula operator!() const { return {id ^ 1}; }
  bool operator==(const Formula &other) const = default;
};

class Theory {
public:
  /// Larger formulas are used only through their conjuncts.
  static constexpr unsigned kMaxFormulaSize = 64;

  struct VariableInfo {
    Interval range;
    Formula definition;
    /// The other variables of the definition.
    SmallVector<Variable> inputs;
    /// Whether it counts the turns of a wrap-around.
    bool countsTurns = false;
    /// What it is a quotient by.
    Integer divisor = 1;
    /// What it is the product of, if anything.
    const std::array<LinearExpr, 2> *factors = nullptr;
  };

  /// A variable of which only the range is known.
  LinearExpr variable(const Interval &range);
  /// A variable that satisfies the formula which `define` makes of it.
  LinearExpr variable(const Interval &range,
                      function_ref<Formula(const LinearExpr &)> define);
  const VariableInfo &get(Variable variable) const {
    return variables[variable];
  }
  Interval rangeOf(const LinearExpr &expr) const;

  LinearExpr floorDiv(const LinearExpr &expr, const Integer &positiveDivisor);
  /// The one member of `range` that is congruent to `expr` modulo its length.
  LinearExpr wrapInto(const LinearExpr &expr, const Interval &range);
  LinearExpr min(const LinearExpr &lhs, const LinearExpr &rhs);
  LinearExpr max(const LinearExpr &lhs, const LinearExpr &rhs) {
    return -min(-lhs, -rhs);
  }
  LinearExpr select(Formula condition, const LinearExpr &ifTrue,
                    const LinearExpr &ifFalse);

  /// The exact product. The solver knows it through the lemmas of Products.h.
  LinearExpr product(const LinearExpr &lhs, const LinearExpr &rhs);
  /// Whether `expr` has been multiplied by a variable.
  bool isFactor(const LinearExpr &expr) const { return factors.contains(expr); }

  Formula le(const LinearExpr &lhs, const LinearExpr &rhs);
  Formula lt(const LinearExpr &lhs, const LinearExpr &rhs) {
    return le(lhs + 1, rhs);
  }
  Formula eq(const LinearExpr &lhs, const LinearExpr &rhs) {
    return between(rhs, lhs, rhs);
  }
  Formula between(const LinearExpr &low, const LinearExpr &value,
                  const LinearExpr &high);
  Formula both(Formula lhs, Formula rhs);
  Formula either(Formula lhs, Formula rhs) { return !both(!lhs, !rhs); }
  Formula implies(Formula lhs, Formula rhs) { return either(!lhs, rhs); }

  /// A formula is a constant, an inequality, a conjunction or a disjunction.
  bool isInequality(Formula formula) const { return node(formula).size == 1; }
  bool isConjunction(Formula formula) const;
  /// The expression that an inequality says is non-negative.
  const LinearExpr &getRow(Formula inequality) const {
    return node(inequality).rows[inequality.isNegated()];
  }
  /// The two sides of a conjunction or a disjunction.
  std::array<Formula, 2> getOperands(Formula formula) const;

  /// The number of inequalities in `formula`.
  unsigned getSize(Formula formula) const { return node(formula).size; }
  bool isTooLarge(Formula formula) const {
    return getSize(formula) > kMaxFormulaSize;
  }
  /// Formulas whose conjunction is `formula`. A very long one is split in part.
  SmallVector<Formula> getConjuncts(Formula formula) const;
  SmallVector<Variable> getVariables(Formula formula) const;

private:
  /// An inequality, with its row and that of its negation, or a conjunction.
  struct Node {
    std::array<LinearExpr, 2> rows;
    std::array<Formula, 2> operands;
    /// The number of inequalities, saturating.
    unsigned size;
  };

  const Node &node(Formula formula) const { return nodes[formula.id / 2]; }
  Formula add(Node node);

  std::deque<VariableInfo> variables;
  std::deque<Node> nodes = {Node{{}, {}, 0}};
  std::map<LinearExpr, Formula> inequalities;
  DenseMap<std::pair<unsigned, unsigned>, Formula> conjunctions;
  std::map<std::array<LinearExpr, 2>, LinearExpr> quotients;
  std::map<std::array<LinearExpr, 3>, LinearExpr> remainders;
  std::map<std::array<LinearExpr, 2>, LinearExpr> products;
  std::set<LinearExpr> factors;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_THEORY_H
