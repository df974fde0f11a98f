//===- Walks.h - Searches through nested ops --------------------*- C++ -*-===//

#ifndef PARE_SUPPORT_WALKS_H
#define PARE_SUPPORT_WALKS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Whether `root` or an op within it passes `test`.
inline bool anyOp(Operation *root, function_ref<bool(Operation *)> test) {
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(test(op))); })
      .wasInterrupted();
}

/// Whether `root` or an op within it is one of `Ops`.
template <typename... Ops>
bool holds(Operation *root) {
  return anyOp(root, llvm::IsaPred<Ops...>);
}

/// Counts `root` too.
inline unsigned countOps(Operation *root) {
  unsigned count = 0;
  root->walk([&](Operation *) { ++count; });
  return count;
}

} // namespace mlir::pare

#endif // PARE_SUPPORT_WALKS_H
