//===- Selection.cpp - Which checks leave a loop, and how -----------------===//

#include "Selection.h"

#include "Peel.h"
#include "Split.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// How deep to go into a check that combines several conditions.
static constexpr unsigned kMaxPartDepth = 4;

std::unique_ptr<Selection> Selection::choose(const Loop &loop,
                                             ArrayRef<Operation *> checks,
                                             uint64_t budget) {
  auto select = [&](Means means) {
    return std::make_unique<Selection>(loop, checks, budget, means);
  };
  std::unique_ptr<Selection> best = select(Means::Plain);
  if (best->isOverBudget())
    return best;
  // Guesses ask more of the guard, so they must buy something.
  if (best->hoisted.size() < checks.size()) {
    std::unique_ptr<Selection> guess = select(Means::Guess);
    if (!guess->isOverBudget() && guess->hoisted.size() > best->hoisted.size())
      best = std::move(guess);
  }

  bool mayBeSpared =
      best->means == Means::Plain &&
      llvm::any_of(best->demands, [&](const Demand &demand) {
        return best->nest.getScope(demand.check->getBlock()).isConditional;
      });
  if (!canSplit(loop) || (best->kept.empty() && !mayBeSpared))
    return best;
  // A split loop has a test of its own, which must stand for at least two.
  std::unique_ptr<Selection> split = select(Means::Split);
  bool pays = !split->isOverBudget() && split->isPeeled &&
              !split->nest.sawThroughFreeze() &&
              split->demands.size() + split->exits.size() > 1 &&
              split->hoisted.size() + mayBeSpared > best->hoisted.size();
  return std::move(pays ? split : best);
}

Selection::Selection(const Loop &loop, ArrayRef<Operation *> checks,
                     uint64_t budget, Means means)
    : context(budget), nest(context, loop, means == Means::Guess),
      means(means) {
  for (Operation *check : checks)
    consider(check);
  if (means != Means::Split || !isPeeled)
    return;
  if (!loop.getOp()) {
    for (Block *block : loop.getBlocks()->getBlocks())
      considerExit(block->getTerminator());
  } else if (!getCarriedFlag(loop.getHeader())) {
    // The model of a loop with a flag has only the iterations in which it is
    // set, and would show that the loop never ends.
    considerExit(loop.getHeader()->getTerminator());
  }
}

/// The counter of the root, if that may be peeled.
const Counter *Selection::getCounter() {
  return means == Means::Split
             ? &nest.getScope(nest.getRoot().getHeader()).counters.front()
             : getPeelableCounter(nest);
}

void Selection::assume(const Demand &demand, Assumptions &assumptions) {
  const Scope &scope = nest.getScope(demand.check->getBlock());
  assumptions.ruleOut(demand.succeeds.provisos, scope);
  assumptions.ruleOut(demand.succeeds.holds.complement(), scope);
}

Assumptions Selection::getAssumptions(ArrayRef<Demand> wanted) {
  Assumptions assumptions(nest, isPeeled ? getCounter() : nullptr);
  for (const Demand &demand : wanted)
    assume(demand, assumptions);
  return assumptions;
}

/// Whether `demand` is met in a range of the iterations of the root.
bool Selection::isHelpedByPeeling(const Demand &demand) {
  const Counter *counter = getCounter();
  if (!counter)
    return false;
  const Scope &scope = nest.getScope(demand.check->getBlock());
  Assumptions forEach(nest, counter);
  assume(demand, forEach);
  isl::set failing =
      forEach.getViolation().gist(nest.projectUnknowns(scope.domain));
  return forEach.getProductBounds().empty() && !forEach.exclude(scope) &&
         involves(failing, counter->id) && failing.involves_locals().is_false();
}

Selection::Reason Selection::add(const Demand &demand, bool isInnermost) {
  const Scope &scope = nest.getScope(demand.check->getBlock());
  Assumptions forAll(nest);
  assume(demand, forAll);
  // Whether the bounds of a product can be met shows only when the guard runs.
  if (!isInnermost && scope.isConditional && !forAll.getProductBounds().empty())
    return "data may spare the rows in which it fails";

  bool isDoomed = forAll.exclude(scope);
  // Data may well spare the iterations at an end that would fail.
  bool mayBeSpared = scope.isConditional && scope.counters.size() == 1;
  if ((isDoomed || mayBeSpared) && (isInnermost || means != Means::Split) &&
      isHelpedByPeeling(demand))
    isPeeled = true;
  else if (isDoomed)
    return "no guard could tell that it succeeds";
  demands.push_back(demand);
  return std::nullopt;
}

/// The parts of a conjunction, each of which must pass for `whole` to pass.
static SmallVector<Check, 2> getConjuncts(Check whole) {
  Value condition = whole.condition->get();
  return Check::split(condition.hasOneUse() ? condition.getDefiningOp()
                                            : nullptr,
                      whole.passesIf);
}

Selection::Reason Selection::offer(Operation *check, Check part,
                                   function_ref<Reason(const Demand &)> accept,
                                   unsigned depth) {
  Value value = part.condition->get();
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)) &&
      constant.isOne() == part.passesIf)
    return std::nullopt;
  Reason reason = "its condition is not affine in the loop's counters";
  if (std::optional<Condition> condition = nest.getCondition(value)) {
    if (!part.passesIf)
      condition->holds = condition->holds.complement();
    reason =
        accept({check, part.condition->getOwner(),
                part.condition->getOperandNumber(), part.passesIf, *condition});
  }
  if (!reason || depth == kMaxPartDepth || !nest.getRoot().defines(value))
    return reason;

  SmallVector<Check, 2> smaller = getConjuncts(part);
  if (!smaller.empty())
    reason.reset();
  for (Check each : smaller)
    if (Reason why = offer(check, each, accept, depth + 1))
      reason = why;
  return reason;
}

void Selection::consider(Operation *op) {
  // An inner loop gets its own try, and its own say. If data decides whether
  // it runs, it is better off with its own guard.
  Block *header = nest.getInnermostHeader(op);
  bool isInnermost = header == nest.getRoot().getHeader();
  std::optional<Check> check = Check::match(op);
  if (!check || (!isInnermost && nest.getScope(header).isConditional))
    return;
  Reason reason = offer(op, *check, [&](const Demand &demand) {
    return add(demand, isInnermost);
  });
  if (!reason)
    hoisted.push_back(op);
  else if (isInnermost)
    kept.emplace_back(op, *reason);
}

void Selection::considerExit(Operation *branch) {
  const Loop &loop = nest.getRoot();
  bool staysIf = true;
  if (!isa<scf::ConditionOp>(branch)) {
    if (!isa<cf::CondBranchOp, LLVM::CondBrOp>(branch) || Check::match(branch))
      return;
    staysIf = loop.contains(branch->getSuccessor(0));
    if (staysIf == loop.contains(branch->getSuccessor(1)))
      return;
  }
  // An exit that data may skip says little about where the loop ends.
  if (nest.getInnermostHeader(branch) != loop.getHeader() ||
      nest.getScope(branch->getBlock()).isConditional)
    return;
  offer(branch, {&branch->getOpOperand(0), staysIf}, [&](const Demand &demand) {
    exits.push_back(demand);
    return Reason();
  });
}
