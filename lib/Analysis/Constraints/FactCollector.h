//===- FactCollector.h - Facts from control flow and checks -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H

#include "LoopInvariants.h"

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

  /// Visits `region`, which runs only if `premise` holds.
  void visit(Region &region, Formula premise = Formula::constant(true));

private:
  void visit(Operation *op);
  void visitOps(Block &block);

  // Unstructured control flow.
  void visitDominatorTree(Region &region);
  std::optional<LoopInvariants> enterBlock(Block &block);
  Formula isTaken(BlockOperand &edge);

  // Structured control flow.
  void visitIf(Operation *op, Formula condition);
  void visitSwitch(scf::IndexSwitchOp op);
  void visitWhile(scf::WhileOp op);
  void visitCountedLoop(LoopLikeOpInterface loop);
  void visitParallel(affine::AffineParallelOp op);
  Formula isInSet(affine::AffineIfOp op);
  std::optional<LoopInvariants::Counter>
  assumeBounds(Value variable, ArrayRef<LinearExpr> lowerBounds,
               ArrayRef<LinearExpr> upperBounds, const LinearExpr &step,
               bool isSigned);
  std::optional<LoopInvariants::Counter> assumeBounds(LoopLikeOpInterface loop);

  Theory &theory;
  Encoder &encoder;
  BitVectors &bits;
  Facts &facts;
  Points &points;
  DominanceInfo dominance;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_FACTCOLLECTOR_H
