//===- Facts.cpp - What holds where in the program ------------------------===//

#include "Facts.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// A fact is found from at most this many variables.
static constexpr unsigned kMaxSupport = 16;
static constexpr unsigned kMaxFacts = 128;
/// How many of the facts about one variable are looked at. The oldest are the
/// function's preconditions, and the newest are the nearest guards.
static constexpr unsigned kNewestScanned = 48;
static constexpr unsigned kOldestScanned = 16;
static constexpr unsigned kConditionalScanned = 16;
static constexpr unsigned kDroppedScanned = 256;
/// How many of the facts and the guesses of one path outlive its merge.
static constexpr unsigned kMaxJoinedFacts = 12;
static constexpr unsigned kMaxJoinedGuesses = 48;

namespace {
struct Budget {
  unsigned variables;
  /// How many of the facts about one variable may bring in others, and how many
  /// may bring in one that no other fact speaks of.
  unsigned links;
  unsigned deadEnds;
  bool takesConditional;
};
} // namespace

/// Most proofs are local, so a small problem is tried first.
static constexpr Budget kBudgets[] = {{12, 2, 1, false}, {40, 8, 3, true}};

//===----------------------------------------------------------------------===//
// Scopes
//===----------------------------------------------------------------------===//

unsigned Facts::getTop(Variable variable, bool isConditional,
                       Point point) const {
  auto history = histories[isConditional].find(variable);
  if (history == histories[isConditional].end())
    return kNone;
  const auto *later = llvm::partition_point(
      history->second, [&](auto change) { return change.first <= point; });
  return later == history->second.begin() ? kNone : std::prev(later)->second;
}

void Facts::assume(Formula formula, std::optional<Guess> guess) {
  add(formula, guess, /*isConditional=*/false);
}

void Facts::add(Formula formula, std::optional<Guess> guess,
                bool isConditional) {
  for (Formula conjunct : theory.getConjuncts(formula)) {
    if (theory.isTooLarge(conjunct) || certainFormulas.contains(conjunct.id))
      continue;
    if (!guess)
      certainFormulas.insert(conjunct.id);

    SmallVector<Variable> variables = theory.getVariables(conjunct);
    llvm::SmallSetVector<Variable, kMaxSupport> support(llvm::from_range,
                                                        variables);
    for (size_t i = 0; i < support.size() && support.size() < kMaxSupport; ++i)
      support.insert_range(theory.get(support[i]).inputs);

    unsigned fact = facts.size();
    facts.push_back({conjunct, guess, variables, llvm::to_vector(support),
                     newest, isConditional});
    newest = fact;
    ++clock;
    for (Variable variable : support) {
      unsigned cell = cells.size(),
               below = getTop(variable, isConditional, clock);
      unsigned depth = below == kNone ? 1 : cells[below].depth + 1;
      unsigned oldest = depth <= kOldestScanned ? cell : cells[below].oldest;
      cells.push_back({fact, below, depth, oldest});
      histories[isConditional][variable].emplace_back(clock, cell);
    }
  }
}

void Facts::assumeJoined(ArrayRef<Path> paths) {
  struct Held {
    Formula isChosen, formula;
    std::optional<Guess> guess;
  };
  SmallVector<Held> held;
  llvm::SmallDenseMap<unsigned, unsigned> numPaths;
  for (const Path &path : paths) {
    llvm::SmallSetVector<unsigned, kMaxJoinedFacts> certain;
    for (Formula conjunct : theory.getConjuncts(path.isTaken))
      if (certain.size() < kMaxJoinedFacts)
        certain.insert(conjunct.id);
    unsigned numGuesses = 0;
    for (Scope scope = path.scope;
         scope != newest && certain.size() < kMaxJoinedFacts &&
         numGuesses < kMaxJoinedGuesses;
         scope = facts[scope].previous) {
      const Fact &fact = facts[scope];
      if (!fact.guess) {
        certain.insert(fact.formula.id);
        continue;
      }
      ++numGuesses;
      held.push_back({path.isChosen, fact.formula, fact.guess});
    }
    for (unsigned id : certain) {
      ++numPaths[id];
      held.push_back({path.isChosen, {id}, std::nullopt});
    }
  }
  for (const auto &[isChosen, formula, guess] : llvm::reverse(held)) {
    if (!guess && numPaths[formula.id] == paths.size())
      assume(formula);
    else if (!llvm::is_contained(theory.getConjuncts(isChosen), formula))
      add(theory.implies(isChosen, formula), guess, !formula.is(false));
  }
}

