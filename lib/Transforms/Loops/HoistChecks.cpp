//===- HoistChecks.cpp - One guard for the affine checks of a nest --------===//
//
// A check fails on a set of iterations. Projecting the counters out of that set
// leaves the values from outside the nest for which some iteration fails, and
// the guard tests that those are not the ones at hand. Conditions that are not
// affine only make the set larger, which is safe.
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Nests.h"

#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pare {
#define GEN_PASS_DEF_HOISTCHECKSPASS
#include "pare/Transforms/Loops/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr Remarks kRemarks("hoist-checks");

/// The checks in `loop`, other than in loops that are final.
static SmallVector<cf::AssertOp> findChecks(Operation *loop) {
  SmallVector<cf::AssertOp> checks;
  loop->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->hasAttr(kFinalAttrName) ||
        op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      return WalkResult::skip();
    if (auto check = dyn_cast<cf::AssertOp>(op))
      checks.push_back(check);
    return WalkResult::advance();
  });
  return checks;
}

static Operation *getInnermostLoop(Operation *op) {
  do
    op = op->getParentOp();
  while (!isCountedLoop(op));
  return op;
}

/// Adds to `assumptions` that `check` never fails, or says why it cannot.
static std::optional<StringRef>
assumeSuccess(cf::AssertOp check, AffineNest &nest, Assumptions &assumptions) {
  // An inner loop that may not be reached is better off with its own guard.
  Operation *loop = getInnermostLoop(check);
  if (loop != nest.getRoot() &&
      !nest.getScope(&loop->getRegion(0).front()).isExact)
    return "its loop does not run in an affine way";
  std::optional<Condition> condition = nest.getCondition(check.getArg());
  if (!condition)
    return "its condition is not affine in the loop's counters";

  const Scope &scope = nest.getScope(check->getBlock());
  isl::set failures = condition->holds.complement();
  if (!scope.isExact && scope.domain.is_subset(failures).is_true())
    return "it fails whenever it is reached";
  Assumptions attempt = assumptions;
  attempt.ruleOut(condition->provisos, scope);
  attempt.ruleOut(failures, scope);
  if (attempt.areContradictory())
    return "no guard could tell that it succeeds";
  assumptions = std::move(attempt);
  return std::nullopt;
}

namespace {
struct HoistChecks : pare::impl::HoistChecksPassBase<HoistChecks> {
  using Base::Base;

  void runOnOperation() override {
    forEachNest(getOperation(), kRemarks,
                [&](Operation *loop) { return hoistChecks(loop); });
  }

  /// Returns the version of `loop` that is meant to run.
  Operation *hoistChecks(Operation *loop);
};
} // namespace

Operation *HoistChecks::hoistChecks(Operation *loop) {
  SmallVector<cf::AssertOp> checks = findChecks(loop);
  if (checks.empty())
    return nullptr;
  hoistInvariants(loop);

  IslContext context(budget);
  AffineNest nest(context, loop);
  Assumptions assumptions(nest);
  llvm::erase_if(checks, [&](cf::AssertOp check) {
    std::optional<StringRef> reason = assumeSuccess(check, nest, assumptions);
    // An inner loop gets its own try, and its own say.
    if (reason && !context.failed() && getInnermostLoop(check) == loop)
      kRemarks.missed(check, "CheckKept",
                      "the check stays in its loop: " + *reason);
    return reason.has_value();
  });
  if (checks.empty() && !context.failed())
    return loop;

  LoopVersions versions(loop);
  IslEmitter emitter(versions.getBuilder(), nest, assumptions);
  Value guard = emitAssumptionTest(emitter, nest, assumptions);
  if (emitter.failed()) {
    kRemarks.missed(loop, "OverBudget",
                    "the guard of this nest is beyond the budget");
    return loop;
  }

  numHoisted += checks.size();
  for (cf::AssertOp check : checks)
    kRemarks.passed(check, "CheckHoisted", "hoisted the check out of its nest");
  Operation *fast = loop;
  IRMapping copies;
  if (!matchPattern(guard, m_One())) {
    ++numGuards;
    versions.startVersion(guard);
    fast = versions.getBuilder().clone(*loop, copies);
    versions.commit(fast->getResults());
    markLoopsFinal(*loop->getBlock());
  }
  for (cf::AssertOp check : checks)
    copies.lookupOrDefault(check.getOperation())->erase();
  eraseDeadOps(fast);
  return fast;
}
