//===- Decider.h - The one way from a claim to a rewrite --------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H
#define PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H

#include "pare/Analysis/Constraints/ConstraintAnalysis.h"
#include "pare/Support/Actions.h"

#include <vector>

namespace mlir::pare {

/// Every rewrite of `--eliminate-constraints` gets its licence here, while the
/// IR is still unchanged.
class Decider {
public:
  using Verdict = ConstraintAnalysis::Verdict;

  explicit Decider(ConstraintAnalysis &analysis) : analysis(analysis) {}

  Verdict judge(const Claim &claim) {
    Verdict verdict = analysis.prove(claim);
    if (verdict == Verdict::Proved &&
        !mayRewrite(claim.point, "rely on a proof"))
      return Verdict::Unproved;
    if (verdict == Verdict::Proved)
      claims.push_back(claim);
    return verdict;
  }

  bool decide(const Claim &claim) { return judge(claim) == Verdict::Proved; }

  /// Those that were proved.
  ArrayRef<Claim> getClaims() const { return claims; }

private:
  ConstraintAnalysis &analysis;
  std::vector<Claim> claims;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_CONSTRAINTS_DECIDER_H
