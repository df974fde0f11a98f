//===- Steps.h - What is done to the result of a call -----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_STEPS_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_STEPS_H

#include "Speller.h"

namespace mlir::pare::recursion {

/// An operation that is associative and commutative, or else a right shift or a
/// constructor.
enum class Combiner : uint8_t {
  Add,
  Mul,
  And,
  Or,
  Xor,
  MinS,
  MaxS,
  MinU,
  MaxU,
  ShrS,
  ShrU,
  AddF,
  MulF,
  MinimumF,
  MaximumF,
  MinNumF,
  MaxNumF,
  /// Puts x into the hole of the term.
  Construct
};

/// The function `x -> x <combiner> term`. Without a combiner, it is `x ->
/// term`.
struct Step {
  /// How the operand of the combiner comes from `term`.
  enum class Form : uint8_t { Plain, Negated, PowerOfTwo, MinusOne, Two };

  Location loc;
  std::optional<Combiner> combiner;
  Value term;
  Form form = Form::Plain;
  /// If present, the term replaces x only where this is `replacesIf`.
  Value condition = nullptr;
  bool replacesIf = true;
  bool mayContract = false;
  /// The field that is the hole, if the term is an `rc.new`.
  unsigned hole = 0;
};

/// An op seen as steps that start from one of its operands.
struct Steps {
  Value start;
  SmallVector<Step, 2> steps;
};

/// Matches an op that has one operand for which `varies` holds.
std::optional<Steps> matchSteps(Operation *op,
                                function_ref<bool(Value)> varies);

/// Whether `op` would be a step if its floats could be reassociated.
bool lacksReassociation(Operation *op);

/// Writes combiners. They get no flags that promise a range: the values that
/// meet in a loop are not those for which the program made its promises.
class Combining {
public:
  Combining(Speller &speller, bool mayContract)
      : speller(speller), mayContract(mayContract) {}

  Value identity(Combiner combiner, Type type);
  Value combine(Combiner combiner, Value lhs, Value rhs);
  Value subtract(Value lhs, Value rhs);
  /// The operand of `step`, which the caller has to negate if that is its form.
  Value operand(const Step &step, Type type);

private:
  Value create(StringRef arithName, StringRef llvmName, Value lhs, Value rhs);

  Speller &speller;
  bool mayContract;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_STEPS_H
