//===- CountEffects.h - What ops and callees do to counts -------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_COUNTEFFECTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_COUNTEFFECTS_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pare::rc {

/// A set of reference types, a bit for each. Types may share a bit.
using TypeSet = uint64_t;

/// What an op may do to objects, whether or not they are its operands.
struct CountEffects {
  static CountEffects unknown() { return {true, ~TypeSet(0)}; }

  bool operator==(const CountEffects &) const = default;
  CountEffects &operator|=(CountEffects other) {
    releases |= other.releases;
    tested |= other.tested;
    return *this;
  }

  /// It may lower a count.
  bool releases = false;
  /// It may test objects of these types for uniqueness.
  TypeSet tested = 0;
};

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

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_COUNTEFFECTS_H
