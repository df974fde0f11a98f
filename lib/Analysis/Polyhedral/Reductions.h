//===- Reductions.h - Elements that many instances update -------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_REDUCTIONS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_REDUCTIONS_H

#include "Analysis/Polyhedral/LoopModel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare::poly {

/// Accesses to one element, which nothing else in some loops touches.
struct Accumulator {
  const Access *store;
  /// With the store.
  SmallVector<const Access *> accesses;
  /// Set if the updates may happen in any order. It joins two partial results.
  std::optional<arith::AtomicRMWKind> combiner;
  /// The store comes first, so the old value is not needed.
  bool isOverwritten = false;
};
using Accumulators = SmallVector<Accumulator, 0>;

/// The accumulators of loops that hold the `pairs` of instances, or none unless
/// every store of `statement` is one.
Accumulators findAccumulators(const Statement &statement,
                              const isl::map &pairs);

/// The same, or none unless every one has a combiner.
Accumulators findReductions(const Statement &statement, const isl::map &pairs);

/// The accumulator of `write`, if it has a combiner. Other stores of
/// `statement` may move, and the update may depend on a condition.
std::optional<Accumulator> findReduction(const Statement &statement,
                                         const Access &write,
                                         const isl::map &pairs);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_REDUCTIONS_H
