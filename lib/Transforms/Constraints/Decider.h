//===- Decider.h - The one way from a claim to a rewrite --------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H
#define PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H

#include "pare/Analysis/Constraints/ConstraintAnalysis.h"
#include "pare/Support/Actions.h"

#include <functional>

namespace mlir::pare {

/// A proved claim that a rewrite will rely on.
struct Decision {
  Claim claim;
  /// What it is for, such as "check" or "flag".
  StringRef purpose;
};

/// Every rewrite of `--eliminate-constraints` gets its licence here, while the
/// IR is still unchanged.
class Decider {
public:
  using Verdict = ConstraintAnalysis::Verdict;
  using Observer = std::function<void(const Decision &)>;

  explicit Decider(ConstraintAnalysis &analysis, Observer observer = nullptr)
      : analysis(analysis), observer(std::move(observer)) {}

  Verdict judge(const Claim &claim, StringRef purpose) {
    Verdict verdict = analysis.prove(claim);
    if (verdict == Verdict::Proved &&
        !mayRewrite(claim.point, "rely on a proof"))
      return Verdict::Unproved;
    if (verdict == Verdict::Proved && observer)
      observer({claim, purpose});
    return verdict;
  }

  bool decide(const Claim &claim, StringRef purpose) {
    return judge(claim, purpose) == Verdict::Proved;
  }

private:
  ConstraintAnalysis &analysis;
  Observer observer;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H
