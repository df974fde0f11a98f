//===- TailCall.h - What lies between a call and the return -----*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H

#include "Program.h"
#include "Steps.h"

namespace mlir::pare::recursion {

/// A call from which control runs straight to a return, past ops that may as
/// well run ahead of it and steps on its results.
struct TailCall {
  CallOpInterface call;
  FunctionOpInterface caller, callee;
  /// The ops on the way that do not depend on the call, in order.
  SmallVector<Operation *> independentOps;
  /// Those of them that have a hole for what the call gives, and its position.
  DenseMap<Operation *, unsigned> holes;
  /// What block arguments and results of forks stand for on the way.
  DenseMap<Value, Value> forwarded;
  /// How each result of the caller is made from its counterpart in the callee.
  SmallVector<SmallVector<Step, 1>, 1> results;
  /// It borrows an array that one of the independent ops may release.
  bool borrowsReleased = false;

  Value resolve(Value value) const { return forwarded.lookup_or(value, value); }
};

/// The position in `pool` of each of `wanted`, where the nth of a kind in one
/// is the nth of that kind in the other. The pool grows as needed.
template <typename Kind>
SmallVector<unsigned> findCounterparts(ArrayRef<Kind> wanted,
                                       SmallVectorImpl<Kind> &pool) {
  SmallVector<unsigned> positions;
  DenseMap<Kind, unsigned> firstFree;
  for (Kind kind : wanted) {
    unsigned &next = firstFree[kind];
    next = std::find(pool.begin() + next, pool.end(), kind) - pool.begin();
    if (next == pool.size())
      pool.push_back(kind);
    positions.push_back(next++);
  }
  return positions;
}

OrReason<TailCall> analyzeTailCall(CallOpInterface call,
                                   FunctionOpInterface caller,
                                   Program &program);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H
