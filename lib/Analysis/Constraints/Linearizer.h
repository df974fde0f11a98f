//===- Linearizer.h - Values as sums of a block's arguments -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_LINEARIZER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_LINEARIZER_H

#include "Encoder.h"

#include "mlir/IR/Dominance.h"
#include "pare/Analysis/Constraints/Invariant.h"

namespace mlir::pare::constraints {

/// Looks ahead of the walk, and writes values as sums of leaves: the arguments
/// of one block, and what is the same on all its back edges. It ignores
/// wrapping and picks one arm of a choice, so its sums are good only as
/// guesses.
class Linearizer {
public:
  /// `encoder` is that of the walk, which has just come to `block`.
  Linearizer(Encoder &encoder, DominanceInfo &dominance, Block *block);

  /// Whether `value` is an argument of the block, or dominates it.
  bool isBoundary(Value value) const;
  bool isArgument(Variable leaf) const;
  /// Reads `initial` for `argument` from now on.
  void replace(BlockArgument argument, Value initial);

  std::optional<LinearExpr> getSum(Value value);
  /// The sizes of a boundary value.
  SmallVector<LinearExpr> getSizes(Value value);
  /// Whether the sum of `value` rests on a choice of one arm.
  bool isApproximate(Value value) const { return approximate.contains(value); }
  /// Whether a flag says that `value` does not wrap.
  bool isFlagged(Value value, bool isSigned);

  const Quantity &getLeaf(Variable leaf) const { return leaves.at(leaf); }
  /// The relation that `sum` is not negative, or is a multiple of `modulus`.
  Relation getRelation(const LinearExpr &sum, bool isSigned,
                       const Integer &modulus = Integer(0)) const;

private:
  bool encodeIfInvariant(Value value, unsigned depth);
  void addLeaf(Value value);
  void visit(Value value, unsigned depth);
  std::optional<LinearExpr> getVisitedSum(Value value);

  Encoder &encoder;
  DominanceInfo &dominance;
  Block *block;
  /// Whatever these learn is thrown away.
  Theory scratchTheory;
  Encoder scratch;
  DenseMap<Variable, Quantity> leaves;
  llvm::DenseSet<Value> visited, approximate;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_LINEARIZER_H
