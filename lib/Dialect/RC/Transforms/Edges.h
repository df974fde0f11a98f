//===- Edges.h - Putting ops on edges of control flow -----------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_EDGES_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_EDGES_H

#include "FlowGraph.h"
#include "mlir/IR/Builders.h"

namespace mlir::pare::rc {

/// Whether an op that uses `value`, which dominates `edge`, can be put on it.
bool canHold(const Node &edge, Value value);

/// Whether an op on `edge` puts a loop behind the test that it runs. The graph
/// does not see that test, so only a change that cannot recur may ask for it.
inline bool needsGuard(const Node &edge) {
  return edge.site == EdgeSite::LoopEntry || edge.site == EdgeSite::LoopExit;
}

/// Puts a block on an edge of `op`, and returns the branch that ends it.
Operation *splitEdge(Operation *op, unsigned successor);

/// Makes room on the edges of one graph. No op may be erased meanwhile,
/// and one edge must be finished before the next is begun.
class EdgeWriter {
public:
  /// Returns a builder whose ops run exactly when control takes `edge`, after
  /// those that were put there before.
  OpBuilder at(const Node &edge);

  /// What stands for `value` now that loops are in branches.
  Value remap(Value value) const;

private:
  Operation *findAnchor(const Node &edge);
  Operation *guard(Operation *loop);

  /// For each edge, the op that new ones go in front of.
  DenseMap<const Node *, Operation *> anchors;
  DenseSet<Operation *> guarded;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_EDGES_H
