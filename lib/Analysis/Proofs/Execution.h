//===- Execution.h - The paths through one function -------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_PROOFS_EXECUTION_H
#define PARE_LIB_ANALYSIS_PROOFS_EXECUTION_H

#include "Semantics.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"

namespace mlir::pare::proofs {

/// The last of the conditions that a run meets on its way to some point. They
/// include that nothing so far was undefined.
struct Step {
  const Step *previous;
  Term condition;
  size_t depth;
};
using Path = const Step *;

/// Runs the regions of an op symbolically, each op once. The arguments of a
/// loop's header are unconstrained, and so stand for any iteration.
class Execution {
public:
  struct Edge {
    Path path;
    SmallVector<Symbolic> arguments;
  };

  /// The entry of a loop or of the function.
  struct Header {
    /// What is assumed on each entry. It starts out as nothing.
    Node *invariants;
    /// Values that are older than this are the same in every iteration.
    size_t birth;
    SmallVector<Edge> entries, backEdges;
  };

  Execution(Operation *root, unsigned narrowing);

  /// What is known when `op` starts.
  Path getPath(Operation *op) const { return paths.lookup_or(op, &start); }
  Header *getHeader(Block *block);
  Path extend(Path path, Term condition);
  /// Binds `targets` to what one of `edges` passes.
  Path join(ArrayRef<Edge> edges, ValueRange targets);
  Terms &getTerms() { return terms; }
  Semantics &getSemantics() { return semantics; }

private:
  struct Bounds {
    Scalar lower, upper, step;
    bool isSigned = true;
  };

  Path run(Operation *op, Path path);
  /// Returns the path to the end of the last op.
  Path run(Block &block, Path path);
  /// Returns the ways out of the region, with what each yields.
  SmallVector<Edge> run(Region &region, Path path);
  Path enter(Block &block, ArrayRef<Edge> entries, Path dominator);
  Path runBranch(Operation *op, Path path, ArrayRef<Term> conditions);
  Path runWhile(scf::WhileOp loop, Path path);
  Path runCounted(LoopLikeOpInterface loop, Path path, const Bounds &bounds);
  void runParallel(Operation *loop, Path path, ArrayRef<Bounds> bounds);

  Path openHeader(Block &block, Path path, ArrayRef<Edge> entries,
                  function_ref<bool(BlockArgument)> isUnchanged);
  Edge makeEdge(Path path, ValueRange arguments);
  Edge makeEdge(Path path, BlockOperand &successor);
  Term isTaken(BlockOperand &successor);
  SmallVector<Term> getCaseConditions(Value flag, ArrayRef<APInt> cases);
  Term isOnGrid(Scalar variable, const Bounds &bounds);

  Terms terms;
  Semantics semantics;
  DominanceInfo dominance;
  Step start;
  std::deque<Step> steps;
  DenseMap<Operation *, Path> paths;
  DenseMap<Block *, Header> headers;
};

} // namespace mlir::pare::proofs

#endif // PARE_LIB_ANALYSIS_PROOFS_EXECUTION_H
