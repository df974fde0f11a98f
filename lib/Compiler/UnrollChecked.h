//===- UnrollChecked.h - Unrolling loops that keep a check ------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_UNROLLCHECKED_H
#define PARE_LIB_COMPILER_UNROLLCHECKED_H

#include "llvm/IR/PassManager.h"

namespace mlir::pare {

/// Unrolls the small inner loops whose only early exits are failed checks.
struct UnrollCheckedPass : llvm::PassInfoMixin<UnrollCheckedPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_UNROLLCHECKED_H
