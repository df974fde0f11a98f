//===- Induction.cpp - Proving guesses about block arguments --------------===//
//
// An argument may be poison that is never used, and the guesses must then not
// constrain anything else: some value has to satisfy them all. So an entry must
// satisfy them with the wrapped bits that it passes. A back edge may trust
// `nsw` and `nuw`, since the initial value can stand in for one that overflows.
// It cannot in a guess that relates two arguments, which therefore also has to
// show that neither overflows.
//
//===----------------------------------------------------------------------===//

#include "Induction.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxGuesses = 64;

static const Shape &getPassed(const Edge &edge, const Quantity &argument) {
  return edge.passed[cast<BlockArgument>(argument.value).getArgNumber()];
}

static const Term &getPassedTerm(const Edge &edge, const Quantity &argument) {
  return getPassed(edge, argument)[argument.dimension.value_or(0)];
}

static const Relation *getCongruence(const Invariant &invariant) {
  const Relation &first = invariant.alternatives.front();
  return invariant.alternatives.size() == 1 && first.modulus != 0 ? &first
                                                                  : nullptr;
}

Edge Induction::getEdge(ValueRange values, Facts::Point point,
                        Formula isTaken) {
  Edge edge{point, isTaken, {}};
  for (Value value : values) {
    if (!value)
      edge.passed.emplace_back();
    else if (encoder.getWidth(value.getType()))
      edge.passed.push_back({encoder.getTerm(value)});
    else
      edge.passed.push_back(encoder.getShape(value));
  }
  return edge;
}

bool Induction::isArgument(Value value) const {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner() == block;
}

SmallVector<Quantity>
Induction::getArguments(const Invariant &invariant) const {
  SmallVector<Quantity> arguments;
  for (const Relation &relation : invariant.alternatives)
    for (const Quantity &quantity : llvm::make_first_range(relation.summands))
      if (isArgument(quantity.value) &&
          !llvm::is_contained(arguments, quantity))
        arguments.push_back(quantity);
  return arguments;
}

Term Induction::getTerm(const Quantity &quantity) {
  if (quantity.dimension)
    return encoder.getShape(quantity.value)[*quantity.dimension].wrapped();
  Term term = encoder.getTerm(quantity.value);
  return initials.contains(quantity.value) ? term.wrapped() : term;
}

LinearExpr Induction::getSum(const Relation &relation, Substitution substitute,
                             function_ref<bool(const Term &)> ignoresWrap) {
  LinearExpr sum = Integer(relation.constant);
  for (const auto &[quantity, coefficient] : relation.summands) {
    Term term = substitute && isArgument(quantity.value) ? substitute(quantity)
                                                         : getTerm(quantity);
    LinearExpr value = ignoresWrap && ignoresWrap(term)
                           ? term.residue
                           : encoder.getBits().read(term, quantity.isSigned);
    sum = sum + value * Integer(coefficient);
  }
  return sum;
}

Formula Induction::instantiate(const Relation &relation,
                               Substitution substitute) {
  Integer modulus(relation.modulus);
  if (modulus == 0)
    return theory.le(0, getSum(relation, substitute));
  LinearExpr sum = getSum(relation, substitute, [&](const Term &term) {
    return powerOfTwo(term.width) % modulus == 0;
  });
  // Reduced, the sum is the same expression before and after a step.
  sum = sum.map([&](const Integer &value) {
    Integer half = modulus / 2;
    return half - mod(half - value, modulus);
  });
  return theory.le(sum, theory.floorDiv(sum, modulus) * modulus);
}

Formula Induction::instantiate(const Invariant &invariant,
                               Substitution substitute) {
  Formula result = Formula::constant(false);
  for (const Relation &relation : invariant.alternatives)
    result = theory.either(result, instantiate(relation, substitute));
  return result;
}

