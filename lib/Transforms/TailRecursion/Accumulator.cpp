//===- Accumulator.cpp - The work that waits for a result -----------------===//

#include "Accumulator.h"

#include "Offset.h"

#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pare::recursion;

static bool distributes(Combiner inner, Combiner outer) {
  using enum Combiner;
  constexpr std::pair<Combiner, Combiner> laws[] = {{Mul, Add},   {MulF, AddF},
                                                    {And, Xor},   {And, Or},
                                                    {MinS, MaxS}, {MinU, MaxU}};
  return llvm::is_contained(laws, std::pair(inner, outer));
}

LogicalResult Accumulator::admit(const Step &step) {
  if (!step.combiner) {
    isReplaced = true;
    return success();
  }
  mayContract &= step.mayContract;
  if (!outer)
    outer = step.combiner;
  else if (!inner && distributes(*step.combiner, *outer))
    inner = step.combiner;
  else if (!inner && distributes(*outer, *step.combiner))
    inner = std::exchange(outer, step.combiner);
  return success(step.combiner == inner || step.combiner == outer);
}

SmallVector<Value> Accumulator::State::pack() const {
  SmallVector<Value> values = {scale, total, isDecided, decided};
  llvm::erase(values, Value());
  return values;
}

Accumulator::State Accumulator::unpack(ValueRange values) const {
  auto next = values.begin();
  auto takeIf = [&](bool isCarried) { return isCarried ? *next++ : Value(); };
  return {takeIf(inner.has_value()), takeIf(outer.has_value()),
          takeIf(isReplaced), takeIf(isReplaced)};
}

SmallVector<Value> Accumulator::createInitialState(Speller &speller) const {
  Combining combining(speller, mayContract);
  State state;
  if (inner)
    state.scale = combining.identity(*inner, type);
  if (constructs())
    state.total = rc::ContextEmptyOp::create(
        speller, speller.getType<rc::ContextType>(type));
  else if (outer)
    state.total = combining.identity(*outer, type);
  if (isReplaced) {
    state.isDecided = speller.constant(speller.getBoolAttr(false));
    state.decided = speller.poison(type);
  }
  return state.pack();
}

void Accumulator::compose(Speller &speller, State &state,
                          const Step &step) const {
  if (!step.combiner) {
    if (!isReplaced)
      return;
    state.decided = apply(speller, state, step.term);
    Value yes = speller.constant(speller.getBoolAttr(true));
    // What is decided further out must not depend on a condition's poison.
    auto choose = [&](Value replaces) {
      return speller.select(state.isDecided, yes, replaces);
    };
    if (!step.condition)
      state.isDecided = yes;
    else if (step.replacesIf)
      state.isDecided = choose(step.condition);
    else
      state.isDecided =
          choose(Combining(speller, false)
                     .combine(Combiner::Xor, step.condition, yes));
    return;
  }

  if (constructs()) {
    state.total = rc::ContextExtendOp::create(
        speller, state.total, step.term,
        step.term.getDefiningOp<rc::NewOp>().getConstructorAttr(), step.hole);
    return;
  }
  Combining combining(speller, mayContract);
  Value operand = combining.operand(step, type);
  if (step.combiner == inner) {
    state.scale = combining.combine(*inner, state.scale, operand);
  } else if (shifts()) {
    // Shifting any further would change nothing.
    state.total = combining.combine(
        Combiner::MinU, combining.combine(Combiner::Add, state.total, operand),
        speller.number(type, getIntegerWidth(getElementTypeOrSelf(type))));
  } else {
    if (inner)
      operand = combining.combine(*inner, operand, state.scale);
    state.total = step.form == Step::Form::Negated
                      ? combining.subtract(state.total, operand)
                      : combining.combine(*step.combiner, state.total, operand);
  }
}

SmallVector<Value> Accumulator::compose(Speller &speller, ValueRange values,
                                        ArrayRef<Step> steps) const {
  State state = unpack(values);
  for (const Step &step : llvm::reverse(steps)) {
    speller.setLoc(step.loc);
    compose(speller, state, step);
  }
  return state.pack();
}

Value Accumulator::apply(Speller &speller, const State &state,
                         Value result) const {
  if (constructs())
    return rc::ContextFillOp::create(speller, state.total, result);
  Combining combining(speller, mayContract);
  if (inner)
    result = combining.combine(*inner, result, state.scale);
  if (outer && !shifts()) {
    result = combining.combine(*outer, state.total, result);
  } else if (outer && getIntegerWidth(getElementTypeOrSelf(type)) > 1) {
    // One shift by the whole width would be poison.
    Value half =
        combining.combine(Combiner::ShrU, state.total, speller.number(type, 1));
    result = combining.combine(*outer, combining.combine(*outer, result, half),
                               combining.subtract(state.total, half));
  }
  return isReplaced ? speller.select(state.isDecided, state.decided, result)
                    : result;
}

Value Accumulator::apply(Speller &speller, ValueRange state,
                         Value result) const {
  return apply(speller, unpack(state), result);
}
