//===- Builders.td - The ops that Python has builders for --*- tablegen -*-===//
//
// The build defines one of these macros at a time.
//
//===----------------------------------------------------------------------===//

#ifdef ARITH
include "mlir/Dialect/Arith/IR/ArithOps.td"
#endif

#ifdef CF
include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"
#endif

#ifdef FUNC
include "mlir/Dialect/Func/IR/FuncOps.td"
#endif

#ifdef MATH
include "mlir/Dialect/Math/IR/MathOps.td"
#endif

#ifdef MEMREF
include "mlir/Dialect/MemRef/IR/MemRefOps.td"
#endif

#ifdef OFFLOAD
include "pare/Dialect/Offload/IR/OffloadOps.td"
#endif

#ifdef RC
include "pare/Dialect/RC/IR/RCOps.td"
#endif

#ifdef SCF
include "mlir/Dialect/SCF/IR/SCFOps.td"
#endif
