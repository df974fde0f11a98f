//===- PairObjects.cpp - Pairing on foreign objects -----------------------===//
//
// Functions are visited callees first, so that a call is only as much of a
// barrier as what is left in its callee. In each region, the steps take turns
// until none finds anything: an op that goes is one hazard fewer for the rest.
// A second sweep follows if callers and callees have agreed on more.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "Conventions.h"
#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Transforms/Mem2Reg.h"
#include "pare/Support/Actions.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// A region is analysed afresh at most so often.
static constexpr unsigned kMaxAnalyses = 48;
/// Rotating an inner loop may make it worth rotating the one around it.
static constexpr unsigned kMaxRotations = 3;

/// After so many rounds, a recursion protects none of its arguments.
static constexpr unsigned kMaxSummaryRounds = 4;

using Rule = void (*)(Facts &, Rewriter &);
/// A rule runs only when those before it find nothing, since removing ops
/// outright is better than moving them.
static constexpr Rule kRules[] = {
    removeInert,   simplifyHandshakes, simplifyWeak,  simplifyPools,
    cancelPairs,   cancelWebs,         delayReleases, mergePairs,
    skipNullEdges, movePairs,          cutWebs,       hoistPairs};

namespace {
/// Functions that call each other, or a single one.
struct Cycle {
  SmallVector<FunctionOpInterface, 1> functions;
  bool isRecursive;
};

class Driver {
public:
  explicit Driver(Tally &tally) : tally(tally), conventions(analysis, tally) {}

  void run(Operation *root, ArrayRef<Cycle> cycles);

private:
  void visit(const Cycle &cycle);
  void summarizeRecursion(ArrayRef<FunctionOpInterface> functions);
  void setSummary(FunctionOpInterface function, Summary summary);
  void optimize(FunctionOpInterface function);
  void optimize(Region &region);
  bool applyFirstRule(Facts &facts, bool &isOverBudget);
  void finish(FunctionOpInterface function);

  EffectAnalysis analysis;
  Tally &tally;
  Conventions conventions;
  /// Why the work on a region stopped early.
  DenseMap<Region *, StringRef> obstacles;
};
} // namespace

template <typename Root>
static bool containsForeignOp(Root &root) {
  auto visit = [](Operation *op) {
    return WalkResult(failure(isCountOp(op) || getRole(op) == Role::Casts));
  };
  return root.walk(visit).wasInterrupted();
}

/// Inner regions come first: the graph around one sees what is left in it.
static SmallVector<Region *> findRegions(FunctionOpInterface function) {
  SmallVector<Region *> regions;
  function->walk([&](Operation *op) {
    if (FlowGraph::entersRegionsOf(op))
      return;
    for (Region &region : op->getRegions())
      if (!mayBeGraphRegion(region) && containsForeignOp(region))
        regions.push_back(&region);
  });
  return regions;
}

/// A front end keeps each variable in a slot, which hides what object it is.
static void promoteSlots(FunctionOpInterface function) {
  SmallVector<PromotableAllocationOpInterface> slots;
  function->walk([&](LLVM::AllocaOp slot) {
    if (isa<LLVM::LLVMPointerType>(slot.getElemType()))
      slots.push_back(slot);
  });
  if (slots.empty())
    return;
  OpBuilder builder = OpBuilder::atBlockBegin(&function.front());
  DominanceInfo dominance;
  (void)tryToPromoteMemorySlots(slots, builder, DataLayout::closest(function),
                                dominance);
}

bool Driver::applyFirstRule(Facts &facts, bool &isOverBudget) {
  return llvm::any_of(kRules, [&](Rule rule) {
    Rewriter rewriter(facts, tally);
    facts.renewBudget();
    rule(facts, rewriter);
    isOverBudget |= facts.isOverBudget();
    return rewriter.commit();
  });
}

void Driver::optimize(Region &region) {
  obstacles.erase(&region);
  unsigned numRotations = 0;
  for (unsigned round = 0; containsForeignOp(region); ++round) {
    if (round == kMaxAnalyses) {
      obstacles[&region] = "pairs are still coming free after the last round";
      return;
    }
    Facts facts(region, analysis);
    bool isOverBudget = false;
    if (applyFirstRule(facts, isOverBudget))
      continue;
    if (isOverBudget) {
      obstacles[&region] = "too many objects are live at once";
      return;
    }
    facts.renewBudget();
    if (numRotations++ == kMaxRotations ||
        !rotateLoops(facts.graph, findLoopsToRotate(facts), tally))
      return;
  }
}

