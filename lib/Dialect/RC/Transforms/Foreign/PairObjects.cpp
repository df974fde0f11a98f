//===- PairObjects.cpp - Pairing on foreign objects -----------------------===//
//
// Functions are visited callees first, so that a call is only as much of a
// barrier as what is left in its callee. In each region, the steps take turns
// until none finds anything: an op that goes is one hazard fewer for the rest.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "mlir/Analysis/CallGraph.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Transforms/Mem2Reg.h"
#include "pare/Support/LLVMAttributes.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// A region is analysed afresh at most so often.
static constexpr unsigned kMaxAnalyses = 48;
/// Rotating an inner loop may make it worth rotating the one around it.
static constexpr unsigned kMaxRotations = 3;

using Rule = void (*)(Facts &, Rewriter &);
/// A rule runs only when those before it find nothing, since removing ops
/// outright is better than moving them.
static constexpr Rule kRules[] = {
    removeInert, simplifyHandshakes, simplifyWeak,  simplifyPools, cancelPairs,
    cancelWebs,  delayReleases,      skipNullEdges, movePairs,     mergePairs};

namespace {
class Driver {
public:
  explicit Driver(Tally &tally) : tally(tally) {}

  void visitCycle(ArrayRef<FunctionOpInterface> functions, bool isRecursive);

private:
  void optimize(FunctionOpInterface function, bool isLast);
  void optimize(Region &region, bool isLast);
  bool applyFirstRule(Facts &facts, bool &isOverBudget);
  bool returnsTwice(FunctionOpInterface function);
  void promoteSlots(FunctionOpInterface function);
  void summarizeCycle(ArrayRef<FunctionOpInterface> functions);

  EffectAnalysis analysis;
  Tally &tally;
};
} // namespace

template <typename Root>
static bool containsForeignOp(Root &root) {
  auto visit = [](Operation *op) {
    return WalkResult(failure(isForeign(op) || getRole(op) == Role::Casts));
  };
  return root.walk(visit).wasInterrupted();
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

void Driver::optimize(Region &region, bool isLast) {
  auto giveUp = [&](const Twine &reason) {
    if (isLast)
      remarks.missed(region.getParentOp(), "OverBudget", reason);
  };
  unsigned numRotations = 0;
  for (unsigned round = 0; containsForeignOp(region); ++round) {
    if (round == kMaxAnalyses)
      return giveUp("pairs are still coming free after the last round");
    Facts facts(region, analysis);
    bool isOverBudget = false;
    if (applyFirstRule(facts, isOverBudget))
      continue;
    if (isOverBudget)
      return giveUp("too many objects are live at once");
    facts.renewBudget();
    if (numRotations++ < kMaxRotations &&
        rotateLoops(facts.graph, findLoopsToRotate(facts), tally))
      continue;
    if (!isLast)
      return;
    facts.renewBudget();
    if (region.getContext()->getRemarkEngine())
      explainRetains(facts);
    return tightenPairs(facts);
  }
}

/// A second return takes a path that the flow graph does not have.
bool Driver::returnsTwice(FunctionOpInterface function) {
  auto visit = [&](CallOpInterface call) {
    return WalkResult(
        failure(hasLLVMAttribute(call, "returns_twice") ||
                hasLLVMAttribute(analysis.getCallee(call), "returns_twice")));
  };
  return function->walk(visit).wasInterrupted();
}

/// A front end keeps each variable in a slot, which hides what object it is.
void Driver::promoteSlots(FunctionOpInterface function) {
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

void Driver::optimize(FunctionOpInterface function, bool isLast) {
  if (!containsForeignOp(*function.getOperation()))
    return;
  if (returnsTwice(function)) {
    if (isLast)
      remarks.missed(function, "ReturnsTwice", "a call here may return twice");
    return;
  }
  promoteSlots(function);
  // Inner regions go first: the graph around one sees what is left in it.
  SmallVector<Region *> regions;
  function->walk([&](Operation *op) {
    if (FlowGraph::entersRegionsOf(op))
      return;
    for (Region &region : op->getRegions())
      if (!mayBeGraphRegion(region) && !region.empty())
        regions.push_back(&region);
  });
  for (Region *region : regions)
    optimize(*region, isLast);
}

/// In a recursion each pair is held up by the releases of the others. If all of
/// them only undo retains, then by induction no call destroys anything.
void Driver::summarizeCycle(ArrayRef<FunctionOpInterface> functions) {
  for (FunctionOpInterface function : functions)
    analysis.setSummary(function, {Effect::Access | Effect::Leave});
  Effect effects = Effect::Access | Effect::Leave;
  for (FunctionOpInterface function : functions) {
    Facts facts(function.getFunctionBody(), analysis);
    bool arePaired = !returnsTwice(function) && areAllReleasesPaired(facts);
    facts.renewBudget();
    effects |= summarize(facts, /*ignoresReleases=*/arePaired).effects;
  }
  for (FunctionOpInterface function : functions)
    analysis.setSummary(function, {effects});
}

void Driver::visitCycle(ArrayRef<FunctionOpInterface> functions,
                        bool isRecursive) {
  if (isRecursive) {
    summarizeCycle(functions);
    for (FunctionOpInterface function : functions)
      optimize(function, /*isLast=*/false);
    summarizeCycle(functions);
  }
  for (FunctionOpInterface function : functions) {
    optimize(function, /*isLast=*/true);
    Facts facts(function.getFunctionBody(), analysis);
    analysis.setSummary(function, summarize(facts, /*ignoresReleases=*/false));
  }
}

void foreign::pairObjects(Operation *root, Tally &tally) {
  if (!containsForeignOp(*root))
    return;
  Driver driver(tally);
  const CallGraph calls(root);
  for (auto cycle = llvm::scc_begin(&calls); !cycle.isAtEnd(); ++cycle) {
    SmallVector<FunctionOpInterface> functions;
    for (const CallGraphNode *node : *cycle)
      if (!node->isExternal() && !mayBeGraphRegion(*node->getCallableRegion()))
        if (auto function = dyn_cast<FunctionOpInterface>(
                node->getCallableRegion()->getParentOp()))
          functions.push_back(function);
    driver.visitCycle(functions, cycle.hasCycle());
  }
}
