//===- Declarations.h - Functions that a pass adds --------------*- C++ -*-===//

#ifndef PARE_SUPPORT_DECLARATIONS_H
#define PARE_SUPPORT_DECLARATIONS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pare {

/// Adds a private function without a body. It gets another name if `name` is
/// taken.
func::FuncOp addFunction(SymbolTable &symbols, Location loc, StringRef name,
                         FunctionType type);

/// Calls the external function `name`, and declares it if nothing has that
/// name.
func::CallOp callExternal(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
                          StringRef name, ValueRange arguments = {},
                          TypeRange results = {});

} // namespace mlir::pare

#endif // PARE_SUPPORT_DECLARATIONS_H
