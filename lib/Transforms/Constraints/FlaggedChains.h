//===- FlaggedChains.h - Which arith ops may get a flag ---------*- C++ -*-===//
//
// Upstream's canonicalization turns `(x + a) + b` into `x + (a + b)` and keeps
// the flags that both ops have, even if `a + b` wraps. It does the like to
// differences and products. Folding can make constants of any operands and
// remove whatever lies between two ops, so the safe rule is that no flagged op
// feeds another of its family, by any route.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_CONSTRAINTS_FLAGGEDCHAINS_H
#define PARE_LIB_TRANSFORMS_CONSTRAINTS_FLAGGEDCHAINS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace mlir::pare {

class FlaggedChains {
public:
  explicit FlaggedChains(Operation *root);

  bool allowsFlag(Operation *op) const;
  void noteFlag(Operation *op);

private:
  /// A block stands for its arguments.
  using Node = PointerUnion<Operation *, Block *>;

  /// The kind that follows the two families.
  static constexpr unsigned kCalls = 2;

  /// The flow of values, forwards or backwards.
  struct Direction {
    DenseMap<Node, SmallVector<Node, 2>> edges;
    /// What the flagged ops of each family lead to, and what calls do.
    std::array<DenseSet<Node>, kCalls + 1> reached;
  };

  void spread(Operation *op, unsigned kind);
  bool mayFeedItsCopy(Operation *op) const;

  std::array<Direction, 2> directions;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_CONSTRAINTS_FLAGGEDCHAINS_H
