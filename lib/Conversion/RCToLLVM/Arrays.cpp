//===- Arrays.cpp - Code that works on arrays -----------------------------===//

#include "ObjectBuilder.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare::rc;
using LLVM::ICmpPredicate;

static constexpr int32_t kKindOffset = kHeaderSize - 1;
static constexpr int32_t kLengthOffset = kHeaderSize;
static constexpr int32_t kElementsOffset = kHeaderSize + kWordSize;

bool ObjectBuilder::isPlainArray(Type elementType) const {
  return !isNative(elementType) && getFlags() == 0;
}

Value ObjectBuilder::createArray(Value length, Reference filler) {
  count(Event::Allocation);
  Type element = filler.pointer.getType();
  SmallVector<Value> position = getSourcePosition();
  SmallVector<Value> arguments = {length, getSize(element)};
  arguments.append(position);
  Value array = call("pare_rc_allocate", pointerType, arguments);
  if (!isPlainArray(filler.type))
    LLVM::StoreOp::create(
        builder, loc,
        getInteger(8, getFlags() | (isNative(filler.type) ? ReferenceArray
                                                          : ScalarArray)),
        getAddress(array, kKindOffset));
  if (options.checksUses)
    call("pare_rc_track", {}, {array, position[0], position[1], position[2]});
  if (isNative(filler.type)) {
    check(filler);
    call("pare_rc_add_references", {}, {filler.pointer, length});
  }
  call(isNative(filler.type) ? "pare_rc_fill_references"
                             : llvm::formatv("pare_rc_fill_{0}", element).str(),
       {}, {getElements(array), length, filler.pointer},
       [](ObjectBuilder &body, ValueRange parameters) {
         body.fill(parameters[0], parameters[1], parameters[2]);
         return Value();
       });
  return array;
}

void ObjectBuilder::fill(Value elements, Value length, Value filler) {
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
  Value address =
      LLVM::GEPOp::create(builder, loc, pointerType, filler.getType(), elements,
                          ValueRange{index}, LLVM::GEPNoWrapFlags::inbounds);
  LLVM::StoreOp::create(builder, loc, filler, address);
  Value next = LLVM::AddOp::create(builder, loc, index, getIndex(1));
  LLVM::BrOp::create(builder, loc, next, test);

  builder.setInsertionPointToEnd(done);
}

Value ObjectBuilder::getSize(Type elementType) {
  Value second = LLVM::GEPOp::create(builder, loc, pointerType, elementType,
                                     getNull(), ArrayRef<LLVM::GEPArg>{1});
  return LLVM::PtrToIntOp::create(builder, loc, indexType, second);
}

Value ObjectBuilder::makeUnique(Value array, Type elementType) {
  StringRef suffix = isPlainArray(elementType) ? "" : "_any";
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    return body.choose(
        body.isUnique(parameters[0]), [&] { return parameters[0]; },
        [&] {
          body.count(Event::Allocation);
          return body.call("pare_rc_unshare" + suffix, pointerType, parameters);
        });
  };
  SmallVector<Value> arguments = {array,
                                  getSize(converter.convertType(elementType))};
  arguments.append(getSourcePosition());
  return call("pare_rc_inline_unique" + suffix, pointerType, arguments,
              buildBody);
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

Value ObjectBuilder::getElement(Value array, Value index, Type elementType) {
  return LLVM::GEPOp::create(
      builder, loc, pointerType, converter.convertType(elementType),
      getElements(array), ValueRange{index}, LLVM::GEPNoWrapFlags::inbounds);
}
