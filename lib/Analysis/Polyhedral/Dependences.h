//===- Dependences.h - Which instances must stay in order -------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_DEPENDENCES_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_DEPENDENCES_H

#include "Analysis/Polyhedral/LoopModel.h"

namespace mlir::pare::poly {

using Statements = SmallVector<const Statement *>;

/// Pairs of statement instances, of which the first must run before the second.
/// A planner narrows them to the pairs that its loops have not yet ordered.
class Dependences {
public:
  /// The flow, anti and output dependences of a nest.
  explicit Dependences(const LoopModel &model);
  /// The same among `statements`, as if they did not have the `ignored`.
  Dependences(IslContext &context, const Statements &statements,
              ArrayRef<const Access *> ignored);

  explicit Dependences(isl::union_map pairs) : pairs(std::move(pairs)) {}

  const isl::union_map &getPairs() const { return pairs; }

  /// The pairs among `statements`.
  Dependences among(const Statements &statements) const;
  /// The pairs within one iteration of a loop over `index`.
  Dependences within(const isl::union_pw_aff &index) const;
  /// Whether the iterations of a loop over `index` are independent.
  bool isParallel(const isl::union_pw_aff &index) const;
  /// Whether no pair runs against a loop over `index`.
  bool isForward(const isl::union_pw_aff &index) const;
  /// By how much `index` grows within a pair, for any values of the parameters.
  isl::set getDistances(const isl::union_pw_aff &index) const;
  /// No pairs at all.
  Dependences none() const;

  /// Splits `statements` into groups that depend on each other in a cycle, in
  /// an order in which the groups can run.
  SmallVector<Statements> distribute(const Statements &statements) const;

private:
  isl::union_map pairs;
};

Statements getAllStatements(const LoopModel &model);

/// Sends the instances of `statements` to points in the order of the input.
isl::union_map getOriginalOrder(IslContext &context,
                                const Statements &statements);

inline isl::union_map toMap(const isl::union_pw_aff &index) {
  return isl::manage(isl_union_map_from_union_pw_aff(index.copy()));
}

/// `values`, the image of one index, as a plain set even if it is empty.
inline isl::set toIntegers(const isl::union_set &values) {
  return values.extract_set(values.space().add_unnamed_tuple(1));
}

/// The values that `index` takes for `instances`, or a superset.
inline isl::set getValues(const isl::union_set &instances,
                          const isl::union_pw_aff &index) {
  return toIntegers(instances.apply(toMap(index))).remove_divs().coalesce();
}

/// The elements that `access` may touch in `instances`.
inline isl::set getElements(const isl::union_set &instances,
                            const Access &access) {
  return instances.extract_set(access.relation.space().domain())
      .apply(access.relation);
}

/// All instances of `statements`, of which there is at least one.
isl::union_set getInstances(const Statements &statements);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_DEPENDENCES_H
