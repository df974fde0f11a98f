//===- EliminateConstraints.cpp - Folding what known facts decide ---------===//
//
//   for %i = 0 to %n { assert %i <u %n; ... }  ->  for %i = 0 to %n { ... }
//
// The analysis collects facts, the Decider proves one claim for each rewrite,
// and the Plan applies them all at the end. So no proof sees IR that an earlier
// one has changed.
//
//===----------------------------------------------------------------------===//

#include "Plan.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "pare/Analysis/Proofs/Proofs.h"
#include "pare/Interfaces/Interfaces.h"
#include "pare/Support/Checks.h"
#include "pare/Support/Remarks.h"
#include "pare/Support/UndefinedOperands.h"
#include "pare/Transforms/Constraints/Passes.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare {
#define GEN_PASS_DEF_ELIMINATECONSTRAINTSPASS
#include "pare/Transforms/Constraints/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using Verdict = ConstraintAnalysis::Verdict;

static constexpr Remarks remarks("eliminate-constraints");
static constexpr size_t kMaxConjuncts = 64;

namespace {
struct EliminateConstraintsPass
    : pare::impl::EliminateConstraintsPassBase<EliminateConstraintsPass> {
  using Base::Base;

  void runOnOperation() override;
  Plan makePlan(ConstraintAnalysis &analysis, Decider &decider);
  LogicalResult record(ConstraintAnalysis &analysis, ArrayRef<Claim> claims);
  Verdict planAssertion(Decider &decider, OpOperand &asserted, Plan &plan);
  void planCheck(ConstraintAnalysis &analysis, Decider &decider, Check check,
                 Plan &plan);
};
} // namespace

static SmallVector<Value> getConjuncts(Value condition) {
  llvm::SmallSetVector<Value, 4> seen;
  seen.insert(condition);
  SmallVector<Value> conjuncts;
  for (size_t i = 0; i < seen.size(); ++i) {
    auto both = seen[i].getDefiningOp<arith::AndIOp>();
    if (both && seen.size() < 2 * kMaxConjuncts)
      seen.insert_range(both->getOperands());
    else
      conjuncts.push_back(seen[i]);
  }
  // Only a cycle, in a graph region or unreachable code, has no leaves.
  return conjuncts.empty() ? SmallVector<Value>{condition} : conjuncts;
}

static StringRef getMessage(Operation *assertion) {
  auto declared = dyn_cast<AssertOpInterface>(assertion);
  return declared ? declared.getAssertionMessage()
                  : cast<cf::AssertOp>(assertion).getMsg();
}

Verdict EliminateConstraintsPass::planAssertion(Decider &decider,
                                                OpOperand &asserted,
                                                Plan &plan) {
  SmallVector<Value> conjuncts = getConjuncts(asserted.get()), needed;
  Verdict worst = Verdict::Proved;
  for (Value conjunct : conjuncts) {
    Verdict verdict =
        decider.judge({asserted.getOwner(), Claim::Condition{conjunct, true}});
    worst = std::max(worst, verdict);
    if (verdict != Verdict::Proved)
      needed.push_back(conjunct);
  }
  if (needed.size() < conjuncts.size())
    plan.reducedChecks.emplace_back(&asserted, needed);
  return worst;
}

void EliminateConstraintsPass::planCheck(ConstraintAnalysis &analysis,
                                         Decider &decider, Check check,
                                         Plan &plan) {
  Operation *op = check.condition->getOwner();
  Value condition = check.condition->get();
  OpOperand *assertion = getAssertion(op);
  // An earlier run has decided this branch, and left it for a canonicalizer.
  if (!assertion && matchPattern(condition, m_Constant()))
    return;
  StringRef message = assertion ? getMessage(op) : "branch to a trap";
  Verdict verdict =
      assertion
          ? planAssertion(decider, *assertion, plan)
          : decider.judge({op, Claim::Condition{condition, check.passesIf}});
  if (verdict == Verdict::Proved) {
    if (!assertion)
      plan.foldedUses.emplace_back(check.condition, check.passesIf);
    ++numRemoved;
    remarks.passed(op, "CheckRemoved", "proved: " + message);
    return;
  }

  ++numKept;
  StringRef reason = "the known facts do not imply it";
  Claim fails{op, Claim::Condition{condition, !check.passesIf}};
  if (assertion ? analysis.prove(fails) == Verdict::Proved
                : decider.decide(fails)) {
    reason = "it fails whenever it is reached";
    if (!assertion)
      plan.foldedUses.emplace_back(check.condition, !check.passesIf);
  } else if (verdict == Verdict::OverBudget) {
    reason = "it was not proved within the budget";
  }
  remarks.missed(op, "CheckKept", "kept, since " + reason + ": " + message);
}

Plan EliminateConstraintsPass::makePlan(ConstraintAnalysis &analysis,
                                        Decider &decider) {
  Plan plan;
  Operation *root = getOperation();
  root->walk([&](Block *block) { plan.findVantagePoints(*block); });
  std::optional<FlaggedChains> chains;
  if (addFlags)
    chains.emplace(root);
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root)
      return;
    OpOperand *asserted = getAssertion(op);
    std::optional<Check> check =
        asserted ? Check{asserted, true} : Check::match(op);
    if (check)
      planCheck(analysis, decider, *check, plan);
    plan.foldUses(decider, op, check ? check->condition : nullptr);
    plan.simplify(decider, op);
    if (chains)
      plan.addFlags(decider, *chains, op);
  });
  return plan;
}

LogicalResult EliminateConstraintsPass::record(ConstraintAnalysis &analysis,
                                               ArrayRef<Claim> claims) {
  llvm::SetVector<const Invariant *> invariants(llvm::from_range,
                                                analysis.takeUsedInvariants());
  for (const Invariant *invariant : analysis.getInvariants())
    if (invariant->isImplicit)
      invariants.insert(invariant);
  auto isProved = [](Operation *slice, const Claim &claim) {
    return ConstraintAnalysis(slice).prove(claim) == Verdict::Proved;
  };
  return writeProofs(getOperation(), claims, invariants.getArrayRef(), proofs,
                     reproducers ? Prover(isProved) : nullptr);
}

void EliminateConstraintsPass::runOnOperation() {
  ConstraintAnalysis analysis(getOperation());
  Decider decider(analysis);
  Plan plan = makePlan(analysis, decider);
  if (!proofs.empty() && failed(record(analysis, decider.getClaims())))
    return signalPassFailure();
  numFolded += plan.foldedUses.size();
  numSimplified += plan.replacedOps.size();
  numFlags += plan.flags.size();
  plan.apply(&getContext());
  keepValid(getOperation());
}
