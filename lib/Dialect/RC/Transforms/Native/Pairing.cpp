//===- Pairing.cpp - Which retains and releases cancel --------------------===//
//
// `Ownership` limits the deficit of each array. A release that is added on an
// edge raises the deficit as a removed retain does, so the same solver pushes
// releases into branches.
//
//===----------------------------------------------------------------------===//

#include "Pairing.h"

#include "../Edges.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// The most releases that may be added for each retain that goes.
static constexpr size_t kMaxNewReleasesPerRetain = 16;

namespace {
/// Solves for one object at a time, in time linear in its range.
class Solver {
public:
  Solver(const ArrayFlow &graph, const Ownership &ownership)
      : graph(graph), ownership(ownership), points(graph.size()),
        deficits(graph) {}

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

  void solve(Count limit, bool mayLeakInDeadEnds);
  void markBelowRetains();
  bool mayReleaseOn(unsigned edge);
  void collect(PairingPlan &plan);

  const ArrayFlow &graph;
  const Ownership &ownership;
  SmallVector<Point, 0> points;
  Deficits deficits;
  Value root;
  ArrayRef<Slot> range;
};
} // namespace

bool Solver::select(const Object &object) {
  for (const Slot &slot : range)
    points[slot.node] = {};
  root = object.root;
  range = ownership.getRange(object);

  bool isRetained = false;
  bool isReleased = false;
  for (const Slot &slot : range) {
    points[slot.node] = {&slot, slot.step};
    isRetained |= slot.step == Step::Rise;
    isReleased |= slot.step == Step::Fall;
  }
  return isRetained && isReleased;
}

void Solver::solve(Count limit, bool mayLeakInDeadEnds) {
  auto isOutside = [&](unsigned other) {
    return !points[other].slot || points[other].slot->isRedefined;
  };
  // A dead end has no release to match, and cannot tell that a retain is gone.
  auto endsRange = [&](unsigned other) {
    return !points[other].slot &&
           !(mayLeakInDeadEnds && graph.isDeadEnd(other));
  };
  deficits.clear();
  for (const Slot &slot : range) {
    ArrayRef<unsigned> predecessors = graph.getPredecessors(slot.node);
    ArrayRef<unsigned> successors = graph.getSuccessors(slot.node);
    bool begins = predecessors.empty() || llvm::any_of(predecessors, isOutside);
    bool ends =
        slot.isRedefined || llvm::any_of(successors, endsRange) ||
        (successors.empty() && graph[slot.node].kind == Node::Kind::Exit);
    deficits.add(slot.node, points[slot.node].step, begins ? 0 : limit,
                 ends ? 0 : std::min(limit, slot.spare));
  }
  deficits.solve();
}

void Solver::collect(PairingPlan &plan) {
  for (const Slot &slot : range) {
    if (!deficits.changesAt(slot.node))
      continue;
    const Node &node = graph[slot.node];
    if (node.kind == Node::Kind::Edge)
      plan.newReleases.push_back({&node, root});
    else if (node.kind == Node::Kind::Retain)
      plan.retains.push_back(node.op);
    else
      plan.releases.push_back(node.op);
  }
}

void Solver::cancel(PairingPlan &plan) {
  solve(kMaxCount, /*mayLeakInDeadEnds=*/true);
  collect(plan);
}

/// Marks the nodes that a retain reaches before a release or a hazard.
void Solver::markBelowRetains() {
  SmallVector<unsigned> worklist;
  for (const Slot &slot : range)
    if (slot.step == Step::Rise)
      llvm::append_range(worklist, graph.getSuccessors(slot.node));
  while (!worklist.empty()) {
    unsigned node = worklist.pop_back_val();
    Point &point = points[node];
    if (point.slot && !std::exchange(point.isMarked, true) &&
        point.step != Step::Fall && point.slot->spare > 0 &&
        !point.slot->isRedefined)
      llvm::append_range(worklist, graph.getSuccessors(node));
  }
}

/// Whether `edge` joins a path on which a retain waits for a release.
bool Solver::mayReleaseOn(unsigned edge) {
  ArrayRef<unsigned> successors = graph.getSuccessors(edge);
  return points[edge].slot->mayReleaseEarly && !points[edge].isMarked &&
         successors.size() == 1 && points[successors.front()].isMarked &&
         llvm::is_contained({EdgeSite::BeforeTerminator, EdgeSite::NewBlock,
                             EdgeSite::NewElse},
                            graph[edge].site) &&
         canHold(graph[edge], root);
}

bool Solver::pushReleases(PairingPlan &plan) {
  markBelowRetains();
  for (const Slot &slot : range)
    if (mayReleaseOn(slot.node))
      points[slot.node].step = Step::Rise;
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

void Solver::explain(PairingPlan &plan) {
  SmallVector<unsigned> hazards;
  for (const Slot &slot : range)
    if (slot.step == Step::Keep && slot.spare == 0)
      hazards.push_back(slot.node);
  auto blockers = findBlockers(graph, hazards, [&](unsigned node) {
    return points[node].slot && points[node].step == Step::Keep;
  });
  for (const Slot &slot : range) {
    if (slot.step != Step::Rise)
      continue;
    auto found = blockers.find(slot.node);
    plan.misses.push_back(found == blockers.end()
                              ? Miss{graph[slot.node].op, Hazard::None, nullptr}
                              : Miss{graph[slot.node].op,
                                     points[found->second].slot->hazard,
                                     graph[found->second].op});
  }
}

PairingPlan pare::rc::planPairing(const ArrayFlow &graph,
                                  const Objects &objects,
                                  const Ownership &ownership, bool explains) {
  PairingPlan plan;
  Solver solver(graph, ownership);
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
  if (!plan.retains.empty() || !explains)
    return plan;

  for (const Object &object : objects.getAll())
    if (solver.select(object))
      solver.explain(plan);
  return plan;
}
