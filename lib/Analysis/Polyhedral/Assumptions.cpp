//===- Assumptions.cpp - What a nest's guard has to test ------------------===//

#include "Analysis/Polyhedral/Assumptions.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

Assumptions::Assumptions(AffineNest &nest, isl::id counter)
    : nest(&nest), counter(std::move(counter)),
      violation(nest.getContext().getEmptySet()) {}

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

isl::set Assumptions::projectCounters(const isl::set &set,
                                      const Scope &scope) const {
  SmallVector<isl::id> ids = scope.getCounterIds();
  llvm::erase_if(ids,
                 [&](const isl::id &id) { return id.get() == counter.get(); });
  return projectOut(nest->projectUnknowns(set), ids);
}

void Assumptions::trust(const Scope &scope) {
  for (const Scope *it = &scope; it && trustedScopes.insert(it).second;
       it = it->parent)
    for (const isl::set *event : it->provisos)
      ruleOutOccurrences(*event, *it);
}

void Assumptions::ruleOut(const Provisos &provisos, const Scope &scope) {
  trust(scope);
  for (const isl::set *event : provisos)
    ruleOut(*event, scope);
}

void Assumptions::ruleOut(const isl::set &event, const Scope &scope) {
  trust(scope);
  ruleOutOccurrences(event.intersect(scope.domain), scope);
}

void Assumptions::ruleOutOccurrences(const isl::set &occurrences,
                                     const Scope &scope) {
  auto isPossible = [&](function_ref<bool(Value)> isTakenAsModest) {
    return !occurrences.is_disjoint(getRanges(occurrences, isTakenAsModest))
                .is_true();
  };
  if (!isPossible([&](Value value) { return isModest(value); }))
    return;
  if (isPossible([](Value) { return true; })) {
    violation = violation.unite(projectCounters(occurrences, scope)).coalesce();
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

bool Assumptions::exclude(const Scope &scope) const {
  isl::set runs = projectCounters(scope.domain, scope);
  runs = runs.intersect(getRanges(
      runs.unite(violation), [&](Value value) { return isModest(value); }));
  return runs.is_empty().is_false() && runs.is_subset(violation).is_true();
}

isl::set Assumptions::getViolation() const {
  isl::set explicitDivs = isl::manage(isl_set_compute_divs(violation.copy()));
  return explicitDivs
      .gist(getRanges(violation, [&](Value value) { return isModest(value); }))
      .coalesce();
}
