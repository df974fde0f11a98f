//===- Counts.h - References and count ops of any dialect -------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_COUNTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_COUNTS_H

#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Interfaces/Interfaces.h"

namespace mlir::pare::rc::foreign {

inline bool isPointer(Value value) {
  return isa<LLVM::LLVMPointerType, CountedTypeInterface>(value.getType());
}

/// Whether `op`, which may be null, retains its operand, a foreign object.
inline bool isRetain(Operation *op) {
  return isa_and_present<RetainOp>(op)
             ? isForeign(op)
             : getDeclaredCountAction(op) == CountAction::Retain;
}

/// Whether `op`, which may be null, releases its operand, a foreign object.
inline bool isRelease(Operation *op) {
  return isa_and_present<ReleaseOp>(op)
             ? isForeign(op)
             : getDeclaredCountAction(op) == CountAction::Release;
}

/// Whether `op` is a foreign rc op, or another dialect's retain or release.
inline bool isCountOp(Operation *op) {
  return isForeign(op) || isRetain(op) || isRelease(op);
}

/// Equal for count ops that update the same count.
inline Attribute getCounter(Operation *op) {
  if (isForeign(op))
    return getRuntime(op);
  return StringAttr::get(op->getContext(), op->getName().getDialectNamespace());
}

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_COUNTS_H
