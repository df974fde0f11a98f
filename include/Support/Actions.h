//===- Actions.h - Rewrites that can be bisected ----------------*- C++ -*-===//

#ifndef PARE_SUPPORT_ACTIONS_H
#define PARE_SUPPORT_ACTIONS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Runs the MLIR action `pare-rewrite`, which a debug counter may skip. If it
/// is skipped, the pass leaves `op` alone. `what` goes into the log of actions.
bool mayRewrite(Operation *op, StringRef what);

} // namespace mlir::pare

#endif // PARE_SUPPORT_ACTIONS_H
