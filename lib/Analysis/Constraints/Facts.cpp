//===- Facts.cpp - What holds where in the program ------------------------===//

#include "Facts.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// A fact is found from at most this many variables.
static constexpr unsigned kMaxSupport = 16;
/// How many of the facts and the guesses of one path outlive its merge.
static constexpr unsigned kMaxJoinedFacts = 12;
static constexpr unsigned kMaxJoinedGuesses = 48;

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
    SmallVector<Variable> roots;
    // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
    for (size_t i = 0; i < support.size(); ++i) {
      ArrayRef<Variable> inputs = theory.get(support[i]).inputs;
      if (inputs.empty() || support.size() >= kMaxSupport)
        roots.push_back(support[i]);
      else
        support.insert_range(inputs);
    }
    if (conjunct.is(false) && !guess)
      support.insert(kUnreachable);

    unsigned fact = facts.size();
    facts.push_back({conjunct, guess, variables, llvm::to_vector(support),
                     roots, newest, isConditional});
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
// Guesses
//===----------------------------------------------------------------------===//

Facts::Guess Facts::makeGuess(const Invariant &invariant) {
  guesses.push_back({invariant});
  return guesses.size() - 1;
}

void Facts::oblige(Guess guess, const Claim &claim) {
  guesses[guess].obligations.push_back(claim);
}

void Facts::settle(ArrayRef<Guess> wanted) {
  // The survivors are true by induction over the run of the program. Dropping a
  // guess reopens only the proofs that it was part of.
  DenseMap<Guess, SmallVector<Guess>> dependents;
  llvm::SetVector<Guess> open;
  auto reach = [&](Guess guess) {
    if (!std::exchange(guesses[guess].isJudged, true))
      open.insert(guess);
  };
  llvm::for_each(llvm::reverse(wanted), reach);
  while (!open.empty()) {
    Guess guess = open.pop_back_val();
    GuessInfo &info = guesses[guess];
    if (info.isDropped)
      continue;
    info.reliedOn.clear();
    if (llvm::all_of(info.obligations, [&](const Claim &claim) {
          return prove(claim, info.reliedOn) == Verdict::Proved;
        })) {
      for (Guess other : info.reliedOn) {
        dependents[other].push_back(guess);
        reach(other);
      }
    } else {
      info.isDropped = true;
      open.insert_range(dependents[guess]);
    }
  }
}

Verdict Facts::prove(const Claim &claim) {
  // Each round but the last drops a guess for good.
  while (true) {
    SmallVector<Guess> reliedOn;
    if (Verdict verdict = prove(claim, reliedOn); verdict != Verdict::Proved)
      return verdict;
    settle(reliedOn);
    if (llvm::none_of(reliedOn,
                      [&](Guess guess) { return guesses[guess].isDropped; })) {
      used.insert_range(reliedOn);
      return Verdict::Proved;
    }
  }
}

SmallVector<const Invariant *> Facts::getInvariants() {
  settle(llvm::to_vector(llvm::seq<Guess>(guesses.size())));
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
