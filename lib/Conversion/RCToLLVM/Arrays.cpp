//===- Arrays.cpp - Code that works on arrays -----------------------------===//

#include "ObjectBuilder.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare::rc;
using LLVM::ICmpPredicate;

static constexpr int32_t kCapacityOffset = 4;
static constexpr int32_t kLengthOffset = kHeaderSize;
static constexpr int32_t kElementsOffset = kHeaderSize + kWordSize;
static constexpr unsigned kCapacityBits = 10;

//===----------------------------------------------------------------------===//
// Making
//===----------------------------------------------------------------------===//

Value ObjectBuilder::createArray(Value length, Reference filler) {
  count(Event::Allocation);
  SmallVector<Value> arguments = {
      length, getSize(filler.type),
      getInteger(32, layouts.getStorage(filler.type, op).numCounted),
      getInteger(32, getFlags())};
  arguments.append(getSourcePosition());
  Value array = call("pare_rc_allocate", pointerType, arguments);
  check(filler);
  for (Reference part : getReferences(filler))
    call("pare_rc_add_references", {}, {part.pointer, length});
  call(filler.pointer.getType() == pointerType
           ? "pare_rc_fill_references"
           : llvm::formatv("pare_rc_fill_{0}", filler.type).str(),
       {}, {getElements(array), length, filler.pointer},
       [&](ObjectBuilder &body, ValueRange parameters) {
         body.fill(parameters[0], parameters[1], {parameters[2], filler.type});
         return Value();
       });
  return array;
}

void ObjectBuilder::fill(Value elements, Value length, Reference filler) {
  Block *test = addBlock();
  Block *store = addBlock();
  Block *done = addBlock();
  Value index = test->addArgument(indexType, loc);
  LLVM::BrOp::create(builder, loc, getIndex(0), test);

  builder.setInsertionPointToEnd(test);
  Value more =
      LLVM::ICmpOp::create(builder, loc, ICmpPredicate::slt, index, length);
  LLVM::CondBrOp::create(builder, loc, more, store, done);

  builder.setInsertionPointToEnd(store);
  storeElement(offsetByElements(elements, index, filler.type), filler);
  Value next = LLVM::AddOp::create(builder, loc, index, getIndex(1));
  LLVM::BrOp::create(builder, loc, next, test);

  builder.setInsertionPointToEnd(done);
}

//===----------------------------------------------------------------------===//
// Updates
//===----------------------------------------------------------------------===//

SmallVector<Value> ObjectBuilder::describeUpdate(ValueRange arguments,
                                                 Type elementType) {
  SmallVector<Value> all(arguments);
  all.push_back(getSize(elementType));
  all.append(getSourcePosition());
  return all;
}

Value ObjectBuilder::update(StringRef name, ValueRange arguments) {
  Value array = call(name, pointerType, arguments);
  if (options.countEvents)
    call("pare_rc_inline_count_move", {}, {arguments[0], array},
         [](ObjectBuilder &body, ValueRange arrays) {
           Value hasMoved = LLVM::ICmpOp::create(
               body.builder, body.loc, ICmpPredicate::ne, arrays[0], arrays[1]);
           return body.choose(hasMoved, [&] {
             body.count(Event::Allocation);
             return Value();
           });
         });
  return array;
}

Value ObjectBuilder::makeUnique(Value array, Type elementType) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    return body.choose(
        body.isUnique(parameters[0]), [&] { return parameters[0]; },
        [&] { return body.update("pare_rc_unshare", parameters); });
  };
  return call("pare_rc_inline_unique", pointerType,
              describeUpdate(array, elementType), buildBody);
}

Value ObjectBuilder::getCapacity(Value array) {
  Value bits =
      convertBits(LLVM::LoadOp::create(builder, loc, builder.getI16Type(),
                                       getAddress(array, kCapacityOffset)),
                  indexType);
  return LLVM::ShlOp::create(
      builder, loc,
      LLVM::AndOp::create(builder, loc, bits,
                          getIndex((1 << kCapacityBits) - 1)),
      LLVM::LShrOp::create(builder, loc, bits, getIndex(kCapacityBits)));
}

