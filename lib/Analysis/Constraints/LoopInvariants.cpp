//===- LoopInvariants.cpp - Guesses about loop-carried values -------------===//
//
// A loop may carry poison that it never uses, and the guesses must then not
// constrain anything else: some value has to satisfy them all. The wrapped
// initial value does, so it is what guesses are made from. It does not satisfy
// those that follow a counter, so a loop that has one wraps the next value too.
//
//===----------------------------------------------------------------------===//

#include "LoopInvariants.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;
using enum arith::CmpIPredicate;

static constexpr unsigned kMaxBounds = 2;
static constexpr unsigned kMaxUsersScanned = 32;
static constexpr unsigned kMaxInvariantDepth = 3;

LoopInvariants::LoopInvariants(Theory &theory, Encoder &encoder, Facts &facts,
                               DominanceInfo &dominance, Operation *entry)
    : theory(theory), encoder(encoder), facts(facts), dominance(dominance),
      entry(entry), entryPoint(facts.here()) {}

Term LoopInvariants::getTerm(Value value, std::optional<unsigned> dimension) {
  return dimension ? encoder.getShape(value)[*dimension]
                   : encoder.getTerm(value);
}

void LoopInvariants::add(const Carried &carried,
                         std::optional<unsigned> dimension, Property property,
                         bool usesCounter) {
  Formula initially =
      property(getTerm(carried.initial, dimension).wrapped(), 0);
  Formula always = property(getTerm(carried.argument, dimension),
                            counter ? counter->distance : 0);
  if (initially.is(false) || always.is(true) ||
      !guessed.insert(always.id).second)
    return;
  Facts::Guess guess = facts.makeGuess();
  facts.oblige(guess, {entryPoint, initially});
  facts.assume(always, guess);
  invariants.push_back({guess, carried.argument.getArgNumber(), dimension,
                        std::move(property), usesCounter});
}

void LoopInvariants::compareWith(const Carried &carried,
                                 arith::CmpIPredicate predicate,
                                 const Term &bound) {
  add(carried, std::nullopt,
      [&bits = encoder.getBits(), predicate,
       bound = bound.wrapped()](const Term &term, const LinearExpr &) {
        return bits.compare(predicate, term, bound);
      });
}

/// Whether `value` is the same in every iteration. If the loop computes it, it
/// is encoded now, ahead of the walk.
bool LoopInvariants::encodeIfInvariant(Value value, unsigned depth) {
  if (dominance.properlyDominates(value, entry) ||
      dominance.properlyDominates(encoder.getLeader(value), entry))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || depth == kMaxInvariantDepth || !Encoder::isDeterministic(op) ||
      !llvm::all_of(op->getOperands(), [&](Value operand) {
        return encodeIfInvariant(operand, depth + 1);
      }))
    return false;
  encoder.encode(op);
  return true;
}

void LoopInvariants::guessBounds(const Carried &carried) {
  SmallVector<Value> compared = {carried.argument};
  llvm::append_range(compared, carried.next);
  llvm::erase(compared, Value());
  unsigned numBounds = 0;
  for (Value value : compared) {
    for (auto [count, use] : llvm::enumerate(value.getUses())) {
      if (count == kMaxUsersScanned || numBounds == kMaxBounds)
        break;
      Operation *user = use.getOwner();
      if (!isa<arith::CmpIOp, index::CmpOp>(user) ||
          llvm::all_of(user->getUsers(), llvm::IsaPred<cf::AssertOp>))
        continue;
      Value bound = user->getOperand(1 - use.getOperandNumber());
      if (!encodeIfInvariant(bound))
        continue;
      ++numBounds;
      for (auto predicate : {slt, sle, sgt, sge, ult, ule, ugt, uge})
        compareWith(carried, predicate, encoder.getTerm(bound));
    }
  }
}

void LoopInvariants::guessPace(const Carried &carried, const Counter &pace) {
  BitVectors &bits = encoder.getBits();
  LinearExpr start =
      bits.read(encoder.getTerm(carried.initial).wrapped(), true);
  // It rises, or falls, by at most, or at least, one in each iteration.
  for (const Integer &step : {pace.step, -pace.step})
    for (bool isAtMost : {true, false})
      add(
          carried, std::nullopt,
          [=, &bits, &theory = theory](const Term &term,
                                       const LinearExpr &distance) {
            LinearExpr moved = (bits.read(term, true) - start) * step;
            return isAtMost ? theory.le(moved, distance)
                            : theory.le(distance, moved);
          },
          /*usesCounter=*/true);
}

void LoopInvariants::guessShape(const Carried &carried) {
  BitVectors &bits = encoder.getBits();
  for (auto [dimension, size] :
       llvm::enumerate(encoder.getShape(carried.initial)))
    add(carried, dimension,
        [&bits, &theory = theory, initial = bits.read(size.wrapped(), true)](
            const Term &term, const LinearExpr &) {
          Formula isSame = theory.eq(bits.read(term, true), initial);
          return theory.both(isSame, theory.le(0, initial));
        });
}

void LoopInvariants::guessInteger(const Carried &carried) {
  Term initial = encoder.getTerm(carried.initial);
  for (auto predicate : {sle, sge})
    compareWith(carried, predicate, initial);
  if (counter)
    return guessPace(carried, *counter);
  for (auto predicate : {ule, uge})
    compareWith(carried, predicate, initial);
  guessBounds(carried);
}

void LoopInvariants::guess(ArrayRef<Carried> values) {
  // These come first, since they may be the bounds of the others.
  for (const Carried &carried : values)
    if (carried.isUnchanged())
      encoder.alias(carried.argument, carried.initial);
  for (const Carried &carried : values) {
    if (carried.isUnchanged())
      continue;
    if (Encoder::getWidth(carried.argument.getType()) > 1)
      guessInteger(carried);
    else
      guessShape(carried);
  }
}

void LoopInvariants::addBackEdge(ArrayRef<Value> next, Facts::Point point,
                                 Formula isTaken) {
  for (const Invariant &invariant : invariants) {
    Formula goal = Formula::constant(false);
    if (Value value = next[invariant.argumentNumber]) {
      Term term = getTerm(value, invariant.dimension);
      goal = counter ? invariant.property(term.wrapped(),
                                          counter->distance + counter->step)
                     : invariant.property(term, 0);
    }
    facts.oblige(invariant.guess, {point, goal, isTaken});
  }
}

void LoopInvariants::assumeAtExit(BlockArgument argument, Value result) {
  for (const Invariant &invariant : invariants)
    if (invariant.argumentNumber == argument.getArgNumber() &&
        !invariant.usesCounter)
      facts.assume(invariant.property(getTerm(result, invariant.dimension), 0),
                   invariant.guess);
}
