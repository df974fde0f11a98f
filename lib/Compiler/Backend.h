//===- Backend.h - LLVM's optimizer and code generator ----------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_BACKEND_H
#define PARE_LIB_COMPILER_BACKEND_H

#include "llvm/Support/Error.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::pare {

/// The processor `cpu` of the host's architecture, or the host's if it is
/// empty.
llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(llvm::StringRef cpu, bool optimize);

/// Fails if code for `machine` may use instructions that the host lacks.
llvm::Error checkRunsOnHost(const llvm::TargetMachine &machine);

/// Expands `llvm.matrix.*`, for which no code can be generated.
void lowerMatrices(llvm::Module &module, llvm::TargetMachine &machine);

void optimizeLLVM(llvm::Module &module, llvm::TargetMachine &machine);

/// LLVM 22 loses the stack arguments of a `musttail` call in `tailcc` on x86.
/// Once nothing optimizes `module`, a plain `tail` guarantees as much.
void relaxTailCalls(llvm::Module &module);

llvm::Expected<std::string> generateCode(llvm::Module &module,
                                         llvm::TargetMachine &machine,
                                         llvm::CodeGenFileType type);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_BACKEND_H
