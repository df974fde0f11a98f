//===- Optimize.h - Watching the optimizer ----------------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_OPTIMIZE_H
#define PARE_LIB_COMPILER_OPTIMIZE_H

#include "pare/Compiler/Compiler.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::pare {

/// Like the public `optimize`, in `passes`, which may have instrumentation.
LogicalResult optimize(ModuleOp module, const CompileOptions &options,
                       PassManager &passes);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_OPTIMIZE_H
