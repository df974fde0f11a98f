//===- LLVMIR.h - A faithful round trip through LLVM IR ---------*- C++ -*-===//
//
// Upstream's import drops whatever the llvm dialect has no place for. These
// functions keep it in `pare.*` attributes and put it back on export.
// docs/llvm-ir.md lists what is carried, dropped and refused.
//
// A context serves one translation at a time.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_TARGET_LLVMIR_H
#define PARE_TARGET_LLVMIR_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace mlir::pare {

/// Translates LLVM assembly, which must end in a null byte, or bitcode to the
/// llvm dialect, and Objective-C's intrinsics to rc ops. Emits an error and
/// returns null if it cannot do so faithfully.
OwningOpRef<ModuleOp> importLLVMIR(llvm::MemoryBufferRef source,
                                   MLIRContext *context);

/// Translates `module` to verified LLVM IR, with all that importLLVMIR carried.
/// Ops on foreign objects become calls. Emits an error and returns null on
/// failure.
std::unique_ptr<llvm::Module> exportLLVMIR(Operation *module,
                                           llvm::LLVMContext &llvmContext);

} // namespace mlir::pare

#endif // PARE_TARGET_LLVMIR_H
