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
#include "Peel.h"
#include "Versions.h"

#include "Analysis/Polyhedral/IntegerOps.h"
#include "pare/Support/Checks.h"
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
/// How deep to go into a check that combines several conditions.
static constexpr unsigned kMaxPartDepth = 4;

namespace {
/// The condition of a check, or a part of it that must hold by itself.
struct Demand {
  Operation *check;
  Check part;
  Condition succeeds;
};

/// Decides which checks of one loop leave it, and how.
class Selection {
public:
  Selection(const Loop &loop, ArrayRef<Operation *> checks, uint64_t budget,
            bool mayGuess)
      : context(budget), nest(context, loop, mayGuess) {
    for (Operation *check : checks)
      consider(check);
  }

  bool isOverBudget() const { return context.failed(); }
  AffineNest &getNest() { return nest; }

  ArrayRef<Demand> getDemands() const { return demands; }
  /// Whether a guard would fail for the sake of a few iterations.
  bool needsPeeling() const { return isPeeled; }
  /// Under these, all demands are met.
  Assumptions getAssumptions();

  SmallVector<Operation *> hoisted;
  SmallVector<std::pair<Operation *, StringRef>> kept;

private:
  void consider(Operation *check);
  std::optional<StringRef> considerPart(Operation *check, Check part,
                                        unsigned depth);
  std::optional<StringRef> add(Operation *check, Check part);
  void assume(const Demand &demand, Assumptions &assumptions);

  IslContext context;
  AffineNest nest;
  SmallVector<Demand, 0> demands;
  bool isPeeled = false;
};

struct HoistChecks : pare::impl::HoistChecksPassBase<HoistChecks> {
  using Base::Base;

  void runOnOperation() override;
  /// Returns whether it copied `loop`, which stays the one that is meant to
  /// run.
  bool hoistChecks(const Loop &loop);
  LogicalResult guard(AffineNest &nest, const Assumptions &assumptions,
                      bool &isCopied);
};
} // namespace

/// The header of the innermost loop around `op`, which lies in `root`.
static Block *getInnermostHeader(Operation *op, const Loop &root) {
  for (;; op = op->getParentOp()) {
    if (root.getGraph() &&
        op->getParentRegion() == root.getHeader()->getParent())
      return root.getGraph()->loops.getLoopFor(op->getBlock())->getHeader();
    if (isLoop(op->getParentOp()))
      return Loop(op->getParentOp()).getHeader();
  }
}

void Selection::assume(const Demand &demand, Assumptions &assumptions) {
  const Scope &scope = nest.getScope(demand.check->getBlock());
  assumptions.ruleOut(demand.succeeds.provisos, scope);
  assumptions.ruleOut(demand.succeeds.holds.complement(), scope);
}

Assumptions Selection::getAssumptions() {
  const Counter *counter = isPeeled ? getPeelableCounter(nest) : nullptr;
  Assumptions assumptions(nest, counter ? counter->id : isl::id());
  for (const Demand &demand : demands)
    assume(demand, assumptions);
  return assumptions;
}

std::optional<StringRef> Selection::add(Operation *check, Check part) {
  APInt constant;
  if (matchPattern(part.condition->get(), m_ConstantInt(&constant)) &&
      constant.isOne() == part.passesIf)
    return std::nullopt;
  std::optional<Condition> condition = nest.getCondition(part.condition->get());
  if (!condition)
    return "its condition is not affine in the loop's counters";
  if (!part.passesIf)
    condition->holds = condition->holds.complement();
  Demand demand{check, part, *condition};

  const Scope &scope = nest.getScope(check->getBlock());
  Assumptions forAll(nest);
  assume(demand, forAll);
  bool isDoomed = forAll.exclude(scope);
  // Data may well spare the iterations at an end that would fail.
  bool mayBeSpared = scope.isConditional && scope.counters.size() == 1;
  const Counter *counter = getPeelableCounter(nest);
  if (counter && (isDoomed || mayBeSpared)) {
    Assumptions forEach(nest, counter->id);
    assume(demand, forEach);
    isl::set failing =
        forEach.getViolation().gist(nest.projectUnknowns(scope.domain));
    if (!forEach.exclude(scope) && involves(failing, counter->id) &&
        failing.involves_locals().is_false()) {
      isPeeled = true;
      isDoomed = false;
    }
  }
  if (isDoomed)
    return "no guard could tell that it succeeds";
  demands.push_back(std::move(demand));
  return std::nullopt;
}

/// The parts of a conjunction, each of which must pass for `whole` to pass.
static SmallVector<Check, 2> split(Check whole) {
  Value condition = whole.condition->get();
  Operation *op = condition.hasOneUse() ? condition.getDefiningOp() : nullptr;
  auto operand = [&](unsigned number) {
    return Check{&op->getOpOperand(number), whole.passesIf};
  };
  IntegerOp kind = classify(op).kind;
  if (kind == (whole.passesIf ? IntegerOp::And : IntegerOp::Or))
    return {operand(0), operand(1)};
  if (kind == IntegerOp::Xor && matchPattern(op->getOperand(1), m_One()))
    return {Check{&op->getOpOperand(0), !whole.passesIf}};
  if (kind != IntegerOp::Select)
    return {};
  if (whole.passesIf && matchPattern(op->getOperand(2), m_Zero()))
    return {operand(0), operand(1)};
  if (!whole.passesIf && matchPattern(op->getOperand(1), m_One()))
    return {operand(0), operand(2)};
  return {};
}

