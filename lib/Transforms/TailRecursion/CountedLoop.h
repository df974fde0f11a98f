//===- CountedLoop.h - Loops whose trips can be counted ---------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_COUNTEDLOOP_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_COUNTEDLOOP_H

#include "Calls.h"
#include "Offset.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare::recursion {

/// The signed comparison `low <= high`, to be made at run time.
struct Guard {
  Offset low;
  Offset high;
};

/// An `scf.while` that, given its guards, makes as many trips as a signed
/// `for lower to upper step stride`, and in which that does not overflow.
struct CountedLoop {
  /// For each carried value, the constant that each trip adds, if there is one.
  SmallVector<std::optional<APInt>> steps;
  /// The carried value that the exit test looks at, plus `testOffset`.
  unsigned counter;
  APInt testOffset;

  Offset lower;
  Offset upper;
  APInt stride;
  /// Whether the counter has to hit its limit, not just pass it.
  bool isExact;
  SmallVector<Guard> guards;

  bool needsMultipleOfStride() const { return isExact && !stride.isOne(); }
  bool isGuarded() const { return !guards.empty() || needsMultipleOfStride(); }
};

OrReason<CountedLoop> analyzeCountedLoop(scf::WhileOp loop);

/// The least and greatest signed values that `offset` can have.
std::pair<APInt, APInt> getSignedRange(const Offset &offset);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_COUNTEDLOOP_H
