//===- HoistChecks.cpp - One guard for the affine checks of a nest --------===//
//
// A check fails on a set of iterations. Projecting the counters out of that set
// leaves the values from outside the nest for which some iteration fails, and
// the guard tests that those are not the ones at hand. Conditions and exits
// that are not affine only make the set larger, which is safe.
//
//===----------------------------------------------------------------------===//

#include "Guard.h"
#include "Nests.h"
#include "Normalize.h"
#include "Peel.h"
#include "ProductBounds.h"
#include "Selection.h"
#include "Split.h"
#include "Versions.h"

#include "pare/Support/Actions.h"
#include "pare/Support/Walks.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

namespace mlir::pare {
#define GEN_PASS_DEF_HOISTCHECKSPASS
#include "pare/Transforms/Loops/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr Remarks kRemarks("hoist-checks");

namespace {
struct HoistChecks : pare::impl::HoistChecksPassBase<HoistChecks> {
  using Base::Base;

  void runOnOperation() override;
  /// Returns what is meant to run in place of `loop`, if it has copied that.
  std::optional<Loop> hoistChecks(const Loop &loop);
  LogicalResult guard(Selection &selection, std::optional<Loop> &fast);
  void removeChecks(Selection &selection);
};
} // namespace

/// Makes the fast version take for granted what the guard has tested.
static void grant(const Demand &demand, const Loop &loop) {
  Operation *user = demand.user;
  if (isa<cf::AssertOp>(user))
    return user->erase();
  OpBuilder builder(user);
  BoolAttr value = builder.getBoolAttr(demand.passesIf);
  user->setOperand(
      demand.position,
      isInLLVM(loop)
          ? Value(LLVM::ConstantOp::create(builder, user->getLoc(),
                                           builder.getI1Type(), value))
          : Value(arith::ConstantOp::create(builder, user->getLoc(), value)));
}

/// Makes the loop of `selection` the fast version.
void HoistChecks::removeChecks(Selection &selection) {
  for (auto [check, reason] : selection.kept)
    kRemarks.missed(check, "CheckKept",
                    "the check stays in its loop: " + reason);
  for (Operation *check : selection.hoisted)
    kRemarks.passed(check, "CheckHoisted", "hoisted the check out of its nest");
  numHoisted += selection.hoisted.size();
  const Loop &loop = selection.getNest().getRoot();
  for (ArrayRef<Demand> met : {selection.getDemands(), selection.getExits()})
    for (const Demand &demand : met)
      grant(demand, loop);
  if (loop.getOp())
    eraseDeadOps(loop.getOp());
}

LogicalResult HoistChecks::guard(Selection &selection,
                                 std::optional<Loop> &fast) {
  AffineNest &nest = selection.getNest();
  Assumptions assumptions = selection.getAssumptions(selection.getDemands());
  assumptions.ignoreIdleRuns();
  const Loop &loop = nest.getRoot();
  Staging staging(loop.getAnchor()->getLoc());
  IslEmitter emitter(staging.getBuilder(), nest, assumptions);
  Value fits = emitProductBounds(emitter, assumptions);
  Value holds = staging.getBuilder().createOrFold<arith::AndIOp>(
      emitter.getLoc(), emitAssumptionTest(emitter, nest, assumptions), fits);
  if (emitter.failed() || matchPattern(holds, m_Zero()))
    return failure();
  if (matchPattern(holds, m_One()) && !nest.sawThroughFreeze())
    return success();

  if (isInLLVM(loop) && failed(staging.convertToLLVM(holds)))
    return failure();
  addFallback(loop, staging, holds);
  // What the loop freezes must come out as it did in the guard.
  if (nest.sawThroughFreeze())
    for (auto [parameter, frozen] : emitter.getFrozen())
      Value(parameter).replaceUsesWithIf(frozen, [&](OpOperand &use) {
        return loop.contains(use.getOwner()->getBlock());
      });
  ++numGuards;
  fast = loop;
  return success();
}

std::optional<Loop> HoistChecks::hoistChecks(const Loop &loop) {
  SmallVector<Operation *> checks;
  unsigned numOps = 0;
  loop.walk([&](Operation *op) {
    ++numOps;
    std::optional<Check> check = Check::match(op);
    if (check && !matchPattern(check->condition->get(), m_Constant()))
      checks.push_back(op);
    return op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
                   op->hasAttr(kFinalAttrName)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
  if (checks.empty() ||
      !mayRewrite(checks.front(), "hoist the checks of a loop"))
    return std::nullopt;
  std::optional<StringRef> obstacle = numOps > maxOps
                                          ? "its loop is too large to copy"
                                          : findObstacleToCopying(loop);
  if (obstacle) {
    IslContext context(budget);
    AffineNest nest(context, loop);
    for (Operation *check : checks)
      if (nest.getInnermostHeader(check) == loop.getHeader())
        kRemarks.missed(check, "CheckKept",
                        "the check stays in its loop: " + *obstacle);
    return std::nullopt;
  }
  if (loop.getOp())
    expandProductMaps(loop.getOp());
  hoistInvariants(loop);

  std::unique_ptr<Selection> selection =
      Selection::choose(loop, checks, budget);
  AffineNest &nest = selection->getNest();
  std::optional<Loop> fast;
  LogicalResult result = failure(selection->isOverBudget());
  if (succeeded(result) && selection->needsPeeling()) {
    Assumptions passes = selection->getAssumptions(selection->getDemands());
    if (loop.getOp() && isCountedLoop(loop.getOp())) {
      result = peelEnds(nest, passes);
    } else {
      fast = splitIterations(nest, passes,
                             selection->getAssumptions(selection->getExits()),
                             [&] { removeChecks(*selection); });
      result = success(fast.has_value());
    }
    numPeeled += succeeded(result);
    if (fast)
      return fast;
  } else if (succeeded(result) && !selection->getDemands().empty()) {
    result = guard(*selection, fast);
  }

  if (succeeded(result))
    removeChecks(*selection);
  else
    kRemarks.missed(
        loop.getAnchor(), "NoGuard",
        selection->isOverBudget()
            ? "the guard of this nest is beyond the budget"
            : "no guard could tell that this nest's checks succeed");
  return fast;
}

void HoistChecks::runOnOperation() {
  // A parallel loop with a check runs in order anyway.
  serializeLoops(getOperation(), [](Operation *loop) {
    return anyOp(loop,
                 [](Operation *op) { return Check::match(op).has_value(); });
  });
  auto hoistInBlocks = [&](Operation *root) {
    forEachNaturalLoop(root, kRemarks, [&](const Loop &loop) {
      return hoistChecks(loop).has_value();
    });
  };
  hoistInBlocks(getOperation());
  forEachNest(getOperation(), kRemarks, [&](Operation *loop) {
    Operation *fast = hoistChecks(loop).value_or(loop).getOp();
    hoistInBlocks(fast);
    return fast;
  });
}
