//===- Values.cpp - Code that works on values and boxes -------------------===//

#include "ObjectBuilder.h"

using namespace mlir;
using namespace mlir::pare::rc;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

SmallVector<Value> ObjectBuilder::split(Reference whole) {
  if (!isa<ValueType>(whole.type))
    return {whole.pointer};
  size_t count =
      cast<LLVM::LLVMStructType>(whole.pointer.getType()).getBody().size();
  return llvm::map_to_vector(llvm::seq(static_cast<int64_t>(count)),
                             [&](int64_t position) -> Value {
                               return LLVM::ExtractValueOp::create(
                                   builder, loc, whole.pointer, position);
                             });
}

Value ObjectBuilder::join(Type type, ValueRange parts) {
  if (!isa<ValueType>(type))
    return parts.front();
  Value whole =
      LLVM::PoisonOp::create(builder, loc, converter.convertType(type));
  for (auto [position, part] : llvm::enumerate(parts))
    whole = LLVM::InsertValueOp::create(builder, loc, whole, part,
                                        static_cast<int64_t>(position));
  return whole;
}

Value ObjectBuilder::convertBits(Value bits, Type type) {
  if (bits.getType() == type)
    return bits;
  auto getIntegerType = [&](Type scalar) {
    return scalar == pointerType
               ? indexType
               : builder.getIntegerType(scalar.getIntOrFloatBitWidth());
  };
  Type from = getIntegerType(bits.getType()), to = getIntegerType(type);
  if (bits.getType() == pointerType)
    bits = LLVM::PtrToIntOp::create(builder, loc, from, bits);
  else if (bits.getType() != from)
    bits = LLVM::BitcastOp::create(builder, loc, from, bits);
  if (from.getIntOrFloatBitWidth() < to.getIntOrFloatBitWidth())
    bits = LLVM::ZExtOp::create(builder, loc, to, bits);
  else if (from != to)
    bits = LLVM::TruncOp::create(builder, loc, to, bits);
  if (type == pointerType)
    return LLVM::IntToPtrOp::create(builder, loc, type, bits);
  return type == to ? bits : LLVM::BitcastOp::create(builder, loc, type, bits);
}

Value ObjectBuilder::createPlaceholder(Type type) {
  auto fill = [&](const Slot &slot) -> Value {
    if (slot.isCounted())
      return createImmediate(0);
    return LLVM::ZeroOp::create(builder, loc, converter.convertType(slot.type));
  };
  return join(type,
              llvm::map_to_vector(layouts.getStorage(type, op).slots, fill));
}

Value ObjectBuilder::createValue(Type type, unsigned tag, ValueRange fields) {
  Value whole = createPlaceholder(type);
  auto put = [&](const Slot &slot, Value part) {
    whole = LLVM::InsertValueOp::create(
        builder, loc, whole,
        convertBits(part, converter.convertType(slot.type)), slot.position);
  };
  Layout layout = layouts.get(type, tag, op);
  for (auto [field, value] : llvm::zip_equal(layout.fields, fields))
    for (auto [slot, part] :
         llvm::zip_equal(field.slots, split({value, field.type})))
      put(slot, part);
  if (Storage storage = layouts.getStorage(type, op); storage.tag)
    put(storage.slots[*storage.tag], getIndex(tag));
  return whole;
}

Value ObjectBuilder::extract(Value value, const Layout::Field &field) {
  SmallVector<Value> parts;
  Storage own = layouts.getStorage(field.type, op);
  for (auto [shared, slot] : llvm::zip_equal(field.slots, own.slots))
    parts.push_back(convertBits(
        LLVM::ExtractValueOp::create(builder, loc, value, shared.position),
        converter.convertType(slot.type)));
  return join(field.type, parts);
}

//===----------------------------------------------------------------------===//
// Boxes
//===----------------------------------------------------------------------===//

namespace {
enum class Boxing : uint8_t { Itself, Immediate, ImmediateIfSmall, Allocated };
} // namespace

static Boxing getBoxing(const Storage &storage) {
  if (storage.slots.size() != 1)
    return Boxing::Allocated;
  Type type = storage.slots.front().type;
  if (isNative(type))
    return Boxing::Itself;
  if (!type.isIntOrFloat() || type.isInteger(64))
    return Boxing::ImmediateIfSmall;
  return type.getIntOrFloatBitWidth() < 64 ? Boxing::Immediate
                                           : Boxing::Allocated;
}

static Value encode(OpBuilder &builder, Location loc, Value bits, Value one) {
  return LLVM::OrOp::create(builder, loc,
                            LLVM::ShlOp::create(builder, loc, bits, one), one);
}

Value ObjectBuilder::boxWord(Value bits) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    OpBuilder &b = body.builder;
    Value word = parameters[0], one = body.getIndex(1);
    Value encoded = encode(b, body.loc, word, one);
    Value fits = LLVM::ICmpOp::create(
        b, body.loc, LLVM::ICmpPredicate::eq,
        LLVM::AShrOp::create(b, body.loc, encoded, one), word);
    auto allocate = [&] {
      Layout layout = layouts.get(indexType, op);
      Value object = body.allocate(layout.size, parameters.drop_front());
      body.storeHeader(object, layout, /*tag=*/0, Record);
      body.store(object, layout.fields[0], word);
      return object;
    };
    return body.choose(
        fits, [&] { return body.convertBits(encoded, pointerType); }, allocate,
        /*expected=*/true);
  };
  SmallVector<Value> arguments = {bits};
  if (options.checksUses)
    arguments.append(getSourcePosition());
  return call("pare_rc_inline_box", pointerType, arguments, buildBody);
}

Value ObjectBuilder::unboxWord(Value box) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value self = parameters[0];
    auto decode = [&]() -> Value {
      return LLVM::AShrOp::create(body.builder, body.loc,
                                  body.convertBits(self, indexType),
                                  body.getIndex(1));
    };
    return body.choose(
        body.isImmediate(self), decode,
        [&] { return body.load(self, layouts.get(indexType, op).fields[0]); },
        /*expected=*/true);
  };
  return call("pare_rc_inline_unbox", indexType, box, buildBody);
}

Value ObjectBuilder::box(Reference content) {
  Boxing boxing = getBoxing(layouts.getStorage(content.type, op));
  if (boxing == Boxing::Allocated)
    return createRecord(layouts.get(content.type, op), /*tag=*/0,
                        content.pointer, /*isOnStack=*/false);
  Value only = split(content).front();
  if (boxing == Boxing::Itself)
    return only;
  Value bits = convertBits(only, indexType);
  if (boxing == Boxing::ImmediateIfSmall)
    return boxWord(bits);
  return convertBits(encode(builder, loc, bits, getIndex(1)), pointerType);
}

Value ObjectBuilder::unbox(Value box, Type type) {
  Storage storage = layouts.getStorage(type, op);
  Boxing boxing = getBoxing(storage);
  if (boxing == Boxing::Allocated)
    return load(box, layouts.get(type, op).fields[0]);
  if (boxing == Boxing::Itself)
    return join(type, box);
  Value bits =
      boxing == Boxing::ImmediateIfSmall
          ? unboxWord(box)
          : LLVM::LShrOp::create(builder, loc, convertBits(box, indexType),
                                 getIndex(1));
  return join(type, convertBits(bits, converter.convertType(
                                          storage.slots.front().type)));
}