Formula Induction::getGoal(const Invariant &invariant, const Edge &edge,
                           bool isBackEdge) {
  SmallVector<Quantity> arguments = getArguments(invariant);
  Formula goal = Formula::constant(true);
  for (const Quantity &argument : arguments) {
    if (getPassed(edge, argument).empty())
      return Formula::constant(false);
    const Term &term = getPassedTerm(edge, argument);
    // A view that was hoisted above its check may have a negative size.
    if (argument.dimension) {
      LinearExpr size = encoder.getBits().read(term.wrapped(), true);
      goal = theory.both(goal, theory.le(0, size));
    } else if (isBackEdge && arguments.size() > 1 &&
               argument.value != counter) {
      for (bool isSigned : {true, false})
        if (const auto &exact = isSigned ? term.asSigned : term.asUnsigned) {
          Interval type = Interval::ofType(term.width, isSigned);
          goal = theory.both(goal, theory.between(type.low, *exact, type.high));
        }
    }
  }
  auto asPassed = [&](const Quantity &argument) {
    const Term &term = getPassedTerm(edge, argument);
    return isBackEdge && !argument.dimension ? term : term.wrapped();
  };
  Formula holds = instantiate(invariant, asPassed);

  // A multiple stays one if it takes a whole step and does not wrap, which is
  // easier to show.
  if (const Relation *congruence = getCongruence(invariant);
      congruence && isBackEdge && holds != instantiate(invariant, nullptr)) {
    auto always = [](const Term &) { return true; };
    LinearExpr step = getSum(*congruence, asPassed, always) -
                      getSum(*congruence, nullptr, always);
    if (step.isConstant() &&
        step.getConstant() % Integer(congruence->modulus) == 0)
      holds = theory.eq(getSum(*congruence, asPassed),
                        getSum(*congruence, nullptr) + step);
  }
  return theory.both(goal, holds);
}

/// Spares the solver a search for the multiples that are nearest to zero.
Formula Induction::getCorollary(const Invariant &invariant) {
  const Relation *congruence = getCongruence(invariant);
  if (!congruence)
    return Formula::constant(true);
  LinearExpr sum = getSum(*congruence, nullptr);
  return !theory.between(1, sum, Integer(congruence->modulus) - 1);
}

void Induction::guess(ArrayRef<Invariant> candidates, ArrayRef<Edge> entries) {
  llvm::SmallDenseSet<unsigned, 32> tried, accepted;
  for (const Invariant &candidate : candidates) {
    if (guesses.size() == kMaxGuesses)
      break;
    if (accepted.contains(
            instantiate(candidate.alternatives.front(), nullptr).id))
      continue;
    Formula always = instantiate(candidate, nullptr);
    if (always.is(false))
      continue;
    always = theory.both(always, getCorollary(candidate));
    if (always.is(true) || !tried.insert(always.id).second)
      continue;
    // Most wrong guesses fail at once, and so never crowd another's proof.
    SmallVector<Facts::Claim> provisional;
    if (!llvm::all_of(entries, [&](const Edge &edge) {
          Facts::Claim claim{edge.point, getGoal(candidate, edge, false),
                             edge.isTaken};
          SmallVector<Facts::Guess> reliedOn;
          if (claim.goal.is(false) ||
              facts.prove(claim, reliedOn) != Verdict::Proved)
            return false;
          if (!reliedOn.empty())
            provisional.push_back(claim);
          return true;
        }))
      continue;
    Facts::Guess guess = guesses.emplace_back(facts.makeGuess(candidate));
    for (const Facts::Claim &claim : provisional)
      facts.oblige(guess, claim);
    accepted.insert(always.id);
    facts.assume(always, guess);
  }
}

void Induction::oblige(const Edge &edge, bool isBackEdge) {
  for (Facts::Guess guess : guesses) {
    Formula goal = getGoal(facts.getInvariant(guess), edge, isBackEdge);
    facts.oblige(guess, {edge.point, goal, edge.isTaken});
  }
}

void Induction::assumeAtExit(const Edge &edge) {
  for (Facts::Guess guess : guesses) {
    const Invariant &invariant = facts.getInvariant(guess);
    if (llvm::any_of(getArguments(invariant), [&](const Quantity &argument) {
          return getPassed(edge, argument).empty();
        }))
      continue;
    Formula holds = instantiate(invariant, [&](const Quantity &argument) {
      return getPassedTerm(edge, argument);
    });
    facts.assume(holds, guess);
  }
}

void Induction::keep(BlockArgument argument, Value initial) {
  encoder.alias(argument, initial);
  auto record = [&](std::optional<unsigned> dimension) {
    for (llvm::DynamicAPInt sign :
         {llvm::DynamicAPInt(1), llvm::DynamicAPInt(-1)}) {
      Relation relation;
      relation.summands = {{{argument, true, dimension}, sign},
                           {{initial, true, dimension}, -sign}};
      facts.makeGuess({block, {relation}, /*isImplicit=*/true});
    }
  };
  if (encoder.getWidth(argument.getType()))
    record(std::nullopt);
  for (unsigned dimension : llvm::seq(encoder.getShape(initial).size()))
    record(dimension);
}
