//===- Accesses.h - What host code does to the host's memory ----*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_ACCESSES_H
#define PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_ACCESSES_H

#include "pare/Dialect/Offload/IR/Mirrors.h"

namespace mlir::pare::offload {

struct Access {
  Operation *op;
  /// A memref, a pointer or an array. Null stands for all memory that is not
  /// private to the function, which an exit from the program lets others read.
  Value target;
  /// Whether it may store or free, and not only load.
  bool writes;
  /// The mirror through which it goes, if any.
  MapOp map = nullptr;
};

/// Lists what an op and the ops in it may touch. A launch that writes a mirror
/// writes its buffer, and a transfer to the device reads it.
class AccessFinder {
public:
  SmallVector<Access> find(Operation *root);

private:
  void addOwn(Operation *op, SmallVectorImpl<Access> &accesses);
  void addCall(CallOpInterface call, SmallVectorImpl<Access> &accesses);
  SmallVector<Access> summarize(FunctionOpInterface callee);

  SymbolTableCollection symbols;
  /// By callee. Each target is null or a parameter.
  DenseMap<Operation *, SmallVector<Access>> summaries;
  unsigned callDepth = 0;
};

} // namespace mlir::pare::offload

#endif // PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_ACCESSES_H
