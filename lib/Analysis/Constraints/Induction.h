//===- Induction.h - Proving guesses about block arguments ------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_INDUCTION_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_INDUCTION_H

#include "Encoder.h"
#include "Facts.h"

namespace mlir::pare::constraints {

/// One way into a block: a branch, an entry to a region, or a call.
struct Edge {
  Facts::Point point;
  Formula isTaken;
  /// For each argument, its term or its sizes, or nothing if it is unknown.
  SmallVector<Shape, 0> passed;
};

/// The guesses about the arguments of one block. Each is assumed in the block
/// and must hold on every edge into it, or `Facts` drops it.
class Induction {
public:
  /// `counter` is an argument that cannot overflow, or null.
  Induction(Theory &theory, Encoder &encoder, Facts &facts, Block *block,
            Value counter = {})
      : theory(theory), encoder(encoder), facts(facts), block(block),
        counter(counter) {}

  /// The edge that passes `values`, of which any may be null.
  Edge getEdge(ValueRange values, Facts::Point point,
               Formula isTaken = Formula::constant(true));

  /// Assumes from here on those of `candidates` that hold on all of `entries`.
  /// A disjunction is left out if its first alternative is assumed already.
  void guess(ArrayRef<Invariant> candidates, ArrayRef<Edge> entries);
  /// Obliges the guesses to hold on an entry that the walk came to later.
  void addEntry(const Edge &edge) { oblige(edge, /*isBackEdge=*/false); }
  void addBackEdge(const Edge &edge) { oblige(edge, /*isBackEdge=*/true); }
  /// Assumes the guesses of what `edge` passes, the arguments' last values.
  void assumeAtExit(const Edge &edge);
  /// Takes `argument` for `initial`, which the loop only passes round.
  void keep(BlockArgument argument, Value initial);

  /// Keeps the flags of `value` from being trusted, since it starts a loop.
  void addInitial(Value value) { initials.insert(value); }

private:
  /// What stands for an argument, or for one of its sizes. If it is null,
  /// each stands for itself.
  using Substitution = function_ref<Term(const Quantity &)>;

  bool isArgument(Value value) const;
  SmallVector<Quantity> getArguments(const Invariant &invariant) const;
  Term getTerm(const Quantity &quantity);
  LinearExpr getSum(const Relation &relation, Substitution substitute,
                    function_ref<bool(const Term &)> ignoresWrap = nullptr);
  Formula getCorollary(const Invariant &invariant);
  Formula instantiate(const Relation &relation, Substitution substitute);
  Formula instantiate(const Invariant &invariant, Substitution substitute);
  Formula getGoal(const Invariant &invariant, const Edge &edge,
                  bool isBackEdge);
  void oblige(const Edge &edge, bool isBackEdge);

  Theory &theory;
  Encoder &encoder;
  Facts &facts;
  Block *block;
  Value counter;
  SmallVector<Facts::Guess> guesses;
  llvm::SmallDenseSet<Value> initials;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_INDUCTION_H
