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

#include "mlir/IR/Operation.h"
#include "llvm/ADT/BitVector.h"

#include <deque>

namespace mlir::pare::rc {

/// A set of reference types, a bit for each. Types may share a bit.
using TypeSet = uint64_t;

/// What an op may do to objects, whether or not they are its operands.
struct CountEffects {
  static CountEffects unknown() { return {true, ~TypeSet(0)}; }

  bool operator==(const CountEffects &) const = default;
  CountEffects &operator|=(CountEffects other) {
    releases |= other.releases;
    tested |= other.tested;
    return *this;
  }

  /// It may lower a count.
  bool releases = false;
  /// It may test objects of these types for uniqueness.
  TypeSet tested = 0;
};

/// `to` is `from` or a view of it. A null `from` stands for an unknown source.
struct Flow {
  Value from;
  Value to;
};

/// How an op can be put on an edge.
enum class EdgeSite : uint8_t {
  None,
  AtTarget,
  BeforeTerminator,
  NewBlock,
  NewElse,
  /// Before or after a counted loop, under the test that it runs.
  LoopEntry,
  LoopExit,
};

/// Where control enters a block, or goes on after an op with regions.
using Position = llvm::PointerUnion<Block *, Operation *>;

struct Node {
  enum class Kind : uint8_t {
    Other,
    Retain,
    /// A release that may be removed.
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
  Position target;
};

/// Whether `op` has run its regions by the time it ends, unlike a spawned task.
bool isSynchronous(Operation *op);

class FlowGraph {
public:
  /// Fills in the nodes for one kind of reference.
  class Describer {
  public:
    virtual ~Describer() = default;
    virtual bool isTracked(Value value) = 0;
    /// Whether a value keeps its meaning along a flow. If not, it escapes.
    virtual bool carries(Flow flow) = 0;
    /// Returns the arguments of `body` that have an unknown source.
    virtual SmallVector<Value> describeEntry(Node &entry, Block &body) = 0;
    /// Gets the tracked operands in `used`. Says whether the op needs a node.
    virtual bool describeOp(Node &node) = 0;
    virtual void describeReturn(Node &exit) = 0;
  };

  FlowGraph(Region &region, Describer &&describer);

  /// Whether the regions of `op` are part of the graph around it. Any other op
  /// is a single node, and its regions have graphs of their own.
  static bool entersRegionsOf(Operation *op);

  Region &getRegion() const { return region; }
  /// All nodes in reverse post-order, from the entry.
  ArrayRef<Node *> getNodes() const { return order; }
  unsigned size() const { return order.size(); }
  const Node &operator[](unsigned node) const { return *order[node]; }

  // Analyses that cross the graph once for each object go by indices, which
  // stay in the cache where nodes do not.
  ArrayRef<unsigned> getPredecessors(unsigned node) const {
    return getList(2 * node);
  }
  ArrayRef<unsigned> getSuccessors(unsigned node) const {
    return getList(2 * node + 1);
  }
  bool isBackEdge(unsigned node) const {
    ArrayRef<unsigned> successors = getSuccessors(node);
    return successors.size() == 1 && successors.front() < node;
  }

  /// The goals, and the nodes from which a path leads to one.
  llvm::BitVector findReaching(function_ref<bool(const Node &)> isGoal) const;

  /// Maps each value that flows define to the first value that is sure to be
  /// the same. Its definition dominates that of the others.
  DenseMap<Value, Value> findRoots() const;

private:
  class Builder;

  ArrayRef<unsigned> getList(unsigned list) const {
    return {lists.data() + listStarts[list],
            lists.data() + listStarts[list + 1]};
  }

  Region &region;
  std::deque<Node> nodes;
  SmallVector<Node *, 0> order;
  std::vector<unsigned> lists, listStarts;
};

/// A set of indices that hands out the lowest first.
class NodeQueue {
public:
  explicit NodeQueue(unsigned limit) : isQueued(limit), lowest(limit) {}

  bool empty() const { return count == 0; }

  void push(unsigned node) {
    count += !isQueued.test(node);
    isQueued.set(node);
    lowest = std::min(lowest, node);
  }

  unsigned pop() {
    unsigned node = isQueued.test(lowest) ? lowest : isQueued.find_next(lowest);
    isQueued.reset(node);
    lowest = --count == 0 ? isQueued.size() : node + 1;
    return node;
  }

private:
  llvm::BitVector isQueued;
  unsigned lowest;
  unsigned count = 0;
};

/// The steps that the analysis of `graph` may take, over all of its objects.
inline size_t getBudget(const FlowGraph &graph) {
  return std::max(size_t(1) << 20, size_t(256) * graph.size());
}

inline bool hasOwnGraphs(Operation *op) {
  return op->getNumRegions() != 0 && !FlowGraph::entersRegionsOf(op);
}

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FLOWGRAPH_H
