//===- Unwinding.h - How a failed check gets back to C ----------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_UNWINDING_H
#define PARE_LIB_COMPILER_UNWINDING_H

#include "llvm/IR/IRBuilder.h"

namespace mlir::pare {

/// Turns the marks of `rc::insertCleanups` into landing pads.
void addUnwinding(llvm::Module &module);

/// Calls a function that does not unwind.
llvm::CallInst *callRuntime(llvm::IRBuilder<> &builder, llvm::StringRef name,
                            llvm::Type *result,
                            llvm::ArrayRef<llvm::Value *> arguments);

/// Leaves `builder` after the landing pad, in a new block.
llvm::LandingPadInst *createLandingPad(llvm::IRBuilder<> &builder,
                                       llvm::Function &function);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_UNWINDING_H
