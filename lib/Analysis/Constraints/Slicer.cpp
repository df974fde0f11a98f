//===- Slicer.cpp - The facts that bear on a question ---------------------===//

#include "Facts.h"

#include <queue>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxFacts = 128;
/// How many of the facts about one variable are looked at, besides the oldest.
/// The newest are the nearest guards.
static constexpr unsigned kNewestScanned = 48;
static constexpr unsigned kConditionalScanned = 16;
static constexpr unsigned kDroppedScanned = 256;

namespace {
struct Budget {
  unsigned variables;
  /// How many of the facts about one variable may bring in other values, and
  /// how many may bring in one that no other fact speaks of.
  unsigned links;
  unsigned deadEnds;
  bool takesConditional;
};
} // namespace

/// Most proofs are local, so a small problem is tried first.
static constexpr Budget kBudgets[] = {
    {12, 2, 1, false}, {22, 4, 2, true}, {40, 8, 3, true}};

/// Grows a problem from the variables of a question, nearest first. A variable
/// of which much is said, such as a length, leads everywhere, so the way
/// through it counts as long. Whatever is left out only weakens the problem, so
/// any choice is sound.
class Facts::Slicer {
public:
  Slicer(const Facts &all, Point point, Budget budget)
      : all(all), point(point), budget(budget) {}

  /// Adds `formula` if there is room for it.
  bool add(Formula formula) {
    return !all.theory.isTooLarge(formula) &&
           add(formula, all.theory.getVariables(formula), /*distance=*/0);
  }

  void addRelated() {
    while (!steps.empty()) {
      Step step = steps.top();
      steps.pop();
      if (step.isFact) {
        addFact(step.id, step.distance);
        continue;
      }
      const Theory::VariableInfo &info = all.theory.get(step.id);
      if (!info.inputs.empty() || !info.definition.is(true))
        add(info.definition, info.inputs, step.distance + 1);
      for (bool isConditional : {false, true})
        addFactsAbout(step.id, isConditional, step.distance);
    }
  }

  Problem problem;
  SmallVector<std::pair<Guess, Formula>> guesses;
  bool isTruncated = false;

private:
  /// A fact to add, or a variable to look around.
  struct Step {
    unsigned distance, sequence;
    bool isFact;
    unsigned id;

    auto operator<=>(const Step &other) const = default;
  };

  bool contains(Variable variable) const {
    return variables.contains(variable);
  }

  bool containsAll(ArrayRef<Variable> mentioned) const {
    return llvm::all_of(mentioned,
                        [&](Variable other) { return contains(other); });
  }

  bool add(Formula formula, ArrayRef<Variable> mentioned, unsigned distance) {
    size_t numNew = llvm::count_if(
        mentioned, [&](Variable other) { return !contains(other); });
    if (variables.size() + numNew > budget.variables) {
      isTruncated = true;
      return false;
    }
    problem.demands.emplace_back(formula);
    for (Variable variable : mentioned) {
      if (variables.insert(variable).second) {
        problem.demands.emplace_back(variable);
        steps.push({distance, numSteps++, /*isFact=*/false, variable});
      }
    }
    return true;
  }

  void addFact(unsigned id, unsigned distance) {
    const Fact &fact = all.facts[id];
    if (taken.contains(id))
      return;
    isTruncated |= taken.size() == kMaxFacts;
    if (taken.size() == kMaxFacts ||
        !add(fact.formula, fact.variables, distance))
      return;
    taken.insert(id);
    if (fact.guess)
      guesses.emplace_back(*fact.guess, fact.formula);
  }

  unsigned countFacts(Variable variable, bool isConditional) const {
    unsigned top = all.getTop(variable, isConditional, point);
    return top == kNone ? 0 : all.cells[top].depth;
  }

  bool isDeadEnd(const Fact &fact) const {
    return llvm::any_of(fact.roots, [&](Variable root) {
      return !contains(root) && all.theory.get(root).inputs.empty() &&
             countFacts(root, false) + countFacts(root, true) == 1;
    });
  }

  /// The facts to consider, from both ends of the stack towards the middle.
  SmallVector<unsigned> scan(unsigned top, unsigned limit) {
    unsigned numDropped = 0;
    SmallVector<unsigned, 64> stack;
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
    for (size_t newer = 0, older = stack.size(); newer < older;)
      ordered.push_back(stack[ordered.size() % 3 == 2 ? --older : newer++]);
    return ordered;
  }

  void addFactsAbout(Variable variable, bool isConditional, unsigned distance) {
    unsigned top = all.getTop(variable, isConditional, point);
    if (top == kNone)
      return;
    if (isConditional && !budget.takesConditional) {
      isTruncated = true;
      return;
    }
    unsigned far = distance + 2 + llvm::Log2_32(all.cells[top].depth);
    unsigned numLinks = 0, numDeadEnds = 0;
    for (unsigned id :
         scan(top, isConditional ? kConditionalScanned : kNewestScanned)) {
      const Fact &fact = all.facts[id];
      auto postpone = [&](unsigned until) {
        steps.push({until, numSteps++, /*isFact=*/true, id});
      };
      if (containsAll(fact.variables))
        addFact(id, distance);
      else if (containsAll(fact.roots))
        postpone(distance + 1);
      else if (numLinks < budget.links && !isDeadEnd(fact))
        postpone(far + numLinks++);
      else if (numLinks < budget.links && numDeadEnds < budget.deadEnds)
        postpone(far + numDeadEnds++);
      else
        isTruncated = true;
    }
  }

  const Facts &all;
  Point point;
  Budget budget;
  llvm::SmallDenseSet<Variable, 128> variables;
  llvm::SmallDenseSet<unsigned, 64> taken;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> steps;
  unsigned numSteps = 0;
};

Verdict Facts::prove(const Claim &claim,
                     SmallVectorImpl<Guess> &reliedOn) const {
  if (getTop(kUnreachable, /*isConditional=*/false, claim.point) != kNone)
    return Verdict::Proved;
  for (Formula goal : theory.getConjuncts(claim.goal)) {
    Verdict verdict = Verdict::OverBudget;
    for (Budget budget : kBudgets) {
      Slicer slicer(*this, claim.point, budget);
      if (!slicer.add(!goal))
        continue;
      slicer.add(claim.premise);
      slicer.addRelated();
      Core core;
      verdict = refute(theory, slicer.problem, core);
      if (verdict == Verdict::Proved)
        for (auto [guess, formula] : slicer.guesses)
          if (core.contains(formula.id) || theory.isConjunction(formula))
            reliedOn.push_back(guess);
      if (verdict == Verdict::Proved || !slicer.isTruncated)
        break;
      verdict = Verdict::OverBudget;
    }
    if (verdict != Verdict::Proved)
      return verdict;
  }
  return Verdict::Proved;
}
