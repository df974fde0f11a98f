//===- DeviceCode.h - Which ops a kernel may hold ---------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICECODE_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICECODE_H

#include "Analysis/Polyhedral/LoopModel.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pare {

/// Answers hold until a function changes.
class DeviceCode {
public:
  /// Only functions inside `root` are looked at.
  DeviceCode(Operation *root, SymbolTableCollection &symbols)
      : root(root), symbols(symbols) {}

  /// Whether `op` is a call or control flow that at most loads, and so may be
  /// an opaque op of a statement.
  bool isOpaque(Operation *op);

  /// Whether `function` has a body without effects, checks and recursion.
  bool isPure(func::FuncOp function);

  /// The functions that `op` calls, directly or not, where all are pure.
  SetVector<func::FuncOp> getCallees(Operation *op);

  /// An op in `op` or its callees that no device can run.
  std::optional<poly::Obstacle> findObstacle(Operation *op);

private:
  func::FuncOp getCallee(func::CallOp call);
  bool hasNoEffect(Operation *op, bool mayLoad);

  Operation *root;
  SymbolTableCollection &symbols;
  DenseMap<func::FuncOp, bool> purity;
  unsigned callDepth = 0;
};

/// Why no device can run `op` itself, whatever it holds or calls.
std::optional<poly::Obstacle> findOwnObstacle(Operation *op);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_DEVICECODE_H
