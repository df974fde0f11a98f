//===- Solver.h - Refuting a small set of formulas --------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_SOLVER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_SOLVER_H

#include "Theory.h"

#include "pare/Analysis/Constraints/ConstraintAnalysis.h"

#include "llvm/ADT/DenseSet.h"

#include <variant>

namespace mlir::pare::constraints {

using Verdict = ConstraintAnalysis::Verdict;

/// Formulas over some variables, whose ranges hold too.
struct Problem {
  /// A formula, or the demand that a variable be an integer.
  using Demand = std::variant<Formula, Variable>;

  /// Most relevant first, which is the order of case splits. Each variable
  /// that the formulas mention is here once.
  SmallVector<Demand> demands;
};

/// The ids of some conjuncts of a problem's formulas.
using Core = llvm::SmallDenseSet<unsigned, 64>;

/// Tries to prove that no integers satisfy `problem`. If so, the conjuncts that
/// it adds to `core` suffice.
Verdict refute(const Theory &theory, const Problem &problem, Core &core);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_SOLVER_H
