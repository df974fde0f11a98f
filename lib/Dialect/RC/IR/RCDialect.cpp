//===- RCDialect.cpp - The rc dialect -------------------------------------===//

#include "pare/Dialect/RC/IR/RCOps.h"

#include "Dialect/FormatVersion.h"

#include "Syntax.h"
#include "Variants.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare::rc;

#include "pare/Dialect/RC/IR/RCDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "pare/Dialect/RC/IR/RCAttrs.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "pare/Dialect/RC/IR/RCTypes.cpp.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/RC/IR/RCOps.cpp.inc"

namespace {
/// Inlining needs no fix-up for `rc.owned`: the body that would have consumed
/// the argument now does so in the caller.
struct RCInlinerInterface : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *op, Region *target, bool,
                       IRMapping &) const final {
    return isForeign(op) || isImplicit(op) == isImplicit(target->getParentOp());
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

struct RCAsmInterface : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Attribute attribute, raw_ostream &os) const final {
    if (!isa<RuntimeAttr>(attribute))
      return AliasResult::NoAlias;
    os << "runtime";
    return AliasResult::FinalAlias;
  }
};
} // namespace

void RCDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "pare/Dialect/RC/IR/RCAttrs.cpp.inc"
      >();
  addTypes<
#define GET_TYPEDEF_LIST
#include "pare/Dialect/RC/IR/RCTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "pare/Dialect/RC/IR/RCOps.cpp.inc"
      >();
  addInterfaces<RCAsmInterface, RCInlinerInterface, pare::FormatVersion<1>>();
}

Operation *RCDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                          Type type, Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

bool pare::rc::isNative(Type type) {
  return isa<ArrayType, RefType, ValueType, AnyType, ClosureType, CellType>(
      type);
}

bool pare::rc::isScalarArray(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  return array && !isNative(array.getElementType());
}

FlatSymbolRefAttr pare::rc::getDeclarationName(Type type) {
  if (auto value = dyn_cast<ValueType>(type))
    return value.getDeclaration();
  auto reference = dyn_cast<RefType>(type);
  return reference ? reference.getDeclaration() : nullptr;
}

bool pare::rc::isInert(Value value) {
  Operation *op = value.getDefiningOp();
  if (auto box = dyn_cast_if_present<BoxOp>(op)) {
    Type type = box.getContent().getType();
    return type.isIntOrFloat() &&
           type.getIntOrFloatBitWidth() <= (type.isInteger() ? 63U : 32U);
  }
  return isa_and_present<ConstantOp, GetGlobalOp, PlaceholderOp>(op) ||
         (isa_and_present<NewOp, ClosureOp>(op) && op->getNumOperands() == 0);
}

bool pare::rc::lendsResult(Operation *op) {
  return isa_and_present<FieldOp, ArrayGetOp, UnboxOp>(op);
}

bool pare::rc::updatesArray(Operation *op) {
  return isa<ArrayMutableViewOp, ArraySetOp, ArrayAppendOp, ArrayReserveOp,
             ArrayTruncateOp, ArrayCopyOp>(op);
}

bool pare::rc::isScalarElement(Type type) {
  return type.isSignlessIntOrIndexOrFloat() && !type.isInteger(0);
}

bool pare::rc::isFieldType(Type type) {
  return isScalarElement(type) || isNative(type) ||
         type == LLVM::LLVMPointerType::get(type.getContext());
}

Type pare::rc::getViewType(Type array) {
  Type element = cast<ArrayType>(array).getElementType();
  return MemRefType::get(
      {ShapedType::kDynamic},
      isScalarElement(element) ? element : IndexType::get(array.getContext()));
}

LogicalResult ArrayType::verify(function_ref<InFlightDiagnostic()> emitError,
                                Type elementType) {
  if (!isScalarElement(elementType) && !isNative(elementType))
    return emitError()
           << "array elements must be signless integers of at "
              "least one bit, indices, floats or references, but got "
           << elementType;
  return success();
}

LogicalResult CellType::verify(function_ref<InFlightDiagnostic()> emitError,
                               Type elementType) {
  if (!isFieldType(elementType))
    return emitError() << "a cell cannot hold " << elementType;
  return success();
}

LogicalResult ArrayCompareOp::verify() {
  Type element = getLhs().getType().getElementType();
  if (!element.isIndex() &&
      llvm::none_of(ArrayRef<unsigned>{8, 16, 32, 64},
                    [&](unsigned width) { return element.isInteger(width); }))
    return emitOpError("needs elements of i8, i16, i32, i64 or index");
  return success();
}

void ArrayLengthOp::inferResultRanges(ArrayRef<ConstantIntRanges>,
                                      SetIntRangeFn setResultRange) {
  unsigned width = IndexType::kInternalStorageBitWidth;
  setResultRange(getLength(),
                 ConstantIntRanges::fromSigned(
                     APInt::getZero(width), APInt::getSignedMaxValue(width)));
}
