//===- FactCollector.h - Facts from control flow and checks -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H

#include "Callers.h"
#include "Candidates.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare::constraints {

/// Walks ops in dominance order, encodes them, and records what control flow
/// and checks say about their values.
class FactCollector {
public:
  using Points = DenseMap<Operation *, Facts::Point>;

  /// `points` receives, for each visited op, the point just ahead of it.
  FactCollector(Theory &theory, Encoder &encoder, Facts &facts, Points &points)
      : theory(theory), encoder(encoder), bits(encoder.getBits()), facts(facts),
        points(points) {}

  /// Visits `root`, and the ops in it that are isolated from above.
  void visitProcedures(Operation *root);

private:
  struct BlockInfo {
    /// The condition of the only edge into it, back edges aside.
    Formula guard = Formula::constant(true);
    Facts::Point end = 0;
    Facts::Scope scope = 0;
  };

  /// Visits `region`, which runs only if `premise` holds. Returns what holds at
  /// its end.
  Facts::Scope visit(Region &region, Formula premise = Formula::constant(true));
  void visit(Operation *op);
  void visitOps(Block &block);
  Edge getEdge(Induction &induction, CallOpInterface call);
  SmallVector<Formula> makeChoices(size_t count);
  void bindChoice(Value value, ArrayRef<Formula> choices,
                  ArrayRef<Value> sources);

  // Unstructured control flow.
  void visitDominatorTree(Region &region);
  std::optional<Induction> enterBlock(Block &block);
  SmallVector<Formula> joinEntries(ArrayRef<BlockOperand *> entries);
  Formula getArmGuard(BlockOperand &edge);
  Formula isTaken(BlockOperand &edge);
  Edge getEdge(Induction &induction, BlockOperand &edge);

  // Structured control flow.
  void visitArms(Operation *op, ArrayRef<Formula> choices);
  void visitSwitch(scf::IndexSwitchOp op);
  void visitWhile(scf::WhileOp op);
  void visitCountedLoop(LoopLikeOpInterface op);
  void visitParallel(affine::AffineParallelOp op);
  Formula isInSet(affine::AffineIfOp op);

  /// The values of an induction variable that has a constant step.
  struct Counter {
    LinearExpr start, value, end;
    Integer step;
    bool isSigned;
  };
  std::optional<Counter> assumeBounds(Value variable,
                                      ArrayRef<LinearExpr> lowerBounds,
                                      ArrayRef<LinearExpr> upperBounds,
                                      const LinearExpr &step, bool isSigned);
  std::optional<Counter> assumeBounds(LoopLikeOpInterface loop);

  Theory &theory;
  Encoder &encoder;
  BitVectors &bits;
  Facts &facts;
  Points &points;
  DominanceInfo dominance;
  DenseMap<Block *, BlockInfo> blocks;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H
