//===- Assumptions.cpp - What a nest's guard has to test ------------------===//

#include "Analysis/Polyhedral/Assumptions.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

Assumptions::Assumptions(AffineNest &nest)
    : nest(&nest), violation(nest.getContext().getEmptySet()) {}

isl::set
Assumptions::getRanges(const isl::set &set,
                       function_ref<bool(Value)> isTakenAsModest) const {
  IslContext &context = nest->getContext();
  isl::set ranges = context.getUniverse();
  for (const auto &[value, id] : nest->getParameters()) {
    if (!involves(set, id))
      continue;
    unsigned bits = getModelledWidth(value.getType()).value_or(1) - 1;
    if (isTakenAsModest(value))
      bits = std::min(bits, kModestBits);
    isl::pw_aff parameter = context.getParameter(id);
    isl::pw_aff end = context.getConstant(context.getPowerOfTwo(bits));
    ranges = ranges.intersect(parameter.ge_set(end.neg()))
                 .intersect(parameter.lt_set(end));
  }
  return ranges;
}

void Assumptions::trustScope(const Scope &scope) {
  if (scope.parent && trustedScopes.insert(&scope).second)
    ruleOut(scope.provisos, *scope.parent);
}

void Assumptions::ruleOut(const Provisos &provisos, const Scope &scope) {
  trustScope(scope);
  for (const isl::set *event : provisos)
    ruleOut(*event, scope);
}

void Assumptions::ruleOut(const isl::set &event, const Scope &scope) {
  trustScope(scope);
  isl::set occurrences = event.intersect(scope.domain);
  auto isPossible = [&](function_ref<bool(Value)> isTakenAsModest) {
    return !occurrences.is_disjoint(getRanges(occurrences, isTakenAsModest))
                .is_true();
  };
  if (!isPossible([&](Value value) { return isModest(value); }))
    return;
  if (isPossible([](Value) { return true; })) {
    violation = violation.unite(projectOut(occurrences, scope.getCounterIds()))
                    .coalesce();
    return;
  }
  for (const auto &[value, id] : nest->getParameters())
    if (involves(occurrences, id))
      assumeModest(value);
}

void Assumptions::assumeModest(Value parameter) {
  if (getModelledWidth(parameter.getType()) > kModestBits + 1)
    modest.insert(parameter);
}

bool Assumptions::areContradictory() const {
  return getRanges(violation, [&](Value value) { return isModest(value); })
      .is_subset(violation)
      .is_true();
}

isl::set Assumptions::getViolation() const {
  isl::set explicitDivs = isl::manage(isl_set_compute_divs(violation.copy()));
  return explicitDivs
      .gist(getRanges(violation, [&](Value value) { return isModest(value); }))
      .coalesce();
}
