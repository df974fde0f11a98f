//===- Invariants.cpp - Ranges of values that a loop carries unevenly -----===//
//
// A write index, the ends of a binary search or the head of a ring buffer is no
// function of the iteration. It becomes an unknown, of which the domain says as
// much as can be shown by induction: guesses are dropped until the others
// survive every back edge.
//
// A guess about the distance from the initial value is true at the start. Any
// other is only likely to be, and its base case becomes a proviso.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/AffineNest.h"

#include "llvm/Support/SaveAndRestore.h"

#include <functional>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxUnknowns = 5;

namespace {
/// The values of the unknowns, and the number of the iteration.
struct State {
  SmallVector<isl::pw_aff> values;
  isl::pw_aff iteration;
};

/// One way from an iteration to the next.
struct Step {
  isl::set taken;
  State next;
};

using Guess = std::function<isl::set(const State &)>;

class Induction {
public:
  Induction(IslContext &context, State initial, State current,
            SmallVector<Step, 0> steps)
      : context(context), initial(std::move(initial)),
        current(std::move(current)), steps(std::move(steps)) {}

  void guessDistances();
  /// `limits` are values that the loop does not change.
  void guessLimits(ArrayRef<isl::pw_aff> limits);
  void dropWrongGuesses();

  isl::set getInvariant() const { return conjoin(current); }
  isl::set getBaseCase() const { return conjoin(initial); }

private:
  isl::set conjoin(const State &state) const;
  bool alwaysMoves(unsigned unknown, bool isUp) const;
  void guessUnlessHopeless(Guess guess);

  IslContext &context;
  State initial;
  State current;
  SmallVector<Step, 0> steps;
  std::vector<Guess> guesses;
};
} // namespace

isl::set Induction::conjoin(const State &state) const {
  isl::set all = context.getUniverse();
  for (const Guess &guess : guesses)
    all = all.intersect(guess(state)).coalesce();
  return all;
}

void Induction::guessDistances() {
  auto getDistance = [initial = initial](const State &state, unsigned unknown) {
    return state.values[unknown].sub(initial.values[unknown]);
  };
  auto guessBothWays = [&](const auto &getAmount, int64_t pace) {
    isl::val factor = context.getValue(pace);
    guesses.emplace_back([=](const State &state) {
      return getAmount(state).le_set(state.iteration.scale(factor));
    });
    guesses.emplace_back([=](const State &state) {
      return getAmount(state).ge_set(state.iteration.scale(factor));
    });
  };
  for (unsigned one : llvm::seq<unsigned>(current.values.size())) {
    for (int64_t pace : {-1, 0, 1, 2})
      guessBothWays([=](const State &it) { return getDistance(it, one); },
                    pace);
    for (unsigned other : llvm::seq(one)) {
      guessBothWays(
          [=](const State &it) {
            return getDistance(it, one).add(getDistance(it, other));
          },
          1);
      for (int64_t pace : {-1, 0, 1})
        guessBothWays(
            [=](const State &it) {
              return getDistance(it, one).sub(getDistance(it, other));
            },
            pace);
    }
  }
}

/// Whether no step takes `unknown` the other way, while none is negative.
bool Induction::alwaysMoves(unsigned unknown, bool isUp) const {
  isl::set usual = context.getUniverse();
  for (const isl::pw_aff &value : current.values)
    usual = usual.intersect(value.ge_set(context.getConstant(0)));
  const isl::pw_aff &now = current.values[unknown];
  return llvm::all_of(steps, [&](const Step &step) {
    const isl::pw_aff &next = step.next.values[unknown];
    return step.taken.intersect(usual)
        .is_subset(isUp ? next.ge_set(now) : next.le_set(now))
        .is_true();
  });
}

void Induction::guessUnlessHopeless(Guess guess) {
  if (guess(initial).is_empty().is_false())
    guesses.push_back(std::move(guess));
}

// A value that moves away from a limit is as likely to start on either side.
void Induction::guessLimits(ArrayRef<isl::pw_aff> limits) {
  auto unknowns = llvm::seq<unsigned>(current.values.size());
  auto rises = llvm::map_to_vector(
      unknowns, [&](unsigned it) { return alwaysMoves(it, true); });
  auto falls = llvm::map_to_vector(
      unknowns, [&](unsigned it) { return alwaysMoves(it, false); });
  isl::pw_aff zero = context.getConstant(0);
  for (unsigned one : unknowns) {
    for (int gap : {0, 1}) {
      auto above = [=](const State &it) {
        return it.values[one].add_constant(gap);
      };
      if (gap == 0 || falls[one])
        guessUnlessHopeless([=](const State &it) {
          return it.values[one].ge_set(zero.add_constant(gap));
        });
      for (const isl::pw_aff &limit : limits) {
        if (!falls[one])
          guessUnlessHopeless(
              [=](const State &it) { return above(it).le_set(limit); });
        else
          guessUnlessHopeless([=](const State &it) {
            return it.values[one].ge_set(limit.add_constant(gap));
          });
      }
      for (unsigned other : unknowns)
        if (other != one && rises[one] && falls[other])
          guessUnlessHopeless([=](const State &it) {
            return above(it).le_set(it.values[other]);
          });
    }
  }
}

