//===- CheckSites.h - Where the checks of a module are ----------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_CHECKSITES_H
#define PARE_LIB_COMPILER_CHECKSITES_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// A `cf.assert`, or a branch with a side that can only trap or unwind.
struct CheckSite {
  Operation *op = nullptr;
  /// An `i1`, which is `expected` when the check passes.
  Value condition;
  bool expected = true;
  /// For a branch, the op that a failure ends in.
  Operation *failure = nullptr;
  /// Whether the condition is the constant with which the check passes.
  bool isFolded = false;
  bool isInLoop = false;
  /// Whether it is in the copy of a loop that runs if a guard fails.
  bool isInFallback = false;
  /// What the check says, or does, when it fails.
  std::string message;
};

std::vector<CheckSite> findCheckSites(Operation *root);

/// The locations of the ops that control can reach without failing a check for
/// which `isKnown` holds.
DenseSet<Location> findUnguardedCode(Operation *root,
                                     function_ref<bool(Operation *)> isKnown);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_CHECKSITES_H
