//===- Usage.h - What an op does with native references ---------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_USAGE_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_USAGE_H

#include "pare/Dialect/RC/IR/Layout.h"

namespace mlir::pare::rc {

struct Usage {
  /// References that must be alive throughout the op.
  SmallVector<Value, 2> borrowed;
  /// References that it takes over, each as often as it does.
  SmallVector<Value, 2> consumed;
  /// References that the function has one more of afterwards.
  SmallVector<Value, 2> gained;
  /// A result that is alive as long as the first operand is.
  Value lent;
  /// A result on which counting does nothing.
  Value inert;
};

/// Whether `value` is given up exactly as often as it is gained: a native
/// reference, a token or a context.
bool isLinear(Value value);

/// Any memref may be a view.
inline bool isView(Value value) { return isa<BaseMemRefType>(value.getType()); }

/// Whether `op` has an operand, a result or a block argument that is linear.
bool touchesReferences(Operation *op);

class Usages {
public:
  /// What `op` does with references, if that is known. Ops that only pass them
  /// on, such as selects and branches, are not known.
  std::optional<Usage> get(Operation *op);

  /// The function that `op` calls or makes a closure of, or null.
  FunctionOpInterface getTarget(Operation *op);

  SymbolTableCollection symbols;
  Layouts layouts{&symbols};

private:
  std::optional<Usage> describeCall(CallOpInterface call);
};

/// The memref operands of `op` that its memref results may be views of.
SmallVector<Value, 1> getViewedOperands(Operation *op);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_USAGE_H
