//===- Loop.h - Loops as ops and as cycles of blocks ------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_LOOP_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_LOOP_H

#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/IR/Dominance.h"

namespace mlir::pare::poly {

/// The dominators and natural loops of a region of several blocks.
struct FlowGraph {
  explicit FlowGraph(Region &region) : loops(dominance.getDomTree(&region)) {}

  Block *getDominator(Block *block) const {
    return dominance.getDomTree(block->getParent())
        .getNode(block)
        ->getIDom()
        ->getBlock();
  }

  DominanceInfo dominance;
  CFGLoopInfo loops;
};

/// A loop op, or a natural loop.
class Loop {
public:
  Loop(Operation *op) : op(op) {}
  Loop(CFGLoop *blocks, const FlowGraph &graph)
      : blocks(blocks), graph(&graph) {}

  /// Each of these is null for the other kind of loop.
  Operation *getOp() const { return op; }
  CFGLoop *getBlocks() const { return blocks; }
  const FlowGraph *getGraph() const { return graph; }

  /// The block with which each iteration starts.
  Block *getHeader() const;
  /// The op that stands for the loop in remarks and attributes.
  Operation *getAnchor() const;
  bool contains(Block *block) const;
  bool defines(Value value) const { return contains(value.getParentBlock()); }
  /// Visits the ops in the loop, definitions before their uses.
  WalkResult walk(function_ref<WalkResult(Operation *)> visit) const;

private:
  Operation *op = nullptr;
  CFGLoop *blocks = nullptr;
  const FlowGraph *graph = nullptr;
};

/// Whether `op` is an `scf.for` or an `affine.for`.
bool isCountedLoop(Operation *op);
/// Whether `op` is or holds a counted loop.
bool hasCountedLoop(Operation *op);
/// Whether `op` is a counted loop or an `scf.while`.
bool isLoop(Operation *op);

/// The one value that `argument` receives, if control has one way to it.
Value getOnlySource(BlockArgument argument);

/// An argument of a loop's header that enters it with one value.
struct Carried {
  BlockArgument argument;
  Value initial;
  /// What comes round each back edge, in the order of the header's uses.
  SmallVector<Value, 1> next;
  /// The constant that each iteration adds, if there is one.
  std::optional<int64_t> step;
};

SmallVector<Carried> findCarried(const Loop &loop);

/// If the `scf.while` that `header` heads does nothing there but test a flag
/// that it carries, that flag.
BlockArgument getCarriedFlag(Block *header);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_LOOP_H
