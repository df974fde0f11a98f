//===- Report.h - What pairing did and missed -------------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_REPORT_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_REPORT_H

#include "Deficits.h"
#include "pare/Support/Remarks.h"

namespace mlir::pare::rc {

inline constexpr Remarks remarks("rc-pair");

/// The statistics of the pass.
struct Tally {
  uint64_t retainsRemoved = 0;
  uint64_t releasesRemoved = 0;
  uint64_t retainsPushed = 0;
  uint64_t releasesPushed = 0;
  uint64_t loopsRotated = 0;
  uint64_t callsSimplified = 0;
};

/// A retain that stays although its object is also released.
struct Miss {
  Operation *retain;
  /// `None` if the paths do not balance.
  Hazard hazard;
  Operation *blocker;
};

/// Maps nodes to one of the `hazards` that they reach over `isPlain` nodes
/// alone.
DenseMap<unsigned, unsigned> findBlockers(const FlowGraph &graph,
                                          ArrayRef<unsigned> hazards,
                                          function_ref<bool(unsigned)> isPlain);

void reportMiss(const Miss &miss);

/// Erases a retain or release that others cancel.
void erasePaired(Operation *op, Tally &tally);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_REPORT_H
