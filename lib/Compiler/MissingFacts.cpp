//===- MissingFacts.cpp - Why a check was not proved ----------------------===//

#include "MissingFacts.h"

#include "Origins.h"
#include "Phrases.h"
#include "pare/Analysis/Constraints/ConstraintAnalysis.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using Comparison = Claim::Comparison;
using Condition = Claim::Condition;
using Predicate = arith::CmpIPredicate;
using Verdict = ConstraintAnalysis::Verdict;

namespace {
/// One conjunct of a check.
struct Question {
  Condition claim = {};
  /// An unsigned `index < size` also has its two sides, as signed comparisons,
  /// and the condition under which they say the same as it.
  Value notNegative, belowSize, sizeNotNegative;
};

class Inquiry {
public:
  Inquiry(ConstraintAnalysis &analysis, const CheckSite &check)
      : analysis(analysis), check(check) {}

  std::vector<std::string> answer(ArrayRef<Question> questions);

private:
  Verdict prove(Condition claim) {
    return analysis.prove(claim.value, claim.expected, check.op);
  }
  bool holds(Value condition) {
    return prove({condition, true}) == Verdict::Proved;
  }
  std::string spellGap(const Question &question);

  ConstraintAnalysis &analysis;
  const CheckSite &check;
};
} // namespace

static Question prepare(Condition claim, Operation *check) {
  Question question;
  question.claim = claim;
  std::optional<Comparison> comparison = getComparison(claim);
  if (!comparison || !comparison->lhs.getType().isSignlessIntOrIndex() ||
      !llvm::is_contained({Predicate::ult, Predicate::ule},
                          comparison->predicate))
    return question;
  auto [predicate, index, size] = *comparison;
  ImplicitLocOpBuilder builder(UnknownLoc::get(check->getContext()), check);
  Value zero =
      arith::ConstantOp::create(builder, builder.getZeroAttr(index.getType()));
  question.notNegative =
      arith::CmpIOp::create(builder, Predicate::sle, zero, index);
  question.belowSize = arith::CmpIOp::create(
      builder, predicate == Predicate::ult ? Predicate::slt : Predicate::sle,
      index, size);
  question.sizeNotNegative =
      arith::CmpIOp::create(builder, Predicate::sle, zero, size);
  return question;
}

std::string Inquiry::spellGap(const Question &question) {
  if (!question.belowSize || !holds(question.sizeNotNegative))
    return spell(question.claim);
  if (holds(question.notNegative))
    return spell(Condition{question.belowSize, true});
  if (holds(question.belowSize))
    return spell(Condition{question.notNegative, true});
  return "0 <= " + spell(Condition{question.belowSize, true});
}

std::vector<std::string> Inquiry::answer(ArrayRef<Question> questions) {
  // A fallback runs only where its guard fails, which may decide the check.
  if (matchPattern(check.condition, m_Constant()))
    return {check.isInFallback ? "it fails in the fallback"
                               : "it fails whenever it is reached"};
  std::string file = getPosition(check.op->getLoc()).file;
  std::vector<std::string> reasons;
  for (const Question &question : questions) {
    Condition claim = question.claim;
    Verdict verdict = prove(claim);
    if (verdict == Verdict::Proved)
      continue;
    if (!check.isInFallback &&
        prove({claim.value, !claim.expected}) == Verdict::Proved)
      return {"it fails whenever it is reached: " + spellGap(question) +
              " is false"};
    std::string reason = "could not prove " + spellGap(question);
    if (verdict == Verdict::OverBudget)
      reason += " within the budget";
    if (std::string cause = describeUnknown(claim, file); !cause.empty())
      reason += "; " + cause;
    if (!llvm::is_contained(reasons, reason))
      reasons.push_back(reason);
  }
  if (reasons.empty() && !check.isInFallback)
    return {
        "it can be proved now, but could not when the checks were eliminated"};
  return reasons;
}

std::vector<std::vector<std::string>>
pare::findMissingFacts(Operation *root, ArrayRef<CheckSite> checks) {
  if (checks.empty())
    return {};
  root->getContext()->loadDialect<arith::ArithDialect>();
  std::vector<SmallVector<Question, 1>> questions(checks.size());
  for (auto [check, asked] : llvm::zip(checks, questions))
    for (Condition claim : getConjuncts({check.condition, check.expected}))
      asked.push_back(prepare(claim, check.op));

  ConstraintAnalysis analysis(root);
  std::vector<std::vector<std::string>> answers;
  for (auto [check, asked] : llvm::zip(checks, questions))
    answers.push_back(Inquiry(analysis, check).answer(asked));
  return answers;
}
