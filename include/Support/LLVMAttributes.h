//===- LLVMAttributes.h - What imported LLVM IR says of an op ---*- C++ -*-===//

#ifndef PARE_SUPPORT_LLVMATTRIBUTES_H
#define PARE_SUPPORT_LLVMATTRIBUTES_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Whether a function, call or global has the LLVM attribute `name`, among
/// those that the llvm dialect has no field for. `op` may be null.
bool hasLLVMAttribute(Operation *op, StringRef name);

/// Whether an instruction has metadata of `kind`.
bool hasLLVMMetadata(Operation *op, StringRef kind);

/// Adds empty metadata of `kind` if there is none, or removes it.
void setLLVMMetadata(Operation *op, StringRef kind, bool isPresent);

} // namespace mlir::pare

#endif // PARE_SUPPORT_LLVMATTRIBUTES_H
