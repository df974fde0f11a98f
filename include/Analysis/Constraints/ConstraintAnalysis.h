//===- ConstraintAnalysis.h - What is known about integers ------*- C++ -*-===//

#ifndef PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H
#define PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H

#include "mlir/IR/Operation.h"
#include "pare/Analysis/Constraints/Claim.h"
#include "pare/Analysis/Constraints/Invariant.h"

#include <memory>

namespace mlir::pare {

/// Decides conditions from the branches, checks and loops that lead to an op.
/// Integers wrap unless a flag says otherwise, and `index` has 64 bits.
class ConstraintAnalysis {
public:
  enum class Verdict : uint8_t { Proved, Unproved, OverBudget };

  /// Analyzes all that is in `root`, apart from graph regions and unreachable
  /// blocks, where nothing is proved. A private function learns from its
  /// callers if its symbol table is in `root`.
  explicit ConstraintAnalysis(Operation *root);
  ~ConstraintAnalysis();

  /// Tries to prove that the `i1` `condition` equals `expected` whenever
  /// control reaches `point`, which it dominates. The IR must be unchanged.
  Verdict prove(Value condition, bool expected, Operation *point);
  /// The values of `claim` must dominate its point.
  Verdict prove(const Claim &claim);

  /// All that was proved by induction rather than read off the paths to an op.
  SmallVector<const Invariant *> getInvariants() const;
  /// Those invariants that proofs may have used since the last call, directly
  /// or through other invariants.
  SmallVector<const Invariant *> takeUsedInvariants();

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace mlir::pare

#endif // PARE_ANALYSIS_CONSTRAINTS_CONSTRAINTANALYSIS_H
