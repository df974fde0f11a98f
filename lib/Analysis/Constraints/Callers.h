//===- Callers.h - The calls of private functions ---------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_CALLERS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_CALLERS_H

#include "mlir/Interfaces/CallInterfaces.h"

namespace mlir::pare::constraints {

/// An op that is analyzed from no facts but those of its callers.
struct Procedure {
  Operation *op;
  /// Every way to enter it, or nothing if there may be others.
  SmallVector<CallOpInterface> calls;
};

/// `root` and the ops in it that are isolated from above, with callers ahead of
/// their callees apart from recursion. Nothing outside `root` is looked at.
SmallVector<Procedure> getProcedures(Operation *root);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_CALLERS_H
