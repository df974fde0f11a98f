//===- LoopInvariants.h - Guesses about loop-carried values -----*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_LOOPINVARIANTS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_LOOPINVARIANTS_H

#include "Encoder.h"
#include "Facts.h"

#include "mlir/IR/Dominance.h"

#include <functional>

namespace mlir::pare::constraints {

/// Guesses what stays true of the values that one loop carries: that they only
/// rise or fall, stay on one side of what they are compared with, keep pace
/// with the loop's counter, or keep their shape. Each guess must hold on entry
/// and survive every back edge, and `Facts::settleGuesses` drops those that do
/// not.
class LoopInvariants {
public:
  /// A counter that the loop steps by a constant, without wrapping.
  struct Counter {
    /// How far it has come from its start.
    LinearExpr distance;
    Integer step;
  };

  struct Carried {
    BlockArgument argument;
    Value initial;
    /// What comes round each back edge, or null where that is unknown.
    SmallVector<Value> next;

    bool isUnchanged() const {
      return llvm::all_of(next, [&](Value value) { return value == argument; });
    }
  };

  /// `entry` is the op that enters the loop, and the walk has just come to it.
  LoopInvariants(Theory &theory, Encoder &encoder, Facts &facts,
                 DominanceInfo &dominance, Operation *entry);

  void setCounter(std::optional<Counter> value) { counter = std::move(value); }

  /// Makes guesses about the loop's values, and assumes them from here on.
  void guess(ArrayRef<Carried> values);
  /// Obliges the guesses to hold of `next`, which has a value or null for each
  /// argument of the loop's header, if `isTaken` holds at `point`.
  void addBackEdge(ArrayRef<Value> next, Facts::Point point, Formula isTaken);
  /// Assumes of `result`, the last value of `argument`, what holds of both.
  void assumeAtExit(BlockArgument argument, Value result);

private:
  /// A property of a term, when the counter has come a given distance.
  using Property = std::function<Formula(const Term &, const LinearExpr &)>;

  struct Invariant {
    Facts::Guess guess;
    unsigned argumentNumber;
    /// The size that it is about, or nothing if it is about an integer.
    std::optional<unsigned> dimension;
    Property property;
    bool usesCounter;
  };

  void add(const Carried &carried, std::optional<unsigned> dimension,
           Property property, bool usesCounter = false);
  void compareWith(const Carried &carried, arith::CmpIPredicate predicate,
                   const Term &bound);
  void guessShape(const Carried &carried);
  void guessInteger(const Carried &carried);
  void guessBounds(const Carried &carried);
  void guessPace(const Carried &carried, const Counter &pace);
  bool encodeIfInvariant(Value value, unsigned depth = 0);
  Term getTerm(Value value, std::optional<unsigned> dimension);

  Theory &theory;
  Encoder &encoder;
  Facts &facts;
  DominanceInfo &dominance;
  Operation *entry;
  Facts::Point entryPoint;
  std::optional<Counter> counter;
  std::vector<Invariant> invariants;
  llvm::DenseSet<unsigned> guessed;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_LOOPINVARIANTS_H
