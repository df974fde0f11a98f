//===- EliminateTailRecursion.cpp - Recursion to loops --------------------===//

#include "pare/Support/Actions.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "Eliminator.h"
#include "Guarantee.h"
#include "Rewrites.h"

#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Support/UndefinedOperands.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::pare {
#define GEN_PASS_DEF_ELIMINATETAILRECURSIONPASS
#include "pare/Transforms/TailRecursion/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

namespace {
class EliminateTailRecursion
    : public pare::impl::EliminateTailRecursionPassBase<
          EliminateTailRecursion> {
public:
  using Base::Base;

  void runOnOperation() override;

private:
  LogicalResult visitCycles(Program &program, const Guarantee &guarantee);
  LogicalResult visit(const Component &cycle, Program &program,
                      const Guarantee &guarantee);
  void report(const Findings &findings);
};
} // namespace

void EliminateTailRecursion::report(const Findings &findings) {
  for (const Recursion &recursion : findings.recursions) {
    for (Operation *call : recursion.getCalls()) {
      remarks.passed(call, "CallEliminated",
                     "the recursive call became the next iteration of a loop");
      ++numEliminated;
    }
  }
  for (const KeptCall &kept : findings.keptCalls)
    remarks.missed(kept.call, "CallKept",
                   "the recursive call stays: " + kept.reason);
  numKept += findings.keptCalls.size();
}

LogicalResult EliminateTailRecursion::visit(const Component &cycle,
                                            Program &program,
                                            const Guarantee &guarantee) {
  bool isCovered = guarantee.covers(cycle.functions.front());
  if (!isCovered &&
      (onlyMarked || checkOnly ||
       !mayRewrite(cycle.functions.front(), "eliminate a recursion")))
    return success();
  Findings findings = analyzeCalls(cycle.functions, program);
  if (isCovered && !findings.keptCalls.empty()) {
    for (const KeptCall &kept : findings.keptCalls)
      if (!kept.isConsequence)
        guarantee.reportBroken(kept.call, kept.reason);
    return failure();
  }
  if (checkOnly)
    return success();

  report(findings);
  Eliminator eliminator(program);
  for (Recursion &recursion : findings.recursions)
    eliminator.eliminate(std::move(recursion));
  numAccumulators += eliminator.numAccumulators;
  numCounted += eliminator.numCounted;
  numGuarded += eliminator.numGuarded;
  numMerged += eliminator.numMerged;
  return success();
}

LogicalResult EliminateTailRecursion::visitCycles(Program &program,
                                                  const Guarantee &guarantee) {
  SmallVector<Component> components = program.calls.findComponents();
  if (llvm::none_of(components, std::mem_fn(&Component::isCycle)))
    return success();
  bool hasFailed = false;
  for (const Component &component : components) {
    program.behaviours.summarize(component);
    hasFailed |=
        component.isCycle && failed(visit(component, program, guarantee));
  }
  return failure(hasFailed);
}

void EliminateTailRecursion::runOnOperation() {
  if (!checkOnly)
    rc::Holders(getOperation()).pinReleases(getOperation());
  Program before(getOperation());
  bool hasMarks = llvm::any_of(before.calls.getFunctions(), isMarked);
  if (!hasMarks && (onlyMarked || checkOnly))
    return markAllAnalysesPreserved();
  before.calls.countUses();
  Guarantee guarantee(before.calls);
  LogicalResult pointers = guarantee.checkPointers();
  if (failed(visitCycles(before, guarantee)) || failed(pointers))
    return signalPassFailure();
  if (checkOnly)
    return markAllAnalysesPreserved();

  keepValid(getOperation());
  Program after(getOperation());
  if (hasMarks) {
    after.calls.countUses();
    if (failed(Guarantee(after.calls).checkCycles()))
      return signalPassFailure();
  }
  if (marksTailCalls && !onlyMarked)
    for (FunctionOpInterface function : after.calls.getFunctions())
      numMarked += markTailCalls(function, after);
}