void Driver::optimize(FunctionOpInterface function) {
  if (!containsForeignOp(*function.getOperation()) ||
      callsFunctionThatReturnsTwice(function, analysis))
    return;
  promoteSlots(function);
  for (Region *region : findRegions(function))
    optimize(*region);
}

void Driver::finish(FunctionOpInterface function) {
  SmallVector<Region *> regions = findRegions(function);
  if (!regions.empty() && callsFunctionThatReturnsTwice(function, analysis))
    return remarks.missed(function, "ReturnsTwice",
                          "a call here may return twice");
  for (Region *region : regions) {
    if (StringRef obstacle = obstacles.lookup(region); !obstacle.empty()) {
      remarks.missed(region->getParentOp(), "OverBudget", obstacle);
      continue;
    }
    Facts facts(*region, analysis);
    if (function.getContext()->getRemarkEngine())
      explainRetains(facts);
    tightenPairs(facts);
  }
}

void Driver::setSummary(FunctionOpInterface function, Summary summary) {
  summary.givesReference |= conventions.givesReference(function);
  analysis.setSummary(function, summary);
}

/// In a recursion each pair is held up by the releases of the others. If all of
/// them only undo retains, then by induction no call destroys anything.
void Driver::summarizeRecursion(ArrayRef<FunctionOpInterface> functions) {
  Effect effects = Effect::Access | Effect::Leave;
  SmallVector<ArgumentSet> unprotected(functions.size());
  for (unsigned round = 0;; ++round) {
    for (auto [function, arguments] : llvm::zip(functions, unprotected))
      setSummary(function,
                 round == kMaxSummaryRounds
                     ? Summary{.effects = ~Effect::None,
                               .unprotected = ArgumentSet::all()}
                     : Summary{.effects = effects, .unprotected = arguments});
    if (round == kMaxSummaryRounds)
      return;
    bool hasGrown = false;
    for (auto [function, arguments] : llvm::zip(functions, unprotected)) {
      Facts facts(FunctionOpInterface(function).getFunctionBody(), analysis);
      bool arePaired = !callsFunctionThatReturnsTwice(function, analysis) &&
                       areAllReleasesPaired(facts);
      facts.renewBudget();
      Summary found = summarize(facts, /*ignoresReleases=*/arePaired);
      hasGrown |= hasAny(found.effects, ~effects) ||
                  (found.unprotected.bits & ~arguments.bits) != 0;
      effects |= found.effects;
      arguments.bits |= found.unprotected.bits;
    }
    if (!hasGrown)
      return;
  }
}

void Driver::visit(const Cycle &cycle) {
  // The first round removes the nested pairs that would spoil the summary.
  for (unsigned round = 0; round < (cycle.isRecursive ? 2 : 1); ++round) {
    if (cycle.isRecursive)
      summarizeRecursion(cycle.functions);
    for (FunctionOpInterface function : cycle.functions)
      optimize(function);
  }
  for (FunctionOpInterface function : cycle.functions) {
    if (!cycle.isRecursive &&
        !callsFunctionThatReturnsTwice(function, analysis))
      conventions.simplifyResult(function);
    Facts facts(function.getFunctionBody(), analysis);
    setSummary(function, summarize(facts, /*ignoresReleases=*/false));
  }
}

void Driver::run(Operation *root, ArrayRef<Cycle> cycles) {
  conventions.findCalls(root);
  for (const Cycle &cycle : cycles)
    visit(cycle);
  conventions.findCalls(root);
  if (conventions.findLentParameters(root))
    for (const Cycle &cycle : cycles)
      visit(cycle);
  for (const Cycle &cycle : cycles)
    for (FunctionOpInterface function : cycle.functions)
      finish(function);
}

void foreign::pairObjects(Operation *root, Tally &tally) {
  if (!containsForeignOp(*root) || !mayRewrite(root, "pair foreign counts"))
    return;
  SmallVector<Cycle> cycles;
  const CallGraph calls(root);
  for (auto nodes = llvm::scc_begin(&calls); !nodes.isAtEnd(); ++nodes) {
    Cycle &cycle = cycles.emplace_back(Cycle{{}, nodes.hasCycle()});
    for (const CallGraphNode *node : *nodes)
      if (!node->isExternal() && !mayBeGraphRegion(*node->getCallableRegion()))
        if (auto function = dyn_cast<FunctionOpInterface>(
                node->getCallableRegion()->getParentOp()))
          cycle.functions.push_back(function);
  }
  Driver(tally).run(root, cycles);
}
