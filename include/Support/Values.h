//===- Values.h - Where values come from ------------------------*- C++ -*-===//

#ifndef PARE_SUPPORT_VALUES_H
#define PARE_SUPPORT_VALUES_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pare {

/// Whether `value` is a parameter of a function.
bool isParameter(Value value);

/// What `edge` passes to `argument`, if that is known.
Value getPassed(BlockOperand &edge, BlockArgument argument);

/// The function that `op` calls, if it is a call and that is known.
FunctionOpInterface findCallee(Operation *op, SymbolTableCollection &symbols);

} // namespace mlir::pare

#endif // PARE_SUPPORT_VALUES_H
