//===- FlowGraph.h - Control flow, as references see it ---------*- C++ -*-===//
//
// One graph for a region and the structured control flow inside it, so that the
// analyses need not tell `cf` from `scf`. It has a node for each edge of
// control flow and for each op that matters to a count, and only reachable
// code.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FLOWGRAPH_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FLOWGRAPH_H

#include "CountEffects.h"

#include <deque>

namespace mlir::pare::rc {

bool isReference(Value value);

/// `to` is `from` or a view of it. A null `from` stands for an unknown source.
struct Flow {
  Value from;
  Value to;
};

/// How an op can be put on an edge.
enum class EdgeSite : uint8_t { None, BeforeTerminator, NewBlock, NewElse };

struct Node {
  enum class Kind : uint8_t {
    Other,
    Retain,
    /// A release that may be removed, so not a precise one.
    Release,
    Edge,
    /// Leaves the region.
    Exit,
  };

  Kind kind = Kind::Other;
  /// The op, or the one that an edge leaves. Null where control only passes.
  Operation *op = nullptr;
  /// The position in reverse post-order.
  unsigned index = 0;
  SmallVector<Node *, 2> predecessors;
  SmallVector<Node *, 2> successors;

  /// References and memrefs that must be alive throughout the op.
  SmallVector<Value, 2> used;
  /// References that the op takes over.
  SmallVector<Value, 2> consumed;
  /// Owned references that the op defines.
  SmallVector<Value, 1> created;
  /// Values that the op may do anything with, now or later.
  SmallVector<Value, 0> escaped;
  SmallVector<Flow, 1> flows;
  CountEffects effects;

  EdgeSite site = EdgeSite::None;
  /// Which successor of `op` an edge between blocks leads to.
  unsigned successorIndex = 0;
  /// No path from here leaves the region, or touches a reference or a memref.
  bool isDeadEnd = true;
};

class FlowGraph {
public:
  FlowGraph(Region &region, CountEffectAnalysis &effects);

  /// Whether the regions of `op` are part of the graph around it. Any other op
  /// is a single node, and its regions have graphs of their own.
  static bool entersRegionsOf(Operation *op);

  Region &getRegion() const { return region; }
  /// All nodes in reverse post-order, from the entry.
  ArrayRef<Node *> getNodes() const { return order; }
  ArrayRef<Value> getBorrowedParameters() const { return borrowed; }

private:
  class Builder;

  void sort();
  void findDeadEnds();

  Region &region;
  std::deque<Node> nodes;
  SmallVector<Node *, 0> order;
  SmallVector<Value> borrowed;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FLOWGRAPH_H
