//===- LineTables.h - From locations to debug information -------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_LINETABLES_H
#define PARE_LIB_COMPILER_LINETABLES_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pare {

/// For each source position, the name of the function that it lies in.
using FunctionNames = DenseMap<Location, StringAttr>;

/// It has to see the module before anything is inlined.
FunctionNames findFunctionNames(ModuleOp module);

/// Gives the `llvm.func` ops that have no debug information line tables.
void addLineTables(ModuleOp module, const FunctionNames &names,
                   bool isOptimized);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_LINETABLES_H
