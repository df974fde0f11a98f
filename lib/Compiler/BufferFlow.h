//===- BufferFlow.h - Where a memref parameter goes -------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_BUFFERFLOW_H
#define PARE_LIB_COMPILER_BUFFERFLOW_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pare {

/// Follows memrefs through the views, branches and calls of a module.
class BufferFlow {
public:
  explicit BufferFlow(ModuleOp module);

  /// Whether the elements of `buffer` may be written, as far as can be told.
  bool mayWrite(Value buffer) const;

  /// Gives `buffers`, and all that they flow into, strides that are known only
  /// at run time. Fails at an op that relies on the present ones.
  LogicalResult acceptAnyStrides(ValueRange buffers);

private:
  void addEdges(Operation *op);
  void addEdges(func::CallOp call);
  SetVector<Value> follow(ValueRange buffers) const;
  bool isForwarded(OpOperand &use) const;

  ModuleOp module;
  SymbolTable symbols;
  /// The values that an operand becomes.
  DenseMap<OpOperand *, SmallVector<Value, 1>> edges;
  /// The functions whose callers are not all known.
  DenseSet<Operation *> exposed;
};

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_BUFFERFLOW_H
