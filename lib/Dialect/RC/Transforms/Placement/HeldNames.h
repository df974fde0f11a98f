//===- HeldNames.h - Names for what several paths hold ----------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_HELDNAMES_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_HELDNAMES_H

#include "Proof.h"

namespace mlir::pare::rc {

using Paths = SmallVector<const Holding *>;

/// Picks from `names`, with repeats, references that all `paths` hold. Returns
/// whether those are all that they hold.
bool chooseNames(const Paths &paths, ArrayRef<Value> names,
                 SmallVectorImpl<Value> &chosen);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_HELDNAMES_H
