//===- Neighbours.cpp - Moving ops within a block -------------------------===//

#include "Lifetime.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// The node that comes next in the same block, if that is an op's.
static std::optional<unsigned> getNextOp(unsigned node,
                                         const FlowGraph &graph) {
  ArrayRef<unsigned> successors = graph.getSuccessors(node);
  if (successors.size() != 1 ||
      graph[successors.front()].kind != Node::Kind::Other ||
      !graph[successors.front()].op)
    return std::nullopt;
  return successors.front();
}

namespace {
/// A run of ops in which only releases that are not precise may destroy
/// anything. Once those come last, nothing stands between a retain and its
/// release.
class Stretch {
public:
  Stretch(Facts &facts, Rewriter &rewriter)
      : facts(facts), rewriter(rewriter) {}

  void add(unsigned node);
  void finish();

private:
  Facts &facts;
  Rewriter &rewriter;
  DenseMap<std::pair<const Object *, Attribute>, SmallVector<unsigned, 1>>
      retains;
  SmallVector<Operation *> unpaired;
  /// The last release that is paired, and how many unpaired ones come before
  /// it.
  Operation *last = nullptr;
  size_t numDelayed = 0;
};
} // namespace

void Stretch::add(unsigned node) {
  Effect effects = facts.effects[node];
  Operation *op = facts.graph[node].op;
  auto getRetains = [&]() -> auto & {
    return retains[{&facts[op->getOperand(0)], getRuntime(op)}];
  };
  if (auto retain = facts.getOp<RetainOp>(node);
      retain && !retain.getReturned())
    return getRetains().push_back(node);
  if (!isImpreciseRelease(effects) || !facts.getOp<ReleaseOp>(node)) {
    if (hasAny(effects, ~Effect::Access) || facts.getOp<PoolPushOp>(node))
      finish();
    return;
  }
  RuntimeAttr runtime = getRuntime(op);
  if (runtime && runtime.getTestsCounts())
    return finish();
  if (getRetains().empty()) {
    if (!retains.empty())
      unpaired.push_back(op);
    return;
  }
  rewriter.removePaired(getRetains().pop_back_val());
  rewriter.removePaired(node);
  last = op;
  numDelayed = unpaired.size();
}

void Stretch::finish() {
  for (Operation *release : ArrayRef(unpaired).take_front(numDelayed))
    release->moveBefore(last);
  if (!retains.empty())
    retains.shrink_and_clear();
  unpaired.clear();
  numDelayed = 0;
}

void foreign::delayReleases(Facts &facts, Rewriter &rewriter) {
  Stretch stretch(facts, rewriter);
  for (const Node *start : facts.graph.getNodes()) {
    if (start->kind != Node::Kind::Other || start->op)
      continue;
    for (auto node = getNextOp(start->index, facts.graph); node;
         node = getNextOp(*node, facts.graph))
      stretch.add(*node);
    stretch.finish();
  }
}

/// Moves a retain down to the first op of its block that may release.
static void sinkRetain(unsigned node, RetainOp retain, const Facts &facts) {
  constexpr unsigned kMaxDistance = 64;
  std::optional<unsigned> next = node;
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    next = getNextOp(*next, facts.graph);
    if (!next)
      return;
    Effect effects = facts.effects[*next];
    if (!hasAny(effects, Effect::Release)) {
      if (hasAny(effects, ~Effect::Access))
        return;
      continue;
    }
    if (retain->getNextNode() == facts.graph[*next].op)
      return;
    if (retain.getForwarded())
      retain.getForwarded().replaceAllUsesWith(retain.getObject());
    return retain->moveBefore(facts.graph[*next].op);
  }
}

/// Moves a release up past the ops of its block that only compute.
static void liftRelease(ReleaseOp release) {
  constexpr unsigned kMaxDistance = 64;
  Operation *first = release;
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    Operation *op = first->getPrevNode();
    if (!op || op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
        llvm::is_contained(op->getResults(), release.getObject()) ||
        llvm::any_of(op->getOperands(), isPointer))
      break;
    first = op;
  }
  if (first != release)
    release->moveBefore(first);
}

void foreign::tightenPairs(Facts &facts) {
  llvm::BitVector isPaired(facts.graph.size());
  for (const Object *object : findPairable(facts))
    for (unsigned node : object->counts)
      isPaired.set(node);
  for (unsigned node : isPaired.set_bits())
    if (auto retain = facts.getOp<RetainOp>(node);
        retain && !retain.getReturned())
      sinkRetain(node, retain, facts);
  for (unsigned node : isPaired.set_bits())
    if (auto release = facts.getOp<ReleaseOp>(node);
        release && !release.getPrecise())
      liftRelease(release);
}
