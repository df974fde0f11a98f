//===- Entry.h - The C main of a program ------------------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_ENTRY_H
#define PARE_LIB_COMPILER_ENTRY_H

#include "pare/Compiler/Compiler.h"

namespace mlir::pare {

/// Checks that the function `name` can start a program, and makes it public so
/// that the optimizer keeps it and its signature.
LogicalResult keepEntry(ModuleOp module, StringRef name);

/// Adds a C `main` that calls the function `name`, which `keepEntry` accepted.
LogicalResult addMain(ModuleOp module, StringRef name,
                      const CompileOptions &options);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_ENTRY_H
