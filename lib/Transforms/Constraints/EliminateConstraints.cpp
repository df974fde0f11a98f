//===- EliminateConstraints.cpp - Folding what known facts decide ---------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "pare/Analysis/Constraints/ConstraintAnalysis.h"
#include "pare/Support/Remarks.h"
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
/// All is decided before anything changes, since the analysis reads the IR.
struct Plan {
  SmallVector<std::pair<OpOperand *, bool>> foldedUses;
  /// Checks, with those of their conjuncts that are still needed.
  SmallVector<std::pair<cf::AssertOp, SmallVector<Value>>> reducedChecks;
};

struct EliminateConstraintsPass
    : pare::impl::EliminateConstraintsPassBase<EliminateConstraintsPass> {
  void runOnOperation() override;
  Plan makePlan(Operation *root);
  void planCheck(ConstraintAnalysis &analysis, cf::AssertOp check, Plan &plan);
  void apply(const Plan &plan);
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

/// Whether `use` is a condition that an `arith.constant` may stand in for.
static bool isFoldable(OpOperand &use) {
  Value value = use.get();
  if (!value.getType().isSignlessInteger(1) ||
      matchPattern(value, m_Constant()))
    return false;
  Operation *source = value.getDefiningOp();
  return isa<arith::SelectOp, cf::CondBranchOp, scf::ConditionOp, scf::IfOp>(
             use.getOwner()) ||
         (source && isa_and_present<arith::ArithDialect, index::IndexDialect>(
                        source->getDialect()));
}

static void eraseDeadOps(llvm::SetVector<Operation *> &candidates) {
  while (!candidates.empty()) {
    Operation *op = candidates.pop_back_val();
    if (op->getNumRegions() > 0 || !isOpTriviallyDead(op))
      continue;
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp())
        candidates.insert(source);
    op->erase();
  }
}

void EliminateConstraintsPass::planCheck(ConstraintAnalysis &analysis,
                                         cf::AssertOp check, Plan &plan) {
  SmallVector<Value> conjuncts = getConjuncts(check.getArg()), needed;
  bool isOverBudget = false;
  for (Value conjunct : conjuncts) {
    Verdict verdict = analysis.prove(conjunct, true, check);
    isOverBudget |= verdict == Verdict::OverBudget;
    if (verdict != Verdict::Proved)
      needed.push_back(conjunct);
  }
  if (needed.size() < conjuncts.size())
    plan.reducedChecks.emplace_back(check, needed);

  if (needed.empty()) {
    ++numRemoved;
    remarks.passed(check, "CheckRemoved", "proved: " + check.getMsg());
    return;
  }
  ++numKept;
  StringRef reason = "the known facts do not imply it";
  if (analysis.prove(check.getArg(), false, check) == Verdict::Proved)
    reason = "it fails whenever it is reached";
  else if (isOverBudget)
    reason = "it was not proved within the budget";
  remarks.missed(check, "CheckKept",
                 "kept, since " + reason + ": " + check.getMsg());
}

Plan EliminateConstraintsPass::makePlan(Operation *root) {
  SmallVector<cf::AssertOp> checks;
  SmallVector<OpOperand *> uses;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root)
      return WalkResult::advance();
    if (auto check = dyn_cast<cf::AssertOp>(op))
      checks.push_back(check);
    else
      for (OpOperand &use : op->getOpOperands())
        if (isFoldable(use))
          uses.push_back(&use);
    return WalkResult::advance();
  });

  Plan plan;
  if (checks.empty() && uses.empty())
    return plan;
  ConstraintAnalysis analysis(root);
  for (cf::AssertOp check : checks)
    planCheck(analysis, check, plan);
  for (OpOperand *use : uses) {
    for (bool value : {true, false}) {
      if (analysis.prove(use->get(), value, use->getOwner()) ==
          Verdict::Proved) {
        plan.foldedUses.emplace_back(use, value);
        break;
      }
    }
  }
  return plan;
}

void EliminateConstraintsPass::apply(const Plan &plan) {
  OpBuilder builder(&getContext());
  llvm::SetVector<Operation *> maybeDead;
  auto release = [&](Value value) {
    if (Operation *source = value.getDefiningOp())
      maybeDead.insert(source);
  };

  for (auto [use, value] : plan.foldedUses) {
    Value condition = use->get();
    // The user's own region may restrict what it holds.
    if (Operation *source = condition.getDefiningOp())
      builder.setInsertionPoint(source);
    else
      builder.setInsertionPoint(use->getOwner());
    auto constant = arith::ConstantOp::create(builder, condition.getLoc(),
                                              builder.getBoolAttr(value));
    use->set(constant);
    release(condition);
    ++numFolded;
  }

  for (auto [check, needed] : plan.reducedChecks) {
    release(check.getArg());
    if (needed.empty()) {
      check.erase();
      continue;
    }
    builder.setInsertionPoint(check);
    Value condition = needed.front();
    for (Value conjunct : llvm::drop_begin(needed))
      condition =
          arith::AndIOp::create(builder, check.getLoc(), condition, conjunct);
    check.getArgMutable().set(condition);
  }
  eraseDeadOps(maybeDead);
}

void EliminateConstraintsPass::runOnOperation() {
  apply(makePlan(getOperation()));
}
