//===- Assumptions.h - What a nest's guard has to test ----------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_ASSUMPTIONS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_ASSUMPTIONS_H

#include "Analysis/Polyhedral/AffineNest.h"

#include "llvm/ADT/DenseSet.h"

namespace mlir::pare::poly {

/// Two more parameters, which the guard computes: the lesser and the greater of
/// `least * fixed` and `greatest * fixed`. It tests that they are modest.
struct ProductBounds {
  isl::pw_aff least;
  isl::pw_aff greatest;
  isl::pw_aff fixed;
  isl::id lower;
  isl::id upper;
};

/// A condition on the values from outside a nest, under which nothing that was
/// ruled out happens in any iteration.
class Assumptions {
public:
  /// A *modest* parameter is at most 2 to this power in magnitude. Asking for
  /// that takes one comparison, and rules out most wrapping of 64-bit values.
  static constexpr unsigned kModestBits = 40;

  /// With a `counter`, the condition is on that too, and speaks of just that
  /// iteration of its loop. One that counts an open loop is taken to be modest.
  explicit Assumptions(AffineNest &nest, const Counter *counter = nullptr);

  /// Assumes that the domain of `scope` is right.
  void trust(const Scope &scope);
  /// Assumes that `event` holds nowhere in the domain of `scope`, and that the
  /// domain itself is right.
  void ruleOut(const isl::set &event, const Scope &scope);
  void ruleOut(const Provisos &provisos, const Scope &scope);
  void assumeModest(Value parameter);
  /// Shortens the condition by letting it say anything where the nest has no
  /// iteration.
  void ignoreIdleRuns();

  bool isModest(Value parameter) const { return modest.contains(parameter); }
  /// Whether the assumptions are broken wherever `scope` runs at all.
  bool exclude(const Scope &scope) const;
  /// The parameters, modest ones being so, that break an assumption.
  isl::set getViolation() const;
  /// Each comes after those that it mentions.
  ArrayRef<ProductBounds> getProductBounds() const { return productBounds; }

private:
  void ruleOutOccurrences(isl::set occurrences, const Scope &scope);
  isl::set boundProducts(isl::set set, const Scope &scope);
  const ProductBounds &getBounds(const isl::set &factors,
                                 const isl::pw_aff &fixed);
  isl::set projectCounters(const isl::set &set, const Scope &scope) const;
  /// The ranges of the parameters that `set` mentions.
  isl::set getRanges(const isl::set &set,
                     function_ref<bool(Value)> isTakenAsModest) const;

  AffineNest *nest;
  const Counter *counter;
  isl::set violation;
  SmallVector<ProductBounds, 0> productBounds;
  DenseSet<Value> modest;
  DenseSet<const Scope *> trustedScopes;
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_ASSUMPTIONS_H
