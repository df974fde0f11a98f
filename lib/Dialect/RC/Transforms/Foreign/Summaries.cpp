//===- Summaries.cpp - What a function does to foreign objects ------------===//

#include "Lifetime.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

static Effect findEffects(const Facts &facts, bool ignoresReleases) {
  Effect effects = Effect::None;
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (!facts.reachesExit.test(node))
      effects |= Effect::Leave;
    auto pop = facts.getOp<PoolPopOp>(node);
    if (pop && pop.getPool().getDefiningOp<PoolPushOp>())
      effects |= facts.effects[node] & ~Effect::Pop;
    else if (!ignoresReleases || !facts.releases(node))
      effects |= facts.effects[node];
  }
  // Even a call that only computes stays where it is.
  return effects | Effect::Access;
}

/// Whether an op that may release comes before the end of a use, while the
/// function holds no reference.
static bool isUnprotected(const Lifetime &lifetime, const FlowGraph &graph) {
  return llvm::any_of(lifetime.getRange(), [&](unsigned node) {
    bool isNeededLater =
        llvm::any_of(graph.getSuccessors(node),
                     [&](unsigned next) { return lifetime.isInRange(next); });
    return hasAny(lifetime.getEffects(node), Effect::Release) &&
           lifetime.getHeldBefore(node) == 0 &&
           !isRelease(lifetime.getChange(node)) &&
           (isNeededLater || hasAny(lifetime.getUses(node), Use::Outlasts));
  });
}

/// The object that every return yields, or null.
static const Object *findResult(const Facts &facts) {
  const Object *result = nullptr;
  for (const Node *node : facts.graph.getNodes()) {
    if (node->kind != Node::Kind::Exit || !node->op)
      continue;
    if (node->op->getNumOperands() != 1 || node->used.empty())
      return nullptr;
    const Object *object = &facts[node->used.front()];
    if (result && result != object)
      return nullptr;
    result = object;
  }
  return result;
}

Summary foreign::summarize(Facts &facts, bool ignoresReleases) {
  Summary summary{findEffects(facts, ignoresReleases)};
  summary.captured = {};
  Lifetime lifetime(facts);
  const Object *result = findResult(facts);
  Block &entry = facts.graph.getRegion().front();
  for (BlockArgument argument : entry.getArguments()) {
    if (!isPointer(argument))
      continue;
    const Object &object = facts[argument];
    unsigned index = argument.getArgNumber();
    // One that the function counts may come back with another reference.
    if (&object == result && object.counts.empty())
      summary.returned = index;
    bool releases = hasAny(summary.effects, Effect::Release);
    bool isKnown =
        succeeded(releases ? lifetime.analyse(object, /*includesUses=*/true)
                           : lifetime.findUses(object));
    if (!isKnown || hasAny(lifetime.getUses(), Use::Captures) ||
        (hasAny(lifetime.getUses(), Use::Returns) && summary.returned != index))
      summary.captured.insert(index);
    if (releases && (!isKnown || isUnprotected(lifetime, facts.graph)))
      summary.unprotected.insert(index);
  }
  // Nothing is known of variadic arguments.
  for (unsigned index = entry.getNumArguments();
       index <= std::max(ArgumentSet::kNumDistinct, entry.getNumArguments());
       ++index)
    summary.captured.insert(index);

  summary.creates = result && result->isFresh && result->counts.empty() &&
                    succeeded(lifetime.findUses(*result)) &&
                    !hasAny(lifetime.getUses(), Use::Captures) &&
                    !hasAny(summary.effects, Effect::Release);
  summary.givesReference = summary.creates;
  return summary;
}
