//===- CountEffects.h - What ops and callees do to counts -------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_COUNTEFFECTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_COUNTEFFECTS_H

#include "../FlowGraph.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pare::rc {

/// Summarizes each function below an op, so that a call is only as much of a
/// barrier as its callee. Removing or moving counts keeps a summary valid.
class CountEffectAnalysis {
public:
  explicit CountEffectAnalysis(Operation *root);

  /// The effects of `op`, without those of the ops nested in it.
  CountEffects getEffects(Operation *op);

  /// The function that `call` is known to call, or null.
  FunctionOpInterface getCallee(CallOpInterface call);

  /// Whether a call through a pointer is sure to borrow its arguments.
  bool indirectCallsBorrow() const { return !owningFunctionMayEscape; }

  TypeSet getTypeSet(Type type);

private:
  void summarize(ArrayRef<FunctionOpInterface> functions);
  CountEffects summarizeDeclaration(FunctionOpInterface function);
  bool takesAddressOfOwningFunction(Operation *op);

  SymbolTableCollection symbols;
  DenseMap<Operation *, CountEffects> summaries;
  DenseMap<Type, unsigned> typeNumbers;
  bool owningFunctionMayEscape = false;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_COUNTEFFECTS_H
