//===- Accumulator.h - The work that waits for a result ---------*- C++ -*-===//
//
// Each level of a recursion applies some steps to what the level below returns.
// A loop can do without those frames if all the steps so far compose to a
// function that a few values describe:
//
//   x -> isDecided ? decided : (x <inner> scale) <outer> total
//
// That is so if `inner` distributes over `outer`. Only the values that the
// steps need are carried.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H

#include "Steps.h"

namespace mlir::pare::recursion {

class Accumulator {
public:
  explicit Accumulator(Type type) : type(type) {}

  Type getType() const { return type; }
  /// How many values a loop carries for it.
  unsigned getSize() const {
    return (inner ? 1 : 0) + (outer ? 1 : 0) + (isReplaced ? 2 : 0);
  }

  /// Makes room for `step`, unless that does not compose with the others.
  LogicalResult admit(const Step &step);

  /// Whether its total is a context of constructors.
  bool constructs() const { return outer == Combiner::Construct; }

  bool onlyReplaces() const { return isReplaced && !outer; }
  /// Takes note that a result is only ever replaced by what it is anyway.
  void ignoreReplacements() { isReplaced = false; }

  /// The state for `x -> x`.
  SmallVector<Value> createInitialState(Speller &speller) const;
  /// The state for applying `steps` in order, and then `state`.
  SmallVector<Value> compose(Speller &speller, ValueRange state,
                             ArrayRef<Step> steps) const;
  Value apply(Speller &speller, ValueRange state, Value result) const;

private:
  struct State {
    Value scale, total, isDecided, decided;

    SmallVector<Value> pack() const;
  };

  State unpack(ValueRange values) const;
  bool shifts() const {
    return outer == Combiner::ShrS || outer == Combiner::ShrU;
  }
  void compose(Speller &speller, State &state, const Step &step) const;
  Value apply(Speller &speller, const State &state, Value result) const;

  Type type;
  std::optional<Combiner> inner, outer;
  bool isReplaced = false;
  bool mayContract = true;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_ACCUMULATOR_H
