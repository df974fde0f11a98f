//===- Statics.cpp - The rules of constants and globals -------------------===//

#include "Variants.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static LogicalResult verifyElements(Operation *op, Attribute value,
                                    ArrayType array) {
  Type element = array.getElementType();
  auto list = dyn_cast<ArrayAttr>(value);
  auto numbers = dyn_cast<DenseArrayAttr>(value);
  Type stored =
      element.isIndex() ? IntegerType::get(op->getContext(), 64) : element;
  if ((list && list.empty()) ||
      (isa<StringAttr>(value) && element.isInteger(8)) ||
      (numbers && numbers.getElementType() == stored &&
       (stored.isInteger(1) ||
        llvm::isPowerOf2_32(stored.getIntOrFloatBitWidth()))))
    return success();
  return op->emitOpError("needs [], or a string or an 'array<...>' that fits ")
         << array;
}

int64_t ConstantOp::countElements(Attribute value) {
  if (auto text = dyn_cast<StringAttr>(value))
    return static_cast<int64_t>(text.size());
  auto numbers = dyn_cast<DenseArrayAttr>(value);
  return numbers ? numbers.getSize() : 0;
}

LogicalResult ConstantOp::verify() {
  return verifyElements(*this, getValue(), getType());
}

LogicalResult GlobalOp::verify() {
  Type type = getType();
  if (!isFieldType(type))
    return emitOpError("cannot hold ") << type;
  Attribute initial = getInitialAttr();
  if (!initial)
    return success();
  if (auto array = dyn_cast<ArrayType>(type))
    return verifyElements(*this, initial, array);
  if (getDeclarationName(type) ? isa<StringAttr>(initial)
                               : isa<IntegerAttr, FloatAttr>(initial) &&
                                     cast<TypedAttr>(initial).getType() == type)
    return success();
  return emitOpError("must start with a number, a constant array or a "
                     "constructor without fields, of the type ")
         << type;
}

LogicalResult GlobalOp::verifySymbolUses(SymbolTableCollection &symbols) {
  if (failed(Layouts(&symbols).verifyValues(getType(), *this)))
    return failure();
  if (!getInitial() || !getDeclarationName(getType()))
    return success();
  auto fields =
      findFields(*this, getType(), cast<StringAttr>(getInitialAttr()), symbols);
  if (succeeded(fields) && !fields->empty())
    return emitOpError("must start with a constructor without fields");
  return fields;
}

LogicalResult GetGlobalOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto global =
      symbols.lookupNearestSymbolFrom<GlobalOp>(*this, getGlobalAttr());
  if (!global)
    return emitOpError("needs an 'rc.global' called ") << getGlobalAttr();
  if (global.getType() != getType().getElementType())
    return emitOpError("must yield a cell of ") << global.getType();
  return success();
}
