//===- Pairing.h - Which retains and releases cancel ------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRING_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRING_H

#include "../Report.h"
#include "Ownership.h"

namespace mlir::pare::rc {

/// A change that keeps every path balanced. It must be made whole.
struct PairingPlan {
  struct NewRelease {
    const Node *edge;
    Value object;
  };

  SmallVector<Operation *> retains;
  SmallVector<Operation *> releases;
  SmallVector<NewRelease> newReleases;
  /// Filled in only on request, and if there is nothing to remove.
  SmallVector<Miss> misses;
};

PairingPlan planPairing(const ArrayFlow &graph, const Objects &objects,
                        const Ownership &ownership, bool explains);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRING_H
