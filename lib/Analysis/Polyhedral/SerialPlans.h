//===- SerialPlans.h - What one thread runs ---------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_SERIALPLANS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_SERIALPLANS_H

#include "Analysis/Polyhedral/Plan.h"

namespace mlir::pare::poly {

/// What is left of some statements in one iteration of the loops around them.
struct Slice {
  /// In the order of the input.
  Statements statements;
  /// In terms of the dimensions of those loops.
  isl::union_set instances;
  Dependences dependences;
  Indices fixed = {};
  /// Their updates may run in any order.
  Accumulators reductions = {};

  Slice among(const Statements &subset) const;
  Slice within(const Dimension &dimension) const;
  /// Whether a loop over `index` would have at most one iteration.
  bool determines(const Index &index) const;

  /// The loops that the input has around all statements, outermost first.
  Indices getCommonLoops() const;
  /// The depths of the loops of the input around `statement` that it takes to
  /// tell its instances apart.
  SmallVector<unsigned> getOpenLoops(IslContext &context,
                                     const Statement *statement) const;
};

/// The loop at `depth` of the input, which is around all of `statements`.
Index getSourceIndex(const Statements &statements, unsigned depth);

/// Runs `slice` in the order of the input. An element that does not move stays
/// in a register, and each of the reductions ends in one atomic update.
Plans planSerially(IslContext &context, const Slice &slice);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_SERIALPLANS_H
