//===- Assumptions.cpp - What a nest's guard has to test ------------------===//

#include "Analysis/Polyhedral/Assumptions.h"

#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

Assumptions::Assumptions(AffineNest &nest, const Counter *counter)
    : nest(&nest), counter(counter),
      violation(nest.getContext().getEmptySet()) {}

isl::set
Assumptions::getRanges(const isl::set &set,
                       function_ref<bool(Value)> isTakenAsModest) const {
  IslContext &context = nest->getContext();
  isl::set ranges = context.getUniverse();
  auto limit = [&](const isl::id &id, unsigned bits, bool mayBeNegative) {
    if (!involves(set, id))
      return;
    isl::pw_aff parameter = context.getParameter(id);
    isl::pw_aff end = context.getConstant(context.getPowerOfTwo(bits));
    isl::pw_aff start = mayBeNegative ? end.neg() : context.getConstant(0);
    ranges = ranges.intersect(parameter.ge_set(start))
                 .intersect(parameter.lt_set(end));
  };
  for (const auto &[value, id] : nest->getParameters()) {
    unsigned bits = getModelledWidth(value.getType()).value_or(1) - 1;
    limit(id, isTakenAsModest(value) ? std::min(bits, kModestBits) : bits,
          !value.getDefiningOp<ShapedDimOpInterface>());
  }
  for (const ProductBounds &bounds : productBounds) {
    limit(bounds.lower, kModestBits, /*mayBeNegative=*/true);
    limit(bounds.upper, kModestBits, /*mayBeNegative=*/true);
  }
  if (counter && !counter->inductionVariable)
    limit(counter->id, kModestBits, /*mayBeNegative=*/false);
  return ranges;
}

isl::set Assumptions::projectCounters(const isl::set &set,
                                      const Scope &scope) const {
  SmallVector<isl::id> ids = scope.getCounterIds();
  llvm::erase_if(ids, [&](const isl::id &id) {
    return counter && id.get() == counter->id.get();
  });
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

/// The bounds of the products of `fixed` with the numbers in `factors`.
const ProductBounds &Assumptions::getBounds(const isl::set &factors,
                                            const isl::pw_aff &fixed) {
  // Where there is no factor, any bound is right.
  isl::set exists = factors.params();
  isl::pw_aff least = factors.dim_min(0).gist(exists).coalesce();
  isl::pw_aff greatest = factors.dim_max(0).gist(exists).coalesce();
  for (const ProductBounds &known : productBounds)
    if (areEqual(known.least, least) && areEqual(known.greatest, greatest) &&
        areEqual(known.fixed, fixed))
      return known;
  for (const auto &[value, id] : nest->getParameters())
    if (involves(least, id) || involves(greatest, id) || involves(fixed, id))
      assumeModest(value);
  IslContext &context = nest->getContext();
  return productBounds.emplace_back(ProductBounds{
      least, greatest, fixed, context.createId("l"), context.createId("h")});
}

/// The parameters for which `set` has infinitely many points.
static isl::set getUnboundedParameters(const isl::set &set) {
  isl::set unbounded = isl::set::empty(set.params().space());
  isl::basic_set_list pieces = set.basic_set_list();
  for (unsigned number : llvm::seq(toUnsigned(pieces.size())))
    if (isl::basic_set piece = pieces.at(static_cast<int>(number));
        !piece.is_bounded().is_true())
      unbounded = unbounded.unite(piece.params());
  return unbounded.coalesce();
}

/// Narrows `set` to the values that each product can have in it. It stays free
/// where its factor has no bounds.
isl::set Assumptions::boundProducts(isl::set set, const Scope &scope) {
  SmallVector<const Product *> needed;
  for (const Product &product : llvm::reverse(nest->getProducts()))
    if (involves(set, product.id) || llvm::any_of(needed, [&](auto *later) {
          return involves(later->varying, product.id);
        }))
      needed.push_back(&product);

  IslContext &context = nest->getContext();
  for (const Product *product : llvm::reverse(needed)) {
    isl::id factor = context.createId("f");
    isl::set factors =
        projectOut(nest->projectUnknowns(set.intersect(
                       product->varying.eq_set(context.getParameter(factor)))),
                   scope.getCounterIds())
            .coalesce()
            .unbind_params(makeTuple(context.createId("Factor"), factor));
    isl::set endless = getUnboundedParameters(factors);
    factors = factors.intersect_params(endless.complement());
    if (!factors.is_empty().is_false())
      continue;
    const ProductBounds &bounds = getBounds(factors, product->fixed);
    isl::pw_aff value = context.getParameter(product->id);
    isl::set isBounded =
        value.ge_set(context.getParameter(bounds.lower))
            .intersect(value.le_set(context.getParameter(bounds.upper)));
    set = set.intersect(isBounded.unite(endless));
  }
  return set;
}

void Assumptions::ruleOutOccurrences(isl::set occurrences, const Scope &scope) {
  occurrences = boundProducts(occurrences, scope);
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

void Assumptions::ignoreIdleRuns() {
  const Scope &scope = nest->getScope(nest->getRoot().getHeader());
  if (scope.provisos.empty())
    violation = violation.gist(projectCounters(scope.domain, scope));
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
