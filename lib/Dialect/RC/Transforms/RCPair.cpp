//===- RCPair.cpp - Remove retains and releases that cancel ---------------===//
//
// Each round analyses a region afresh and then applies one plan:
//
//   FlowGraph   control flow, and what each op does with references
//   Objects     which values are the same array
//   Ownership   how much lower each count may be at each point
//   Pairing     which retains and releases balance within those limits
//
// A release that goes is one hazard fewer for the pairs around it, so rounds
// repeat until nothing changes.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Pairing.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/RegionKindInterface.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Remarks.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCPAIRPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare::rc;

static constexpr unsigned kMaxRounds = 8;
static constexpr pare::Remarks remarks("rc-pair");

namespace {
struct RCPair : pare::impl::RCPairPassBase<RCPair> {
  void runOnOperation() override;
  void pair(Region &region, CountEffectAnalysis &effects, bool explains);
  void apply(const PairingPlan &plan);
};
} // namespace

static bool containsRetain(Region &region) {
  return region.walk([](RetainOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// Returns a terminator that runs exactly when control takes `edge`.
static Operation *materializeEdge(const Node &edge) {
  Operation *op = edge.op;
  OpBuilder builder(op->getContext());
  switch (edge.site) {
  case EdgeSite::BeforeTerminator:
    return op;
  case EdgeSite::NewBlock: {
    Block *target = op->getSuccessor(edge.successorIndex);
    SmallVector<Location> locations(target->getNumArguments(), op->getLoc());
    Block *block =
        builder.createBlock(target, target->getArgumentTypes(), locations);
    op->setSuccessor(block, edge.successorIndex);
    return cf::BranchOp::create(builder, op->getLoc(), target,
                                block->getArguments());
  }
  case EdgeSite::NewElse:
    // An `if` without an `else` yields nothing, so both end alike.
    builder.createBlock(&op->getRegion(1));
    return builder.clone(*op->getRegion(0).front().getTerminator());
  case EdgeSite::None:
    break;
  }
  llvm_unreachable("planned a release on an edge that cannot hold one");
}

static void report(const PairingPlan::Miss &miss) {
  switch (miss.hazard) {
  case Hazard::None:
    return remarks.missed(miss.retain, "Unbalanced",
                          "releases do not match this retain on every path");
  case Hazard::Destruction:
    return remarks.missed(miss.retain, "MayDestroy",
                          "without this retain, '" +
                              miss.blocker->getName().getStringRef() +
                              "' may destroy the object while it is in use");
  case Hazard::UniquenessTest:
    return remarks.missed(miss.retain, "CountObserved",
                          "without this retain, '" +
                              miss.blocker->getName().getStringRef() +
                              "' may find the object unique");
  }
}

void RCPair::apply(const PairingPlan &plan) {
  DenseMap<const Node *, Operation *> terminators;
  for (auto [edge, object] : plan.newReleases) {
    Operation *&terminator = terminators[edge];
    if (!terminator)
      terminator = materializeEdge(*edge);
    OpBuilder builder(terminator);
    auto release = ReleaseOp::create(builder, terminator->getLoc(), object);
    remarks.passed(release, "ReleasePushed",
                   "moved a release into this branch, to cancel it in another");
  }
  for (Operation *retain : plan.retains) {
    remarks.passed(retain, "PairRemoved",
                   "removed this retain and the releases that match it");
    retain->erase();
  }
  for (Operation *release : plan.releases)
    release->erase();
  numRetainsRemoved += plan.retains.size();
  numReleasesRemoved += plan.releases.size();
  numReleasesPushed += plan.newReleases.size();
}

void RCPair::pair(Region &region, CountEffectAnalysis &effects, bool explains) {
  auto giveUp = [&](const Twine &reason) {
    if (explains)
      remarks.missed(region.getParentOp(), "OverBudget", reason);
  };
  for (unsigned round = 0; containsRetain(region); ++round) {
    if (round == kMaxRounds)
      return giveUp("pairs are still coming free after the last round");
    FlowGraph graph(region, effects);
    Objects objects(graph, effects);
    std::optional<Ownership> ownership = Ownership::compute(graph, objects);
    if (!ownership)
      return giveUp("too many objects are live at once");
    PairingPlan plan = planPairing(graph, objects, *ownership);
    if (explains)
      llvm::for_each(plan.misses, report);
    if (plan.retains.empty())
      return;
    apply(plan);
  }
}

void RCPair::runOnOperation() {
  // Inner regions go first: the graph around one sees what is left in it.
  SmallVector<Region *> regions;
  getOperation()->walk([&](Operation *op) {
    if (FlowGraph::entersRegionsOf(op))
      return;
    for (Region &region : op->getRegions())
      if (!mayBeGraphRegion(region) && containsRetain(region))
        regions.push_back(&region);
  });
  if (regions.empty())
    return markAllAnalysesPreserved();

  // A callee that loses its pairs may no longer release anything, so a second
  // sweep follows with new summaries.
  for (bool isLast : {false, true}) {
    CountEffectAnalysis effects(getOperation());
    for (Region *region : regions)
      pair(*region, effects, /*explains=*/isLast);
  }
}
