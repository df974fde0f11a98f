//===- RCOps.h - The rc dialect ---------------------------------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_IR_RCOPS_H
#define PARE_DIALECT_RC_IR_RCOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "pare/Support/Speculation.h"

namespace mlir::pare::rc {

/// The counts of all objects, and with them their lifetimes. An effect on this
/// resource neither reads nor writes a buffer.
struct CountResource : SideEffects::Resource::Base<CountResource> {
  StringRef getName() final { return "<ReferenceCounts>"; }
};

/// Whether a call of `function` consumes its argument at `index`.
bool isOwnedParameter(FunctionOpInterface function, unsigned index);

/// Whether `op` is, or lies in, a function that has no counts yet.
bool isImplicit(Operation *op);

/// Whether an operand or a result of `op` is native.
bool passesReferences(Operation *op);

/// Whether `call` and its callee both have counts, or both lack them, or that
/// makes no difference.
bool countAlike(Operation *call, Region &callee);

/// Whether `type` is an array, a variant, a box, a closure or a cell.
bool isNative(Type type);

/// Whether `type` is an array whose elements are not native.
bool isScalarArray(Type type);

/// The name of the `rc.type` of a reference to a variant or of a value, or
/// null.
FlatSymbolRefAttr getDeclarationName(Type type);

/// Whether counting does nothing to `value`, as the op that makes it shows.
bool isInert(Value value);

/// Whether `op` lends its result, which is alive as long as its first operand.
bool lendsResult(Operation *op);

/// Whether `op` consumes its first operand, an array, and may update it in
/// place.
bool updatesArray(Operation *op);

/// Whether an object can hold a value of `type`.
bool isFieldType(Type type);

/// The type of a view of `array`. For an array of references, which has none,
/// it is one that the verifier rejects.
Type getViewType(Type array);

class YieldOp;

} // namespace mlir::pare::rc

#include "pare/Dialect/RC/IR/RCDialect.h.inc"

#define GET_ATTRDEF_CLASSES
#include "pare/Dialect/RC/IR/RCAttrs.h.inc"

#define GET_TYPEDEF_CLASSES
#include "pare/Dialect/RC/IR/RCTypes.h.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/RC/IR/RCOps.h.inc"

#endif // PARE_DIALECT_RC_IR_RCOPS_H
