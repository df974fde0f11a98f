//===- Tiny.h - A language of integers and arrays ---------------*- C++ -*-===//

#ifndef TINY_H
#define TINY_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "pare/Interfaces/Interfaces.h"
#include "pare/Support/Speculation.h"

#include "TinyDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "TinyTypes.h.inc"

#define GET_OP_CLASSES
#include "TinyOps.h.inc"

namespace mlir::tiny {

/// `--lower-tiny`, to upstream's dialects.
std::unique_ptr<Pass> createLoweringPass();

} // namespace mlir::tiny

#endif // TINY_H
