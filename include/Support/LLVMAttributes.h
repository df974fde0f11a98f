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

/// Whether `op` does nothing but describe variables or labels to a debugger.
bool isDebugRecord(Operation *op);

/// Whether a function, or a call, promises to keep no copy of the pointer that
/// is its argument at `position`.
bool isNeverCaptured(Operation *op, unsigned position);

/// A weight for each successor of `terminator`. Without a profile, all are 1.
SmallVector<double> getBranchWeights(Operation *terminator);

/// How often a profile says that `function` is entered.
std::optional<uint64_t> getEntryCount(Operation *function);

/// Changes that count, which `function` has.
void setEntryCount(Operation *function, uint64_t count);

} // namespace mlir::pare

#endif // PARE_SUPPORT_LLVMATTRIBUTES_H
