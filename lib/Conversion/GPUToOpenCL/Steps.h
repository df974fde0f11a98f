//===- Steps.h - From one function to EmitC ---------------------*- C++ -*-===//
//
// The steps are declared in the order in which they run. Between them, the IR
// would not verify: loads have `i64` subscripts, for example.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_CONVERSION_GPUTOOPENCL_STEPS_H
#define PARE_LIB_CONVERSION_GPUTOOPENCL_STEPS_H

#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace mlir::pare::opencl {

inline bool isHalf(Type type) { return type.isF16() || type.isBF16(); }

/// The type of the C variable that holds a scalar of `type`: `i1`, `i32`,
/// `i64`, `f32`, `f64`, or null. It holds a narrower integer, or the bits of a
/// half, padded with zeros.
Type getContainer(Type type);

inline bool isScalar(Type type) { return type.isIndex() || getContainer(type); }

Value createCall(ImplicitLocOpBuilder &builder, Type result,
                 const Twine &callee, ValueRange operands);

/// Clears the bits of `value`, a container, that an `i<width>` does not have.
Value keepLowBits(ImplicitLocOpBuilder &builder, Value value, unsigned width);

/// Leaves only ops that C or OpenCL has, and no `index`. Other types than
/// containers remain only where they are moved, selected or cast.
void expand(FunctionOpInterface function);

/// Puts each scalar into its container, and turns into calls the ops on scalars
/// that upstream has no pattern for.
void lowerScalars(FunctionOpInterface function);

/// Takes the body of `function`, which is a kernel or a callee.
FailureOr<OwningOpRef<emitc::FuncOp>>
convertToEmitC(FunctionOpInterface function);

} // namespace mlir::pare::opencl

#endif // PARE_LIB_CONVERSION_GPUTOOPENCL_STEPS_H
