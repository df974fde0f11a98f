//===- EncodePointers.cpp - Pointers as their addresses -------------------===//

#include "Encoder.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

bool Encoder::encodePointer(Operation *op) {
  Value result = op->getResult(0);
  if (auto offset = dyn_cast<LLVM::GEPOp>(op)) {
    if (auto base = objects.find(getLeader(offset.getBase()));
        base != objects.end()) {
      Object object = base->second;
      objects[result] = object;
    }
    return encodeOffset(offset);
  }
  std::optional<Integer> size = layout.getObjectSize(op);
  if (size)
    objects[result] = {result, *size};
  return size.has_value();
}

bool Encoder::encodeOffset(LLVM::GEPOp op) {
  using enum LLVM::GEPNoWrapFlags;
  NoWrap noWrap = {bitEnumContainsAll(op.getNoWrapFlags(), nusw),
                   bitEnumContainsAll(op.getNoWrapFlags(), nuw)};
  bool isExact = noWrap.isSigned || noWrap.isUnsigned;
  Term base = getTerm(op.getBase());
  unsigned width = base.width;
  Term address{width, base.residue};
  if (isExact)
    address.asUnsigned = bits.read(base, /*isSigned=*/false);
  Formula defined = Formula::constant(true);

  // `nusw` adds signed offsets to the unsigned address, and `nuw` unsigned
  // ones.
  auto advance = [&](const Term &count, const Integer &stride) {
    address.residue = address.residue + count.residue * stride;
    if (!isExact)
      return;
    LinearExpr offset = bits.read(count, noWrap.isSigned) * stride;
    address.asUnsigned = *address.asUnsigned + offset;
    if (noWrap.isSigned && noWrap.isUnsigned)
      defined = theory.both(defined, theory.le(0, offset));
  };

  Type type;
  for (auto index : op.getIndices()) {
    Term count{width, 0};
    if (auto value = dyn_cast<Value>(index)) {
      if (!getWidth(value.getType()))
        return false;
      count = bits.resize(getTerm(value), width, /*isSigned=*/true, noWrap);
    } else {
      count.residue = Integer(cast<IntegerAttr>(index).getValue());
    }

    if (auto record = dyn_cast_if_present<LLVM::LLVMStructType>(type)) {
      auto member = dyn_cast<IntegerAttr>(index);
      std::optional<Integer> offset =
          member ? layout.getOffset(record, member.getInt()) : std::nullopt;
      if (!offset || *offset >= powerOfTwo(width - 1))
        return false;
      advance({width, *offset}, Integer(1));
      type = record.getBody()[member.getInt()];
      continue;
    }
    auto array = dyn_cast_if_present<LLVM::LLVMArrayType>(type);
    if (type && !array)
      return false;
    type = array ? array.getElementType() : op.getElemType();
    if (count.residue == 0)
      continue;
    std::optional<Integer> stride = layout.getStride(type);
    if (!stride || *stride >= powerOfTwo(width - 1))
      return false;
    advance(count, *stride);
  }

  bind(op, address);
  propagatePoison(op,
                  theory.both(defined, readingsFit(address, {false, isExact})));
  return true;
}

Formula Encoder::isInsideObject(Value address, Type accessed) {
  auto found = objects.find(getLeader(address));
  if (found == objects.end())
    return Formula::constant(true);
  auto [start, size] = found->second;
  Term pointer = getTerm(address), first = getTerm(start);
  LinearExpr offset =
      pointer.asUnsigned
          ? *pointer.asUnsigned - bits.read(first, false)
          : bits.read({first.width, pointer.residue - first.residue},
                      /*isSigned=*/false);
  return theory.between(0, offset, size - layout.getAccessSize(accessed));
}