void Facts::leaveScope(Scope scope) {
  while (newest != scope) {
    const Fact &fact = facts[newest];
    newest = fact.previous;
    if (!fact.guess)
      certainFormulas.erase(fact.formula.id);
    ++clock;
    for (Variable variable : fact.support) {
      auto &history = histories[fact.isConditional][variable];
      unsigned below = cells[history.back().second].below;
      history.emplace_back(clock, below);
    }
  }
}

//===----------------------------------------------------------------------===//
// Queries
//===----------------------------------------------------------------------===//

/// Grows a problem breadth first from the variables of a question. Whatever it
/// leaves out only weakens the problem, so any choice is sound.
class Facts::Slicer {
public:
  Slicer(const Facts &all, Point point, Budget budget)
      : all(all), point(point), budget(budget) {}

  /// Adds `formula` if there is room for it.
  bool add(Formula formula) {
    return !all.theory.isTooLarge(formula) &&
           add(formula, all.theory.getVariables(formula));
  }

  void addRelated() {
    // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
    for (size_t i = 0; i < variables.size(); ++i) {
      const Theory::VariableInfo &info = all.theory.get(variables[i]);
      add(info.definition, info.inputs);
      addFactsAbout(variables[i], /*isConditional=*/false);
      addFactsAbout(variables[i], /*isConditional=*/true);
    }
  }

  Problem problem;
  SmallVector<Guess> guesses;
  bool isTruncated = false;

private:
  unsigned countNew(ArrayRef<Variable> mentioned) const {
    return llvm::count_if(
        mentioned, [&](Variable other) { return !variables.contains(other); });
  }

  bool add(Formula formula, ArrayRef<Variable> mentioned) {
    if (variables.size() + countNew(mentioned) > budget.variables) {
      isTruncated = true;
      return false;
    }
    problem.demands.emplace_back(formula);
    for (Variable variable : mentioned)
      if (variables.insert(variable))
        problem.demands.emplace_back(variable);
    return true;
  }

  unsigned countFacts(Variable variable) const {
    unsigned count = 0;
    for (bool isConditional : {false, true})
      if (unsigned top = all.getTop(variable, isConditional, point);
          top != kNone)
        count += all.cells[top].depth;
    return count;
  }

  bool isDeadEnd(const Fact &fact) const {
    return llvm::any_of(fact.support, [&](Variable variable) {
      return !variables.contains(variable) &&
             all.theory.get(variable).inputs.empty() &&
             countFacts(variable) == 1;
    });
  }

  /// The facts to consider, from both ends of the stack towards the middle.
  SmallVector<unsigned> scan(Variable variable, bool isConditional) {
    unsigned top = all.getTop(variable, isConditional, point);
    if (top == kNone)
      return {};
    if (isConditional && !budget.takesConditional) {
      isTruncated = true;
      return {};
    }
    unsigned limit = isConditional ? kConditionalScanned : kNewestScanned;
    unsigned numDropped = 0;
    SmallVector<unsigned> stack;
    for (unsigned cell = top; cell != kNone; cell = all.cells[cell].below) {
      if ((stack.size() == limit || numDropped == kDroppedScanned) &&
          all.cells[cell].depth > kOldestScanned) {
        cell = all.cells[top].oldest;
        isTruncated = true;
      }
      if (all.isDropped(all.facts[all.cells[cell].fact]))
        ++numDropped;
      else
        stack.push_back(all.cells[cell].fact);
    }
    SmallVector<unsigned> ordered;
    for (ArrayRef<unsigned> rest = stack; !rest.empty();)
      ordered.push_back(ordered.size() % 3 == 2 ? rest.consume_back()
                                                : rest.consume_front());
    return ordered;
  }

