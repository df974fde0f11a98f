//===- OptimizeLoops.cpp - Loop nests for a CPU ---------------------------===//
//
//   nest  ->  scf.if %guard { tiles, vectors, threads } else { nest }
//
// For each nest: a draft, which is a copy in normal form; its model; the guard,
// which tests what the model assumes; a plan; and the plan's code. The input
// changes only in the last step, so any earlier one may give up.
//
//===----------------------------------------------------------------------===//

#include "ModelledNest.h"
#include "Nests.h"
#include "Normalize.h"
#include "PlanEmitter.h"

#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/Actions.h"
#include "pare/Support/Walks.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::pare {
#define GEN_PASS_DEF_OPTIMIZELOOPSPASS
#include "pare/Transforms/Loops/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr Remarks kRemarks("optimize-loops");

namespace {
struct OptimizeLoops : pare::impl::OptimizeLoopsPassBase<OptimizeLoops> {
  using Base::Base;

  void runOnOperation() override;
  bool optimize(Operation *loop, const Processor &processor);

  OverBudget overBudget;
};
} // namespace

bool OptimizeLoops::optimize(Operation *loop, const Processor &processor) {
  if (!mayRewrite(loop, "optimize a nest"))
    return false;
  ModelledNest nest(loop, overBudget.getShare(loop, budget), kRemarks);
  llvm::scope_exit record(
      [&] { overBudget.record(loop, nest.getModel().getContext()); });
  if (!nest.start(minWork, ModelledNest::Destination::CPU))
    return false;

  CPUPlans planned = planForCPU(nest.getModel(), processor, threads != 1);
  // Unless they are fused, neighbours are better off with guards of their own.
  if (isa<scf::ExecuteRegionOp>(loop) && !planned.isFused)
    return false;
  PlanEmitter planEmitter(nest.getEmitter(), nest.getModel());
  planEmitter.emitNest(planned.plans, nest.getVersion());
  bool isThreaded = planEmitter.emitThreads(minThreadWork);
  planEmitter.hoistPacks(nest.getVersion());

  if (minWork > 0) {
    scf::IfOp version = nest.getVersion();
    IslEmitter &emitter = nest.getEmitter();
    emitter.getBuilder().setInsertionPoint(version);
    Value pays = emitter.emitCondition(
        planned.worthwhile, nest.getModel().getContext().getUniverse());
    version.getConditionMutable().assign(
        emitter.getBuilder().createOrFold<arith::AndIOp>(
            version.getLoc(), version.getCondition(), pays));
  }

  SmallVector<StringRef> gains;
  for (auto [isGained, name] :
       {std::pair(planned.isInterchanged, "interchanged"),
        std::pair(planned.isFused, "fused"),
        std::pair(planned.isTiled, "tiled"),
        std::pair(planned.isPacked, "packed"),
        std::pair(planEmitter.hasVectorized(), "vectorized"),
        std::pair(planEmitter.hasJammed(), "register-blocked"),
        std::pair(isThreaded, "threaded")})
    if (isGained)
      gains.push_back(name);
  if (!nest.commit(gains.empty() ? "no other order of its iterations is better"
                                 : ""))
    return false;

  markFinal(loop);
  kRemarks.passed(loop, "NestOptimized",
                  "the nest was " + llvm::join(gains, ", "));
  ++numOptimized;
  numTiled += planned.isTiled;
  numVectorized += planEmitter.hasVectorized();
  numThreaded += isThreaded;
  return true;
}

void OptimizeLoops::runOnOperation() {
  std::optional<Processor> processor = Processor::lookUp(cpu);
  if (!processor) {
    emitError(getOperation()->getLoc()) << "unknown CPU '" << cpu << "'";
    return signalPassFailure();
  }
  overBudget = {};
  promoteSlots(getOperation());
  forEachGroup(getOperation(),
               [&](Operation *group) { optimize(group, *processor); });
  forEachNest(getOperation(), kRemarks, [&](Operation *loop) {
    return !holds<offload::LaunchOp>(loop) && optimize(loop, *processor)
               ? nullptr
               : loop;
  });
}
