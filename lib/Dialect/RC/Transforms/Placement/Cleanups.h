//===- Cleanups.h - What a failing library call gives up --------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CLEANUPS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CLEANUPS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pare::rc {

/// Has each function give up what it owns where a check fails in it or below
/// it, and warns where it cannot. Nothing may optimize `module` afterwards.
LogicalResult insertCleanups(ModuleOp module);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_CLEANUPS_H
