//===- Rewrites.h - Applying patterns to chosen ops -------------*- C++ -*-===//

#ifndef PARE_SUPPORT_REWRITES_H
#define PARE_SUPPORT_REWRITES_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::pare {

/// Those among `root` and the ops within it that pass `test`, in post-order.
SmallVector<Operation *> findOps(Operation *root,
                                 function_ref<bool(Operation *)> test);

/// Folds `ops` and what they become, and applies `patterns` to them. Folding
/// others might drop an access that awaits its check.
void rewriteOnly(ArrayRef<Operation *> ops,
                 const FrozenRewritePatternSet &patterns);

/// Applies `patterns` to `ops` alone, which lie in `scope` if there is one.
void rewriteWithoutFolding(ArrayRef<Operation *> ops,
                           const FrozenRewritePatternSet &patterns,
                           Region *scope = nullptr);

} // namespace mlir::pare

#endif // PARE_SUPPORT_REWRITES_H
