//===- Plan.h - The rewrites of --eliminate-constraints ---------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_CONSTRAINTS_PLAN_H
#define PARE_LIB_TRANSFORMS_CONSTRAINTS_PLAN_H

#include "Decider.h"
#include "FlaggedChains.h"

namespace mlir::pare {

/// All is decided before anything changes, since the analysis reads the IR.
struct Plan {
  /// Builds a value for each result of an op, from its operands as they are by
  /// then.
  using Replacement = std::function<SmallVector<Value>(OpBuilder &)>;

  struct Flag {
    Operation *op;
    bool isSigned;
  };

  void findVantagePoints(Block &block);
  /// Plans to fold the uses of conditions by `op`, apart from `except`.
  void foldUses(Decider &decider, Operation *op, OpOperand *except);
  /// Plans to replace `op` with something simpler.
  void simplify(Decider &decider, Operation *op);
  /// Plans to give `op` the no-wrap flags that it lacks.
  void addFlags(Decider &decider, FlaggedChains &chains, Operation *op);
  void apply(MLIRContext *context) const;

  /// For some ops, a later one that is sure to follow and knows more.
  DenseMap<Operation *, Operation *> vantagePoints;
  SmallVector<std::pair<OpOperand *, bool>> foldedUses;
  /// Asserted conditions, with those of their conjuncts that are still needed.
  SmallVector<std::pair<OpOperand *, SmallVector<Value>>> reducedChecks;
  SmallVector<std::pair<Operation *, Replacement>> replacedOps;
  SmallVector<Flag> flags;
};

/// Makes a constant or a splat, in the llvm dialect if `neighbor` is in it.
Value createConstant(OpBuilder &builder, Operation *neighbor, Type type,
                     int64_t value);
void setNoWrap(Operation *op, bool isSigned);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_CONSTRAINTS_PLAN_H
