//===- Guarantee.h - What pare.tailrec promises -----------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_GUARANTEE_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_GUARANTEE_H

#include "Calls.h"

namespace mlir::pare::recursion {

/// The functions that a marked one may call, directly or not, must form no
/// cycle once the pass is done.
class Guarantee {
public:
  /// The uses of functions must have been counted.
  explicit Guarantee(Calls &calls);

  bool covers(Operation *function) const { return markOf.contains(function); }

  /// Reports that `call`, in a function that is covered, stays for `reason`.
  void reportBroken(Operation *call, const Twine &reason) const;

  /// Reports each call through a pointer that may be part of a cycle.
  LogicalResult checkPointers();

  /// Reports the calls of each cycle that is left.
  LogicalResult checkCycles();

private:
  /// The functions that `call` may run.
  Functions findTargets(CallOpInterface call);
  Functions findCallees(FunctionOpInterface caller);
  LogicalResult check(bool throughPointers, StringRef reason);

  Calls &calls;
  /// The functions whose address is taken, by their signature.
  DenseMap<Type, Functions> pointedTo;
  /// Those of them that no one signature describes.
  Functions variadic;
  SmallVector<FunctionOpInterface> covered;
  /// For each of those, a marked function that leads to it.
  DenseMap<Operation *, FunctionOpInterface> markOf;
};

bool isMarked(FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_GUARANTEE_H
