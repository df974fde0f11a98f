//===- Code.h - The functions that lowering adds and changes ----*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_RCTOLLVM_CODE_H
#define PARE_LIB_CONVERSION_RCTOLLVM_CODE_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "pare/Dialect/RC/IR/Layout.h"

namespace mlir::pare::rc {

/// The attributes that name the functions which an object points to.
inline constexpr StringLiteral kCodeAttrName = "code";
inline constexpr StringLiteral kTailCodeAttrName = "tail_code";

/// Whether `op` makes a closure or a resource.
bool needsCode(Operation *op, Layouts &layouts);

/// Names the function that destroys each resource, and retains its foreign
/// fields.
void outlineFinalizers(ModuleOp module);

/// Gives each closure a function of its own that takes it and its arguments.
void outlineClosures(ModuleOp module, const LLVMTypeConverter &converter);

/// The type of that function.
FunctionType getCodeType(ClosureType closure);

/// The address of the tail code, if there is any, is the first field.
Layout getClosureLayout(ClosureOp closure, Layouts &layouts);

/// Calls `function`, and releases those of `arguments` from `firstOwned` on
/// that it only borrows.
ValueRange callGivingUp(OpBuilder &builder, Location loc, func::FuncOp function,
                        ValueRange arguments, size_t firstOwned = 0);

/// Releases `references` after `call`, which ends its block so far. In a
/// library they are also given up if it fails.
void releaseAfter(OpBuilder &builder, Operation *call, ValueRange references);

/// Defines the declarations that marked tail calls go through.
LogicalResult defineJumps(ModuleOp module, const LLVMTypeConverter &converter);

/// Turns each parameter marked `rc.data` into a pointer.
LogicalResult passData(ModuleOp module, const LLVMTypeConverter &converter);

/// A cast that is gone once everything is lowered.
inline Value createCast(OpBuilder &builder, Location loc, Type type,
                        Value value) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(builder, loc, type, value)
      .getResult(0);
}

} // namespace mlir::pare::rc

#endif // PARE_LIB_CONVERSION_RCTOLLVM_CODE_H
