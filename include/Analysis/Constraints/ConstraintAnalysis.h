//===- ConstraintAnalysis.h - What is known about integers ------*- C++ -*-===//

#ifndef PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H
#define PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H

#include "mlir/IR/Operation.h"

#include <memory>

namespace mlir::pare {

/// Decides conditions from the branches, checks and loops that lead to an op.
/// Integers wrap unless a flag says otherwise, and `index` has 64 bits.
class ConstraintAnalysis {
public:
  enum class Verdict : uint8_t { Proved, Unproved, OverBudget };

  /// Analyzes the regions of `root`, apart from graph regions, unreachable
  /// blocks and ops that are isolated from above. Nothing is proved in those.
  explicit ConstraintAnalysis(Operation *root);
  ~ConstraintAnalysis();

  /// Tries to prove that the `i1` `condition` equals `expected` whenever
  /// control reaches `point`, which it dominates. The IR must be unchanged.
  Verdict prove(Value condition, bool expected, Operation *point);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace mlir::pare

#endif // PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H
