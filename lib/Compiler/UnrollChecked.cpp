//===- UnrollChecked.cpp - Unrolling loops that keep a check --------------===//
//
// LLVM does not unroll a loop of unknown length that has a second exit, for
// fear of many branches that are hard to predict. A check is never taken, so
// its loop gains as much from unrolling as it would without the check.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

/// A loop with more is most often the fallback of a guard, and does not run.
static constexpr unsigned kMaxChecks = 2;

static bool leavesEarlyOnlyToFail(const Loop &loop) {
  SmallVector<Loop::Edge> exits;
  loop.getExitEdges(exits);
  erase_if(exits,
           [&](Loop::Edge exit) { return exit.first == loop.getLoopLatch(); });
  return !exits.empty() && exits.size() <= kMaxChecks &&
         all_of(exits, [](Loop::Edge exit) {
           return isa<UnreachableInst>(exit.second->getTerminator());
         });
}

/// How many copies of its body the target would give `loop` if it had one exit.
static unsigned chooseCount(Loop &loop, ScalarEvolution &evolution,
                            const TargetTransformInfo &target,
                            OptimizationRemarkEmitter &remarks) {
  TargetTransformInfo::UnrollingPreferences preferences =
      gatherUnrollingPreferences(&loop, evolution, target, nullptr, nullptr,
                                 remarks, /*OptLevel=*/3, {}, {}, {}, {}, {},
                                 {});
  UnrollCostEstimator cost(&loop, target, SmallPtrSet<const Value *, 1>(),
                           preferences.BEInsns);
  if (!preferences.Runtime || !cost.canUnroll() ||
      !cost.ConvergenceAllowsRuntime)
    return 1;
  unsigned count = preferences.DefaultUnrollRuntimeCount;
  while (count > 1 && cost.getUnrolledLoopSize(preferences, count) >
                          preferences.PartialThreshold)
    count /= 2;
  return count;
}

PreservedAnalyses
mlir::pare::UnrollCheckedPass::run(Function &function,
                                   FunctionAnalysisManager &analyses) {
  auto &loops = analyses.getResult<LoopAnalysis>(function);
  auto candidates = filter_to_vector(loops.getLoopsInPreorder(), [](Loop *it) {
    return it->isInnermost() && leavesEarlyOnlyToFail(*it);
  });
  if (candidates.empty())
    return PreservedAnalyses::all();

  auto &dominators = analyses.getResult<DominatorTreeAnalysis>(function);
  auto &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  auto &assumptions = analyses.getResult<AssumptionAnalysis>(function);
  auto &target = analyses.getResult<TargetIRAnalysis>(function);
  OptimizationRemarkEmitter remarks(&function);
  for (Loop *outermost : to_vector(loops)) {
    simplifyLoop(outermost, &dominators, &loops, &evolution, &assumptions,
                 nullptr, /*PreserveLCSSA=*/false);
    formLCSSARecursively(*outermost, dominators, &loops, &evolution);
  }
  for (Loop *loop : candidates) {
    UnrollLoopOptions options{};
    options.Count = chooseCount(*loop, evolution, target, remarks);
    options.Runtime = true;
    options.RuntimeUnrollMultiExit = true;
    options.SCEVExpansionBudget = SCEVCheapExpansionBudget;
    if (options.Count > 1 && !(hasUnrollTransformation(loop) & TM_Disable) &&
        UnrollLoop(loop, options, &loops, &evolution, &dominators, &assumptions,
                   &target, &remarks, /*PreserveLCSSA=*/true) ==
            LoopUnrollResult::PartiallyUnrolled)
      loop->setLoopAlreadyUnrolled();
  }
  return PreservedAnalyses::none();
}
