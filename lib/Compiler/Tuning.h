//===- Tuning.h - What Pare adds to LLVM's pipeline -------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_TUNING_H
#define PARE_LIB_COMPILER_TUNING_H

#include "llvm/IR/PassManager.h"

namespace mlir::pare {

/// Unrolls the small inner loops whose only early exits are failed checks.
struct UnrollCheckedPass : llvm::PassInfoMixin<UnrollCheckedPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

/// Marks the choices between integers that a loop's data decides as
/// unpredictable. No pass that simplifies instructions may follow.
struct MarkDataChoicesPass : llvm::PassInfoMixin<MarkDataChoicesPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_TUNING_H
