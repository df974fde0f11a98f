//===- Pairing.cpp - Which retains and releases cancel --------------------===//
//
// `Ownership` limits the deficit of each array. A release that is added on an
// edge raises the deficit as a removed retain does, so the same solver pushes
// releases into branches.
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
  Solver(const ArrayFlow &graph, const Objects &objects,
         const Ownership &ownership)
      : graph(graph), objects(objects), ownership(ownership),
        points(graph.size()), deficits(graph) {}

  /// Turns to `object`. Fails if it is not both retained and released.
  bool select(const Object &object);

  void cancel(PairingPlan &plan);
  bool pushReleases(PairingPlan &plan);
  void explain(PairingPlan &plan);

private:
  /// The selected object at one node.
  struct Point {
    /// Null outside its range.
    const Slot *slot = nullptr;
    /// What the node may do to the deficit.
    Step step = Step::Keep;
    bool isMarked = false;
  };

  Point &at(const Node *node) { return points[node->index]; }
  void solve(Count limit, bool mayLeakInDeadEnds);
  void markBelowRetains();
  bool mayReleaseOn(const Node &edge);
  void collect(PairingPlan &plan);

  const ArrayFlow &graph;
  const Objects &objects;
  const Ownership &ownership;
  SmallVector<Point, 0> points;
  Deficits deficits;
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

void Solver::solve(Count limit, bool mayLeakInDeadEnds) {
  auto isOutside = [&](const Node *other) {
    return !at(other).slot || at(other).slot->isRedefined;
  };
  // A dead end has no release to match, and cannot tell that a retain is gone.
  auto endsRange = [&](const Node *other) {
    return !at(other).slot && !(mayLeakInDeadEnds && graph.isDeadEnd(*other));
  };
  deficits.clear();
  for (const Node *node : range) {
    const Point &point = at(node);
    bool begins = node->predecessors.empty() ||
                  llvm::any_of(node->predecessors, isOutside);
    bool ends = node->kind == Node::Kind::Exit || point.slot->isRedefined ||
                llvm::any_of(node->successors, endsRange);
    deficits.add(node->index, point.step, begins ? 0 : limit,
                 ends ? 0 : std::min(limit, point.slot->spare));
  }
  deficits.solve();
}

void Solver::collect(PairingPlan &plan) {
  for (const Node *node : range) {
    if (!deficits.changesAt(node->index))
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
  return llvm::is_contained({EdgeSite::BeforeTerminator, EdgeSite::NewBlock,
                             EdgeSite::NewElse},
                            edge.site) &&
         at(&edge).slot->mayReleaseEarly && !at(&edge).isMarked &&
         at(edge.successors.front()).isMarked &&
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

PairingPlan pare::rc::planPairing(const ArrayFlow &graph,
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
