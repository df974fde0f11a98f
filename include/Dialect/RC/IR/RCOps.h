//===- RCOps.h - The rc dialect ---------------------------------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_IR_RCOPS_H
#define PARE_DIALECT_RC_IR_RCOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "pare/Support/Speculation.h"

#include "pare/Dialect/RC/IR/RCDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "pare/Dialect/RC/IR/RCTypes.h.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/RC/IR/RCOps.h.inc"

#endif // PARE_DIALECT_RC_IR_RCOPS_H
