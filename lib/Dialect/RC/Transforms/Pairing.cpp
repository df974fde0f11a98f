//===- Pairing.cpp - Which retains and releases cancel --------------------===//
//
// Removing retains and releases leaves an object's count lower, at each point,
// by a *deficit*. Conversely, any assignment of deficits to points describes a
// removal that is balanced on every path, provided that the deficit
//
//   - is zero where the object's range begins and ends,
//   - is the same at both ends of each edge, and
//   - changes only by rising by one at a retain or falling by one at a release.
//
// The ops at which it changes are the ones to remove, so many retains can match
// many releases and no path is counted. The removal is safe if no deficit is
// above what `Ownership` can spare there.
//
// A top-down pass finds how many retains are pending at each point, which
// bounds the deficit. The bounds then spread bottom-up, and down again, until
// all the rules hold. Deficits only fall, so this ends with the largest ones.
//
// A release that is added on an edge raises the deficit as a removed retain
// does, so the same solver pushes releases into branches.
//
//===----------------------------------------------------------------------===//

#include "Pairing.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// The most releases that may be added for each retain that goes.
static constexpr size_t kMaxNewReleasesPerRetain = 16;

namespace {
/// Solves for one object at a time, in time linear in its range.
class Solver {
public:
  Solver(const FlowGraph &graph, const Objects &objects,
         const Ownership &ownership)
      : objects(objects), ownership(ownership), points(graph.getNodes().size()),
        queue(graph) {}

  /// Turns to `object`. Fails if it is not both retained and released.
  bool select(const Object &object);

  void cancel(PairingPlan &plan);
  bool pushReleases(PairingPlan &plan);
  void explain(PairingPlan &plan);

private:
  enum class Step : uint8_t { Keep, Rise, Fall };

  /// The selected object at one node.
  struct Point {
    /// Null outside its range.
    const Slot *slot = nullptr;
    /// What the node may do to the deficit.
    Step step = Step::Keep;
    Count before = 0;
    Count after = 0;
    bool isMarked = false;
  };

  Point &at(const Node *node) { return points[node->index]; }
  void solve(Count limit, bool mayLeakInDeadEnds);
  void boundTopDown();
  void balance(bool mayLeakInDeadEnds);
  void markBelowRetains();
  bool mayReleaseOn(const Node &edge);
  void collect(PairingPlan &plan);

  const Objects &objects;
  const Ownership &ownership;
  SmallVector<Point, 0> points;
  NodeQueue queue;
  Value root;
  ArrayRef<const Node *> range;
};
} // namespace

bool Solver::select(const Object &object) {
  for (const Node *node : range)
    at(node) = {};
  root = object.root;
  range = ownership.getRange(object);

  bool isRetained = false;
  bool isReleased = false;
  for (const Node *node : range) {
    Point &point = at(node);
    point.slot = ownership.find(*node, object);
    bool isRetain = node->kind == Node::Kind::Retain;
    if ((!isRetain && node->kind != Node::Kind::Release) ||
        &objects[node->op->getOperand(0)] != &object)
      continue;
    point.step = isRetain ? Step::Rise : Step::Fall;
    (isRetain ? isRetained : isReleased) = true;
  }
  return isRetained && isReleased;
}

/// Lowers `value` to `bound`, and says whether that changed it.
static bool lower(Count &value, Count bound) {
  if (value <= bound)
    return false;
  value = bound;
  return true;
}

void Solver::solve(Count limit, bool mayLeakInDeadEnds) {
  for (const Node *node : range) {
    Point &point = at(node);
    bool begins = node->predecessors.empty() ||
                  llvm::any_of(node->predecessors, [&](const Node *other) {
                    return !at(other).slot || at(other).slot->isRedefined;
                  });
    bool ends = node->kind == Node::Kind::Exit || point.slot->isRedefined;
    point.before = begins ? 0 : limit;
    point.after = ends ? 0 : std::min(limit, point.slot->spare);
  }
  boundTopDown();
  balance(mayLeakInDeadEnds);
}

void Solver::boundTopDown() {
  for (const Node *node : range)
    queue.push(*node);
  while (!queue.empty()) {
    const Node &node = queue.pop();
    Point &point = at(&node);
    lower(point.after, point.step == Step::Rise   ? addOne(point.before)
                       : point.step == Step::Fall ? takeOne(point.before)
                                                  : point.before);
    for (const Node *successor : node.successors)
      if (lower(at(successor).before, point.after))
        queue.push(*successor);
  }
}