std::optional<StringRef> Selection::considerPart(Operation *check, Check part,
                                                 unsigned depth) {
  std::optional<StringRef> reason = add(check, part);
  if (!reason || depth == kMaxPartDepth ||
      !nest.getRoot().defines(part.condition->get()))
    return reason;
  SmallVector<Check, 2> smaller = split(part);
  if (!smaller.empty())
    reason.reset();
  for (Check each : smaller)
    if (std::optional<StringRef> why = considerPart(check, each, depth + 1))
      reason = why;
  return reason;
}

void Selection::consider(Operation *op) {
  // An inner loop gets its own try, and its own say. If data decides whether
  // it runs, it is better off with its own guard.
  Block *header = getInnermostHeader(op, nest.getRoot());
  bool isInnermost = header == nest.getRoot().getHeader();
  std::optional<Check> check = Check::match(op);
  if (!check || (!isInnermost && nest.getScope(header).isConditional))
    return;
  std::optional<StringRef> reason = considerPart(op, *check, 0);
  if (!reason)
    hoisted.push_back(op);
  else if (isInnermost)
    kept.emplace_back(op, *reason);
}

/// Makes the fast version take for granted what the guard has tested.
static void grant(const Demand &demand, const Loop &loop) {
  Operation *user = demand.part.condition->getOwner();
  if (isa<cf::AssertOp>(user))
    return user->erase();
  OpBuilder builder(user);
  BoolAttr value = builder.getBoolAttr(demand.part.passesIf);
  demand.part.condition->set(
      isInLLVM(loop)
          ? Value(LLVM::ConstantOp::create(builder, user->getLoc(),
                                           builder.getI1Type(), value))
          : Value(arith::ConstantOp::create(builder, user->getLoc(), value)));
}

LogicalResult HoistChecks::guard(AffineNest &nest,
                                 const Assumptions &assumptions,
                                 bool &isCopied) {
  const Loop &loop = nest.getRoot();
  Staging staging(loop.getAnchor()->getLoc());
  IslEmitter emitter(staging.getBuilder(), nest, assumptions);
  FailureOr<Value> holds = emitAssumptionTest(emitter, nest, assumptions);
  if (emitter.failed() || matchPattern(*holds, m_Zero()))
    return failure();
  if (matchPattern(*holds, m_One()) && !nest.sawThroughFreeze())
    return success();

  if (isInLLVM(loop))
    holds = staging.convertToLLVM(*holds);
  if (failed(holds))
    return failure();
  addFallback(loop, staging, *holds);
  // What the loop freezes must come out as it did in the guard.
  if (nest.sawThroughFreeze())
    for (auto [parameter, frozen] : emitter.getFrozen())
      Value(parameter).replaceUsesWithIf(frozen, [&](OpOperand &use) {
        return loop.contains(use.getOwner()->getBlock());
      });
  ++numGuards;
  isCopied = true;
  return success();
}

bool HoistChecks::hoistChecks(const Loop &loop) {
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
  if (checks.empty())
    return false;
  std::optional<StringRef> obstacle = numOps > maxOps
                                          ? "its loop is too large to copy"
                                          : findObstacleToCopying(loop);
  if (obstacle) {
    for (Operation *check : checks)
      if (getInnermostHeader(check, loop) == loop.getHeader())
        kRemarks.missed(check, "CheckKept",
                        "the check stays in its loop: " + *obstacle);
    return false;
  }
  hoistInvariants(loop);

  // Guesses ask more of the guard, so they must buy something.
  Selection plain(loop, checks, budget, /*mayGuess=*/false);
  std::optional<Selection> guessing;
  if (plain.hoisted.size() < checks.size() && !plain.isOverBudget())
    guessing.emplace(loop, checks, budget, /*mayGuess=*/true);
  Selection &selection = guessing && !guessing->isOverBudget() &&
                                 guessing->hoisted.size() > plain.hoisted.size()
                             ? *guessing
                             : plain;
  AffineNest &nest = selection.getNest();

  bool isCopied = false;
  LogicalResult result = failure(selection.isOverBudget());
  if (succeeded(result) && selection.needsPeeling()) {
    result = peelEnds(nest, selection.getAssumptions());
    numPeeled += succeeded(result);
  } else if (succeeded(result) && !selection.getDemands().empty()) {
    result = guard(nest, selection.getAssumptions(), isCopied);
  }
  if (failed(result)) {
    kRemarks.missed(
        loop.getAnchor(), "NoGuard",
        selection.isOverBudget()
            ? "the guard of this nest is beyond the budget"
            : "no guard could tell that this nest's checks succeed");
    return false;
  }

  for (auto [check, reason] : selection.kept)
    kRemarks.missed(check, "CheckKept",
                    "the check stays in its loop: " + reason);
  for (Operation *check : selection.hoisted)
    kRemarks.passed(check, "CheckHoisted", "hoisted the check out of its nest");
  numHoisted += selection.hoisted.size();
  for (const Demand &demand : selection.getDemands())
    grant(demand, loop);
  if (loop.getOp())
    eraseDeadOps(loop.getOp());
  return isCopied;
}

void HoistChecks::runOnOperation() {
  forEachNaturalLoop(getOperation(), kRemarks,
                     [&](const Loop &loop) { return hoistChecks(loop); });
  forEachNest(getOperation(), kRemarks, [&](Operation *loop) {
    hoistChecks(loop);
    return loop;
  });
}
