//===- EliminateTailRecursion.cpp - Recursion to loops --------------------===//

#include "pare/Transforms/TailRecursion/Passes.h"

#include "Rewrites.h"

#include "pare/Support/Remarks.h"
#include "pare/Support/Speculation.h"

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

constexpr Remarks remarks("eliminate-tail-recursion");

/// Removes what served the calls and the exit test, and serves nothing now.
static void eraseLeftovers(FunctionOpInterface function) {
  SmallVector<Operation *> harmless;
  function.walk([&](Operation *op) {
    if (isSafeToHoist(op))
      harmless.push_back(op);
  });
  for (Operation *op : llvm::reverse(harmless))
    if (op->use_empty())
      op->erase();
}

namespace {
class EliminateTailRecursion
    : public pare::impl::EliminateTailRecursionPassBase<
          EliminateTailRecursion> {
public:
  void runOnOperation() override {
    getOperation()->walk([&](FunctionOpInterface function) {
      if (failed(eliminate(function)))
        signalPassFailure();
    });
  }

private:
  LogicalResult eliminate(FunctionOpInterface function);
  void report(const Recursion &recursion);
  void tryToCount(scf::WhileOp loop);
};
} // namespace

LogicalResult EliminateTailRecursion::eliminate(FunctionOpInterface function) {
  Recursion recursion = analyzeRecursion(function);
  report(recursion);
  if (recursion.tailCalls.empty())
    return success();
  if (succeeded(liftBranches(recursion)))
    recursion = analyzeRecursion(function);

  // A function of the llvm dialect gets no scf ops unless it has some.
  bool isStructured = function.getFunctionBody().hasOneBlock() &&
                      (getSpelling(function) == Spelling::Standard ||
                       isFork(recursion.tailOps.at(&function.front())));
  if (isStructured)
    tryToCount(createWhileLoop(recursion));
  else
    createBranchLoop(recursion);
  eraseLeftovers(function);
  return isStructured ? legalizeAffineOps(function) : success();
}

void EliminateTailRecursion::report(const Recursion &recursion) {
  for (const TailCall &tail : recursion.tailCalls)
    remarks.passed(tail.call, "CallEliminated",
                   "the recursive call became the next iteration of a loop");
  for (const auto &[call, reason] : recursion.keptCalls)
    remarks.missed(call, "CallKept", "the recursive call stays: " + reason);
  numEliminated += recursion.tailCalls.size();
  numKept += recursion.keptCalls.size();
  numAccumulators += recursion.combiners.size() -
                     llvm::count(recursion.combiners, std::nullopt);
}

void EliminateTailRecursion::tryToCount(scf::WhileOp loop) {
  OrReason<CountedLoop> analysis = analyzeCountedLoop(loop);
  if (auto *reason = std::get_if<std::string>(&analysis))
    return remarks.missed(loop, "NotCounted",
                          "the recursion is no counted loop: " + *reason);
  const auto &counted = std::get<CountedLoop>(analysis);
  remarks.passed(loop, "Counted",
                 Twine("the recursion became a counted loop") +
                     (counted.isGuarded()
                          ? ", behind a guard that its counter does not wrap"
                          : ""));
  ++numCounted;
  numGuarded += counted.isGuarded() ? 1 : 0;
  createForLoop(loop, counted);
}