void Induction::dropWrongGuesses() {
  for (size_t before = 0; before != guesses.size();) {
    before = guesses.size();
    isl::set invariant = getInvariant();
    for (const Step &step : steps) {
      isl::set taken = step.taken.intersect(invariant);
      llvm::erase_if(guesses, [&](const Guess &guess) {
        return !taken.is_subset(guess(step.next)).is_true();
      });
    }
  }
}

isl::id AffineNest::createUnknown(Value owner) {
  return unknowns.emplace_back(owner, context.createId("u")).second;
}

isl::set AffineNest::projectUnknowns(const isl::set &set,
                                     const std::optional<Loop> &loop) const {
  isl::set result = set;
  for (const auto &[owner, id] : unknowns)
    if (!loop || loop->defines(owner))
      result = result.project_out_param(id);
  return result;
}

/// Binds `carried` to unknowns and narrows `scope`, or returns the position of
/// one that cannot be followed.
std::optional<unsigned> AffineNest::tryInduction(const Loop &loop,
                                                 ArrayRef<Carried> carried,
                                                 const isl::pw_aff &iterations,
                                                 Scope &scope) {
  State initial{{}, context.getConstant(0)}, current{{}, iterations};
  Provisos atStart, atBackEdge;
  for (auto [position, each] : llvm::enumerate(carried)) {
    std::optional<Integer> start = getSigned(each.initial);
    if (!start)
      return position;
    initial.values.push_back(start->function);
    atStart.insert_range(start->provisos);
    current.values.push_back(
        context.getParameter(createUnknown(each.argument)));
    integers[each.argument] = Integer{current.values.back(), {}, true};
  }

  SmallVector<Step, 0> steps;
  SmallVector<SmallVector<Condition, 0>, 0> nextIsRight(carried.size());
  SmallVector<isl::set> involved;
  for (auto [number, goesOn] : llvm::enumerate(getBackEdgeConditions(loop))) {
    Step &step = steps.emplace_back(Step{scope.domain.intersect(goesOn.holds),
                                         {{}, iterations.add_constant(1)}});
    atBackEdge.insert_range(goesOn.provisos);
    involved.push_back(goesOn.holds);
    for (auto [position, each] : llvm::enumerate(carried)) {
      std::optional<Integer> next = getSigned(each.next[number]);
      if (!next)
        return position;
      step.next.values.push_back(next->function);
      nextIsRight[position].push_back({step.taken, next->provisos});
      involved.push_back(next->function.ge_set(current.values[position]));
    }
  }
  SmallVector<isl::pw_aff> limits;
  for (const auto &[value, id] : parameters)
    if (llvm::any_of(involved, [&](auto &set) { return involves(set, id); }))
      limits.push_back(context.getParameter(id));

  Induction induction(context, initial, current, std::move(steps));
  induction.guessDistances();
  induction.guessLimits(limits);
  induction.dropWrongGuesses();
  isl::set invariant = induction.getInvariant();

  Scope narrowed = scope;
  atStart.insert(
      &provisoStorage.emplace_back(induction.getBaseCase().complement()));
  narrow(narrowed, {invariant, atStart});
  narrow(narrowed, {context.getUniverse(), atBackEdge});
  for (auto [position, ways] : llvm::enumerate(nextIsRight)) {
    for (const Condition &step : ways) {
      Condition reached = andThen({step.holds.intersect(invariant), {}},
                                  {context.getUniverse(), step.provisos});
      // A value without bounds may wrap whenever the loop runs.
      auto project = [&](const isl::set &set) {
        return projectOut(projectUnknowns(set, loop), scope.getCounterIds());
      };
      isl::set runs = project(reached.holds);
      if (llvm::any_of(reached.provisos, [&](const isl::set *event) {
            return !runs.is_subset(project(*event)).is_false();
          }))
        return position;
      narrowed.provisos.insert_range(reached.provisos);
    }
  }
  scope = std::move(narrowed);
  return std::nullopt;
}

void AffineNest::findInvariants(const Loop &loop, const isl::pw_aff &iterations,
                                Scope &scope) {
  SmallVector<Carried> carried = findCarried(loop);
  llvm::erase_if(carried, [&](const Carried &each) {
    return integers.lookup(each.argument) ||
           getModelledWidth(each.argument.getType()) < 2U;
  });
  llvm::SaveAndRestore entering(isEnteringLoop, true);
  carried.truncate(std::min<size_t>(carried.size(), kMaxUnknowns));
  while (!carried.empty() && !context.failed()) {
    forgetFailures();
    auto savedIntegers = integers;
    auto savedConditions = conditions;
    std::optional<unsigned> culprit =
        tryInduction(loop, carried, iterations, scope);
    if (!culprit)
      break;
    integers = std::move(savedIntegers);
    conditions = std::move(savedConditions);
    carried.erase(carried.begin() + *culprit);
  }
  forgetFailures();
}
