//===- PairArrays.cpp - Pairing on native objects -------------------------===//
//
// Each round analyses a region afresh and then applies one plan:
//
//   ArrayFlow   control flow, and what each op does with references
//   Objects     which values are the same array
//   Ownership   how much lower each count may be at each point
//   Pairing     which retains and releases balance within those limits
//
// A release that goes is one hazard fewer for the pairs around it, so rounds
// repeat until nothing changes.
//
//===----------------------------------------------------------------------===//

#include "PairArrays.h"

#include "../Edges.h"
#include "Pairing.h"
#include "mlir/IR/RegionKindInterface.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/Actions.h"

using namespace mlir;
using namespace mlir::pare::rc;

static constexpr unsigned kMaxRounds = 8;

static bool containsRetain(Region &region) {
  auto visit = [](RetainOp retain) {
    return WalkResult(success(isForeign(retain)));
  };
  return region.walk(visit).wasInterrupted();
}

static void apply(const PairingPlan &plan, Tally &tally) {
  EdgeWriter edges;
  for (auto [edge, object] : plan.newReleases) {
    OpBuilder builder = edges.at(*edge);
    auto release = ReleaseOp::create(builder, edge->op->getLoc(), object);
    remarks.passed(release, "ReleasePushed",
                   "moved a release into this branch, to cancel it in another");
  }
  tally.releasesPushed += plan.newReleases.size();
  for (Operation *op :
       llvm::concat<Operation *const>(plan.retains, plan.releases))
    erasePaired(op, tally);
}

static void pair(Region &region, CountEffectAnalysis &effects, bool explains,
                 Tally &tally) {
  auto giveUp = [&](const Twine &reason) {
    if (explains)
      remarks.missed(region.getParentOp(), "OverBudget", reason);
  };
  for (unsigned round = 0; containsRetain(region); ++round) {
    if (round == kMaxRounds)
      return giveUp("pairs are still coming free after the last round");
    ArrayFlow graph(region, effects);
    Objects objects(graph, effects);
    std::optional<Ownership> ownership = Ownership::compute(graph, objects);
    if (!ownership)
      return giveUp("too many objects are live at once");
    PairingPlan plan =
        planPairing(graph, objects, *ownership,
                    explains && region.getContext()->getRemarkEngine());
    llvm::for_each(plan.misses, reportMiss);
    if (plan.retains.empty())
      return;
    apply(plan, tally);
  }
}

void pare::rc::pairArrays(Operation *root, Tally &tally) {
  // Inner regions go first: the graph around one sees what is left in it.
  SmallVector<Region *> regions;
  root->walk([&](Operation *op) {
    if (FlowGraph::entersRegionsOf(op))
      return;
    for (Region &region : op->getRegions())
      if (!mayBeGraphRegion(region) && containsRetain(region))
        regions.push_back(&region);
  });
  if (regions.empty())
    return;

  // A callee that loses its pairs may no longer release anything, so a second
  // sweep follows with new summaries.
  for (bool isLast : {false, true}) {
    CountEffectAnalysis effects(root);
    for (Region *region : regions)
      if (mayRewrite(region->getParentOp(), "pair native counts"))
        pair(*region, effects, /*explains=*/isLast, tally);
  }
}
