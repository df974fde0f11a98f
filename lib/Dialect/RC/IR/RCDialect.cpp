//===- RCDialect.cpp - The rc dialect -------------------------------------===//

#include "pare/Dialect/RC/IR/RCOps.h"

#include "../../FormatVersion.h"

#include "Syntax.h"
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

static bool isScalar(Type type) {
  return type.isSignlessIntOrIndexOrFloat() && !type.isInteger(0);
}

bool pare::rc::isFieldType(Type type) {
  return isScalar(type) || isNative(type) ||
         type == LLVM::LLVMPointerType::get(type.getContext());
}

Type pare::rc::getViewType(Type array) {
  Type element = cast<ArrayType>(array).getElementType();
  return MemRefType::get(
      {ShapedType::kDynamic},
      isScalar(element) ? element : IndexType::get(array.getContext()));
}

LogicalResult ArrayType::verify(function_ref<InFlightDiagnostic()> emitError,
                                Type elementType) {
  if (!isScalar(elementType) && !isNative(elementType))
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

//===----------------------------------------------------------------------===//
// Attributes on the ops of other dialects
//===----------------------------------------------------------------------===//

bool pare::rc::isOwnedParameter(FunctionOpInterface function, unsigned index) {
  return index < function.getNumArguments() &&
         function.getArgAttr(index, RCDialect::kOwnedAttrName);
}

bool pare::rc::isImplicit(Operation *op) {
  if (!isa<FunctionOpInterface>(op))
    op = op->getParentOfType<FunctionOpInterface>();
  return op && op->hasAttr(RCDialect::kImplicitAttrName);
}

static LogicalResult verifyImplicit(Operation *op, Attribute value) {
  if (!isa<FunctionOpInterface>(op) || !isa<UnitAttr>(value))
    return op->emitOpError("may have 'rc.implicit' only if it is a function, "
                           "and with no value");
  auto visit = [&](Operation *inner) -> WalkResult {
    auto isLinear = llvm::IsaPred<TokenType, ContextType>;
    bool counts = isa<RetainOp, ReleaseOp, UnpackOp>(inner) &&
                  llvm::any_of(inner->getOperandTypes(), isNative);
    if ((!counts && llvm::none_of(inner->getResultTypes(), isLinear) &&
         !(isa_and_present<RCDialect>(inner->getDialect()) &&
           inner->hasAttr("on_stack"))) ||
        inner->getParentOfType<FunctionOpInterface>() != op)
      return success();
    return inner->emitOpError(
        "manages memory in a function marked 'rc.implicit'");
  };
  return failure(op->walk(visit).wasInterrupted());
}

static LogicalResult rejectAttribute(Operation *op, NamedAttribute attribute) {
  if (attribute.getName() == RCDialect::kOwnedAttrName)
    return op->emitOpError("may have 'rc.owned' only on the parameters of a "
                           "function; results are always owned");
  return op->emitOpError("has the unknown attribute ") << attribute.getName();
}

LogicalResult RCDialect::verifyOperationAttribute(Operation *op,
                                                  NamedAttribute attribute) {
  if (attribute.getName() == kRoleAttrName)
    return verifyRole(op);
  if (attribute.getName() == kImplicitAttrName)
    return verifyImplicit(op, attribute.getValue());
  if (attribute.getName() != kInertAttrName)
    return rejectAttribute(op, attribute);
  if (!isa<LLVM::GlobalOp>(op) || !isa<UnitAttr>(attribute.getValue()))
    return op->emitOpError("may have 'rc.inert' only if it is a global, and "
                           "with no value");
  return success();
}

LogicalResult RCDialect::verifyRegionResultAttribute(Operation *op, unsigned,
                                                     unsigned,
                                                     NamedAttribute attribute) {
  return rejectAttribute(op, attribute);
}

static LogicalResult verifyData(FunctionOpInterface function, unsigned index,
                                Attribute value) {
  if (!isa<func::FuncOp>(*function) || !function.isExternal() ||
      !isa<UnitAttr>(value))
    return function.emitOpError(
        "may have 'rc.data' only if it is a 'func.func' without a body, and "
        "with no value");
  Type type = function.getArgumentTypes()[index];
  auto buffer = dyn_cast<MemRefType>(type);
  if (!isScalarArray(type) &&
      !(buffer && buffer.isStrided() && isScalar(buffer.getElementType()) &&
        !buffer.getMemorySpace()))
    return function.emitOpError("marks parameter #")
           << index << " 'rc.data', but " << type
           << " is no array or strided memref of scalars";
  return success();
}

LogicalResult RCDialect::verifyRegionArgAttribute(Operation *op, unsigned,
                                                  unsigned index,
                                                  NamedAttribute attribute) {
  auto function = dyn_cast<FunctionOpInterface>(op);
  if (function && attribute.getName() == kDataAttrName)
    return verifyData(function, index, attribute.getValue());
  if (!function || attribute.getName() != kOwnedAttrName)
    return rejectAttribute(op, attribute);
  if (!isa<UnitAttr>(attribute.getValue()))
    return op->emitOpError("expects 'rc.owned' to have no value");
  // Upstream's lowering keeps the mark when it turns references into pointers.
  Type type = function.getArgumentTypes()[index];
  if (!isNative(type) && !isa<LLVM::LLVMPointerType>(type))
    return op->emitOpError("marks parameter #")
           << index << " 'rc.owned', but " << type << " is not a reference";
  return success();
}
