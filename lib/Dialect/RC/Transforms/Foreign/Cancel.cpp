//===- Cancel.cpp - Retains and releases that balance ---------------------===//

#include "Lifetime.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

static Step getStep(Change change) {
  return change == Change::Retain ? Step::Rise
         : isRelease(change)      ? Step::Fall
                                  : Step::Keep;
}

static bool isOutermost(unsigned node, const Lifetime &lifetime) {
  return lifetime.getChange(node) == Change::Retain
             ? lifetime.getHeldBefore(node) == 0
             : lifetime.getOwedAfter(node) == 0;
}

static void solve(const Lifetime &lifetime, const FlowGraph &graph,
                  bool keepsOutermost, Deficits &deficits) {
  deficits.clear();
  for (unsigned node : lifetime.getRange()) {
    ArrayRef<unsigned> predecessors = graph.getPredecessors(node);
    bool begins =
        predecessors.empty() || !lifetime.isInRange(predecessors.front());
    Count limit = lifetime.getSpare(node, /*mayDie=*/true);
    for (unsigned successor : graph.getSuccessors(node))
      if (!lifetime.isInRange(successor))
        lower(limit, lifetime.getSpareOnLeaving(node, successor));
    Step step = keepsOutermost && isOutermost(node, lifetime)
                    ? Step::Keep
                    : getStep(lifetime.getChange(node));
    deficits.add(node, step, begins ? 0 : kMaxCount, limit);
  }
  deficits.solve();
}

void foreign::cancelPairs(Facts &facts, Rewriter &rewriter) {
  Lifetime lifetime(facts);
  Deficits largest(facts.graph), inner(facts.graph);
  for (const Object *object : findPairable(facts)) {
    if (failed(lifetime.analyse(*object)))
      return;
    auto countRemoved = [&](const Deficits &deficits) -> size_t {
      return llvm::count_if(object->counts, [&](unsigned node) {
        return deficits.changesAt(node);
      });
    };
    solve(lifetime, facts.graph, /*keepsOutermost=*/false, largest);
    size_t numRemoved = countRemoved(largest);
    if (numRemoved == 0)
      continue;
    // If one of two nested pairs has to stay, it may as well be the smaller
    // code.
    inner.clear();
    if (numRemoved < object->counts.size())
      solve(lifetime, facts.graph, /*keepsOutermost=*/true, inner);
    const Deficits &deficits =
        countRemoved(inner) > numRemoved ? inner : largest;

    bool passesHazard = llvm::any_of(lifetime.getRange(), [&](unsigned node) {
      return deficits.getDeficitAfter(node) != 0 &&
             lifetime.getChange(node) == Change::None &&
             hasAny(lifetime.getEffects(node), Effect::Release);
    });
    bool removesPrecise = false;
    for (unsigned node : object->counts) {
      if (!deficits.changesAt(node))
        continue;
      removesPrecise |= lifetime.getChange(node) == Change::PreciseRelease;
      rewriter.removePaired(node);
    }
    if (removesPrecise && passesHazard)
      rewriter.makeReleasesPrecise(*object);
  }
}

static void explain(const Lifetime &lifetime, const Facts &facts) {
  auto hazards =
      llvm::filter_to_vector(lifetime.getRange(), [&](unsigned node) {
        return !isRelease(lifetime.getChange(node)) &&
               lifetime.getSpare(node, /*mayDie=*/true) == 0;
      });
  auto blockers = findBlockers(facts.graph, hazards, [&](unsigned node) {
    return lifetime.isInRange(node) &&
           getStep(lifetime.getChange(node)) == Step::Keep;
  });

  for (unsigned node : lifetime.getRange()) {
    Operation *retain = facts.graph[node].op;
    if (lifetime.getChange(node) == Change::FixedRetain)
      remarks.missed(
          retain, "Handshake",
          "this retain takes over the reference that a callee returns");
    if (lifetime.getChange(node) != Change::Retain)
      continue;
    auto found = blockers.find(node);
    if (found == blockers.end())
      reportMiss({retain, Hazard::None, nullptr});
    else
      reportMiss({retain,
                  hasAny(facts.effects[found->second], Effect::Test)
                      ? Hazard::UniquenessTest
                      : Hazard::Destruction,
                  facts.graph[found->second].op});
  }
}

void foreign::explainRetains(Facts &facts) {
  Lifetime lifetime(facts);
  for (const Object *object : findPairable(facts))
    if (succeeded(lifetime.analyse(*object)))
      explain(lifetime, facts);
}