  void addFactsAbout(Variable variable, bool isConditional) {
    unsigned numLinks = 0, numDeadEnds = 0;
    for (unsigned id : scan(variable, isConditional)) {
      const Fact &fact = all.facts[id];
      if (taken.contains(id))
        continue;
      bool isWanted = taken.size() < kMaxFacts;
      if (isWanted && countNew(fact.variables) > 0)
        isWanted = isDeadEnd(fact) ? ++numDeadEnds <= budget.deadEnds
                                   : ++numLinks <= budget.links;
      if (!isWanted || !add(fact.formula, fact.variables)) {
        isTruncated = true;
        continue;
      }
      taken.insert(id);
      if (fact.guess)
        guesses.push_back(*fact.guess);
    }
  }

  const Facts &all;
  Point point;
  Budget budget;
  llvm::SmallSetVector<Variable, 16> variables;
  llvm::SmallDenseSet<unsigned, 32> taken;
};

Verdict Facts::prove(const Claim &claim) {
  SmallVector<Guess> reliedOn;
  Verdict verdict = prove(claim, reliedOn);
  if (verdict == Verdict::Proved)
    used.insert_range(reliedOn);
  return verdict;
}

Verdict Facts::prove(const Claim &claim,
                     SmallVectorImpl<Guess> &reliedOn) const {
  for (Formula goal : theory.getConjuncts(claim.goal)) {
    Verdict verdict = Verdict::OverBudget;
    for (Budget budget : kBudgets) {
      Slicer slicer(*this, claim.point, budget);
      if (!slicer.add(!goal))
        continue;
      slicer.add(claim.premise);
      slicer.addRelated();
      verdict = refute(theory, slicer.problem);
      if (verdict == Verdict::Proved)
        reliedOn.append(slicer.guesses);
      if (verdict == Verdict::Proved || !slicer.isTruncated)
        break;
      verdict = Verdict::OverBudget;
    }
    if (verdict != Verdict::Proved)
      return verdict;
  }
  return Verdict::Proved;
}

//===----------------------------------------------------------------------===//
// Guesses
//===----------------------------------------------------------------------===//

Facts::Guess Facts::makeGuess(const Invariant &invariant) {
  guesses.push_back({invariant});
  return guesses.size() - 1;
}

void Facts::oblige(Guess guess, const Claim &claim) {
  guesses[guess].obligations.push_back(claim);
}

void Facts::settleGuesses() {
  // The survivors are true by induction over the run of the program. Dropping a
  // guess reopens only the proofs that it was part of.
  std::vector<SmallVector<Guess>> dependents(guesses.size());
  llvm::SetVector<Guess> open;
  open.insert_range(llvm::reverse(llvm::seq<Guess>(guesses.size())));
  while (!open.empty()) {
    Guess guess = open.pop_back_val();
    if (guesses[guess].isDropped)
      continue;
    SmallVector<Guess> &reliedOn = guesses[guess].reliedOn;
    reliedOn.clear();
    if (llvm::all_of(guesses[guess].obligations, [&](const Claim &claim) {
          return prove(claim, reliedOn) == Verdict::Proved;
        })) {
      for (Guess other : reliedOn)
        dependents[other].push_back(guess);
    } else {
      guesses[guess].isDropped = true;
      open.insert_range(dependents[guess]);
    }
  }
}

SmallVector<const Invariant *> Facts::getInvariants() const {
  SmallVector<const Invariant *> invariants;
  for (const GuessInfo &guess : guesses)
    if (!guess.isDropped)
      invariants.push_back(&guess.invariant);
  return invariants;
}

SmallVector<const Invariant *> Facts::takeUsedInvariants() {
  SmallVector<const Invariant *> invariants;
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
  for (size_t i = 0; i < used.size(); ++i) {
    invariants.push_back(&guesses[used[i]].invariant);
    used.insert_range(guesses[used[i]].reliedOn);
  }
  used.clear();
  return invariants;
}