void Solver::balance(bool mayLeakInDeadEnds) {
  // A dead end has no release to match, and cannot tell that a retain is gone.
  auto isBinding = [&](const Node *node) {
    return !mayLeakInDeadEnds || !node->isDeadEnd;
  };
  SmallVector<const Node *> worklist(llvm::reverse(range));
  for (const Node *node : range)
    for (const Node *successor : node->successors)
      if (isBinding(successor))
        lower(at(node).after, at(successor).before);

  while (!worklist.empty()) {
    const Node *node = worklist.pop_back_val();
    Point &point = at(node);
    lower(point.before,
          point.step == Step::Fall ? addOne(point.after) : point.after);
    lower(point.after,
          point.step == Step::Rise ? addOne(point.before) : point.before);
    if (isBinding(node))
      for (const Node *predecessor : node->predecessors)
        if (lower(at(predecessor).after, point.before))
          worklist.push_back(predecessor);
    for (const Node *successor : node->successors)
      if (lower(at(successor).before, point.after))
        worklist.push_back(successor);
  }
}

void Solver::collect(PairingPlan &plan) {
  for (const Node *node : range) {
    if (at(node).before == at(node).after)
      continue;
    if (node->kind == Node::Kind::Edge)
      plan.newReleases.push_back({node, root});
    else if (node->kind == Node::Kind::Retain)
      plan.retains.push_back(node->op);
    else
      plan.releases.push_back(node->op);
  }
}

void Solver::cancel(PairingPlan &plan) {
  solve(kMaxCount, /*mayLeakInDeadEnds=*/true);
  collect(plan);
}

/// Marks the nodes that a retain reaches before a release or a hazard.
void Solver::markBelowRetains() {
  SmallVector<const Node *> worklist;
  for (const Node *node : range)
    if (at(node).step == Step::Rise)
      llvm::append_range(worklist, node->successors);
  while (!worklist.empty()) {
    const Node *node = worklist.pop_back_val();
    Point &point = at(node);
    if (point.slot && !std::exchange(point.isMarked, true) &&
        point.step != Step::Fall && point.slot->spare > 0 &&
        !point.slot->isRedefined)
      llvm::append_range(worklist, node->successors);
  }
}

/// Whether `edge` joins a path on which a retain waits for a release.
bool Solver::mayReleaseOn(const Node &edge) {
  return edge.site != EdgeSite::None && at(&edge).slot->mayReleaseEarly &&
         !at(&edge).isMarked && at(edge.successors.front()).isMarked &&
         root.getParentRegion()->isAncestor(edge.op->getParentRegion());
}

bool Solver::pushReleases(PairingPlan &plan) {
  markBelowRetains();
  for (const Node *node : range)
    if (mayReleaseOn(*node))
      at(node).step = Step::Rise;
  solve(/*limit=*/1, /*mayLeakInDeadEnds=*/false);

  PairingPlan found;
  collect(found);
  if (found.retains.empty() ||
      found.newReleases.size() >
          kMaxNewReleasesPerRetain * found.retains.size())
    return false;
  plan.retains.append(found.retains);
  plan.releases.append(found.releases);
  plan.newReleases.append(found.newReleases);
  return true;
}

/// Blames each retain on a hazard that it reaches before another count update.
void Solver::explain(PairingPlan &plan) {
  DenseMap<const Node *, const Node *> blockers;
  SmallVector<const Node *> worklist;
  for (const Node *node : range) {
    if (at(node).step == Step::Keep && at(node).slot->spare == 0) {
      blockers[node] = node;
      worklist.push_back(node);
    }
  }
  while (!worklist.empty()) {
    const Node *node = worklist.pop_back_val();
    const Node *blocker = blockers.at(node);
    for (const Node *other : node->predecessors)
      if (at(other).slot && blockers.try_emplace(other, blocker).second &&
          at(other).step == Step::Keep)
        worklist.push_back(other);
  }

  for (const Node *node : range) {
    if (at(node).step != Step::Rise)
      continue;
    const Node *blocker = blockers.lookup(node);
    plan.misses.push_back({node->op,
                           blocker ? at(blocker).slot->hazard : Hazard::None,
                           blocker ? blocker->op : nullptr});
  }
}

PairingPlan pare::rc::planPairing(const FlowGraph &graph,
                                  const Objects &objects,
                                  const Ownership &ownership) {
  PairingPlan plan;
  Solver solver(graph, objects, ownership);
  for (const Object &object : objects.getAll())
    if (solver.select(object))
      solver.cancel(plan);
  if (!plan.retains.empty())
    return plan;

  // An early release counts on the references of the rest of its family, so
  // nothing else in the family may change along with it.
  llvm::BitVector hasChanged(objects.getNumFamilies());
  for (const Object &object : objects.getAll())
    if (!hasChanged.test(object.family) && solver.select(object))
      hasChanged[object.family] = solver.pushReleases(plan);
  if (!plan.retains.empty())
    return plan;

  for (const Object &object : objects.getAll())
    if (solver.select(object))
      solver.explain(plan);
  return plan;
}
