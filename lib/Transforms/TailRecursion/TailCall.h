//===- TailCall.h - What lies between a call and the return -----*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H

#include "Accumulator.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <variant>

namespace mlir::pare::recursion {

/// A finding, or the reason why there is none, worded for a remark.
template <typename T>
using OrReason = std::variant<T, std::string>;

/// A value that is combined with a result of the call.
struct Term {
  Value value;
  bool subtracted;
  Location loc;
};

/// A result of the call, combined with any number of terms.
struct Accumulation {
  unsigned resultNumber;
  /// Absent if there are no terms.
  std::optional<Combiner> combiner;
  SmallVector<Term, 1> terms;
};

/// A call from which control runs straight to a return, with no effect.
struct TailCall {
  CallOpInterface call;
  /// The ops on the way that do not depend on the call, in order.
  SmallVector<Operation *> independentOps;
  /// What block arguments and results of forks stand for on the way.
  DenseMap<Value, Value> forwarded;
  /// How each returned value is made from the call's result at its position.
  SmallVector<Accumulation> results;

  Value resolve(Value value) const { return forwarded.lookup_or(value, value); }
};

/// Whether `op` runs at most one of its single-block regions, once, and
/// returns what that yields.
bool isFork(Operation *op);

OrReason<TailCall> analyzeTailCall(CallOpInterface call,
                                   FunctionOpInterface function);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_TAILCALL_H
