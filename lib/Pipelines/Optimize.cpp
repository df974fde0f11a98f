//===- Optimize.cpp - The --pare-optimize pipeline ------------------------===//

#include "Conversion/TensorsToLoops/ToLoops.h"
#include "Dialect/Offload/Transforms/ExpandCopies.h"
#include "PrivatePasses.h"
#include "Transforms/Loops/Preparation.h"
#include "Transforms/Simplify/Simplify.h"

#include "pare/Conversion/LoopsToOffload/Passes.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Pipelines/Pipelines.h"
#include "pare/Transforms/Constraints/Passes.h"
#include "pare/Transforms/Loops/Passes.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

static void addCleanUp(OpPassManager &pm) {
  pm.addPass(pare::createSimplifyPass());
  pm.addPass(createCSEPass());
}

void pare::buildOptimizePipeline(OpPassManager &pm,
                                 const OptimizeOptions &options) {
  pm.addPass(createTryToLoopsPass());
  addOptimizations(pm, options);
}

void pare::addOptimizations(OpPassManager &pm, const OptimizeOptions &options) {
  // A program that fails to compile must do so at any level of optimization.
  pm.addPass(createCheckMarksPass());
  pm.addPass(createSimplifyImplicitPass());
  pm.addPass(createRCInferBorrowsPass());
  pm.addPass(createRCInsertPass());
  pm.addPass(createRCReusePass());
  pm.addPass(createPromoteSlotsPass());
  pm.addPass(createInlinePrivatePass(Inlining::BeforeGuarantee));
  // The guarantee is kept before a clean-up can change what was checked.
  pm.addPass(createEliminateTailRecursionPass({.onlyMarked = true}));
  pm.addPass(createInlinePrivatePass(Inlining::BeforeRecursion));

  // A function that has become a loop can be inlined, which may show that a
  // pair around its call was needless, and make a tail call in its caller.
  for (int round = 0; round < 2; ++round) {
    addCleanUp(pm);
    pm.addPass(createRCPairPass());
    pm.addPass(createEliminateTailRecursionPass({.marksTailCalls = false}));
    pm.addPass(createInlinePrivatePass());
  }
  pm.addPass(createRCReusePass());
  // A slot that was passed to a callee may no longer escape.
  pm.addPass(createPromoteSlotsPass());
  pm.addPass(createHoistViewsPass());
  addCleanUp(pm);

  // LLVM finds most flags again, and until then they would only add poison to
  // what is hoisted.
  EliminateConstraintsPassOptions constraints;
  constraints.addFlags = false;
  pm.addPass(createEliminateConstraintsPass(constraints));
  addCleanUp(pm);
  pm.addPass(createHoistGuardsPass());
  pm.addPass(createHoistViewsPass());
  pm.addPass(createHoistChecksPass());
  addCleanUp(pm);

  if (options.target != Target::CPU) {
    pm.addPass(createExpandCopiesPass());
    ConvertLoopsToOffloadPassOptions offload;
    offload.count = options.count;
    offload.optionalDevice = options.target == Target::Auto;
    if (options.offloadThreshold.hasValue())
      offload.threshold = options.offloadThreshold;
    pm.addPass(createConvertLoopsToOffloadPass(offload));
  }
  OptimizeLoopsPassOptions loops;
  loops.cpu = options.cpu;
  loops.threads = options.threads;
  pm.addPass(createOptimizeLoopsPass(loops));
  addCleanUp(pm);
  pm.addPass(createRCUseStackPass());
}