Value ObjectBuilder::append(Value array, Reference element) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value self = parameters[0];
    Value isUnique = body.isUnique(self);
    Value length = body.getLength(self);
    Value hasRoom =
        LLVM::ICmpOp::create(body.builder, body.loc, ICmpPredicate::ult, length,
                             body.getCapacity(self));
    return body.choose(
        LLVM::AndOp::create(body.builder, body.loc, isUnique, hasRoom),
        [&] { return self; },
        [&] { return body.update("pare_rc_grow", parameters); },
        /*expected=*/true);
  };
  Value length = getLength(array);
  array = call("pare_rc_inline_make_room", pointerType,
               describeUpdate(array, element.type), buildBody);
  storeElement(getElement(array, length, element.type), element);
  LLVM::StoreOp::create(builder, loc,
                        LLVM::AddOp::create(builder, loc, length, getIndex(1)),
                        getAddress(array, kLengthOffset));
  return array;
}

Value ObjectBuilder::reserve(Value array, Value capacity, Type elementType) {
  return update("pare_rc_reserve",
                describeUpdate({array, capacity}, elementType));
}

Value ObjectBuilder::truncate(Value array, Value length, Type elementType) {
  SmallVector<Value> arguments = describeUpdate({array, length}, elementType);
  if (layouts.isCounted(elementType, op))
    return update("pare_rc_truncate", arguments);
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    auto shorten = [&] {
      LLVM::StoreOp::create(body.builder, body.loc, parameters[1],
                            body.getAddress(parameters[0], kLengthOffset));
      return parameters[0];
    };
    return body.choose(
        body.isUnique(parameters[0]), shorten,
        [&] { return body.update("pare_rc_truncate", parameters); },
        /*expected=*/true);
  };
  return call("pare_rc_inline_truncate", pointerType, arguments, buildBody);
}

Value ObjectBuilder::copy(Value array, Value at, Value source, Value count,
                          Type elementType) {
  return update("pare_rc_copy",
                describeUpdate({array, at, source, count}, elementType));
}

//===----------------------------------------------------------------------===//
// Elements
//===----------------------------------------------------------------------===//

Value ObjectBuilder::compareRanges(Value lhs, Value lhsCount, Value rhs,
                                   Value rhsCount, Type elementType) {
  return call("pare_rc_compare", builder.getI32Type(),
              {lhs, lhsCount, rhs, rhsCount, getSize(elementType)});
}

Value ObjectBuilder::getSize(Type elementType) {
  return LLVM::PtrToIntOp::create(
      builder, loc, indexType,
      offsetByElements(getNull(), getIndex(1), elementType));
}

Value ObjectBuilder::getLength(Value array) {
  Value length = LLVM::LoadOp::create(builder, loc, indexType,
                                      getAddress(array, kLengthOffset));
  LLVM::AssumeOp::create(builder, loc, compare(ICmpPredicate::sge, length, 0));
  return length;
}

Value ObjectBuilder::getElements(Value array) {
  return getAddress(array, kElementsOffset);
}

Value ObjectBuilder::offsetByElements(Value address, Value count,
                                      Type elementType) {
  Type stored =
      isa<ValueType>(elementType)
          ? LLVM::LLVMArrayType::get(builder.getI8Type(),
                                     layouts.getStorage(elementType, op).size)
          : converter.convertType(elementType);
  return LLVM::GEPOp::create(
      builder, loc, pointerType, stored, address, ValueRange{count},
      address.getDefiningOp<LLVM::ZeroOp>() ? LLVM::GEPNoWrapFlags::none
                                            : LLVM::GEPNoWrapFlags::inbounds);
}

Value ObjectBuilder::getElement(Value array, Value index, Type elementType) {
  return offsetByElements(getElements(array), index, elementType);
}

Value ObjectBuilder::loadElement(Value address, Type type) {
  if (isa<ValueType>(type))
    return load(address, {type, layouts.getStorage(type, op).slots});
  return LLVM::LoadOp::create(builder, loc, converter.convertType(type),
                              address);
}

void ObjectBuilder::storeElement(Value address, Reference element) {
  if (isa<ValueType>(element.type))
    store(address, {element.type, layouts.getStorage(element.type, op).slots},
          element.pointer);
  else
    LLVM::StoreOp::create(builder, loc, element.pointer, address);
}
