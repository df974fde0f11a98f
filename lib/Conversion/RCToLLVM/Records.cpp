//===- Records.cpp - Code that works on variants, closures and cells ------===//

#include "Code.h"
#include "ObjectBuilder.h"

using namespace mlir;
using namespace mlir::pare::rc;

static constexpr int32_t kTagOffset = 4;
/// The largest size that `mi_malloc_small` takes.
static constexpr unsigned kMaxSmallSize = 1024;

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

Value ObjectBuilder::createImmediate(unsigned tag) {
  return LLVM::IntToPtrOp::create(builder, loc, pointerType,
                                  getIndex((2 * int64_t(tag)) + 1));
}

Value ObjectBuilder::load(Value object, const Layout::Field &field) {
  auto loadSlot = [&](const Slot &slot) -> Value {
    return LLVM::LoadOp::create(
        builder, loc, converter.convertType(slot.type),
        getAddress(object, static_cast<int32_t>(slot.offset)),
        std::min(slot.size, kWordSize));
  };
  return join(field.type, llvm::map_to_vector(field.slots, loadSlot));
}

void ObjectBuilder::store(Value object, const Layout::Field &field,
                          Value value) {
  for (auto [slot, part] :
       llvm::zip_equal(field.slots, split({value, field.type})))
    LLVM::StoreOp::create(builder, loc, part,
                          getAddress(object, static_cast<int32_t>(slot.offset)),
                          std::min(slot.size, kWordSize));
}

Value ObjectBuilder::getTag(Reference object) {
  if (isa<ValueType>(object.type)) {
    std::optional<unsigned> slot = layouts.getStorage(object.type, op).tag;
    return slot ? convertBits(split(object)[*slot], indexType) : getIndex(0);
  }
  Census census = layouts.getCensus(layouts.getDeclaration(object.type, op));
  auto ofImmediate = [&](ObjectBuilder &body, Value self) -> Value {
    Value bits =
        LLVM::PtrToIntOp::create(body.builder, body.loc, indexType, self);
    return LLVM::LShrOp::create(body.builder, body.loc, bits, body.getIndex(1));
  };
  auto ofObject = [&](ObjectBuilder &body, Value self) -> Value {
    Value tag =
        LLVM::LoadOp::create(body.builder, body.loc, builder.getI16Type(),
                             body.getAddress(self, kTagOffset));
    return LLVM::ZExtOp::create(body.builder, body.loc, indexType, tag);
  };
  Value self = object.pointer;
  if (census.numBoxed == 0)
    return ofImmediate(*this, self);
  if (census.numBare == 0)
    return census.numBoxed == 1 ? getIndex(0) : ofObject(*this, self);
  if (census.numBoxed == 1)
    return LLVM::SelectOp::create(
        builder, loc, isImmediate(self),
        census.numBare == 1 ? getIndex(census.bare) : ofImmediate(*this, self),
        getIndex(census.boxed));
  return call("pare_rc_inline_tag", indexType, self,
              [&](ObjectBuilder &body, ValueRange parameters) {
                return body.choose(
                    body.isImmediate(parameters[0]),
                    [&] { return ofImmediate(body, parameters[0]); },
                    [&] { return ofObject(body, parameters[0]); });
              });
}

/// A closure without captures is the address of its code, plus one.
Value ObjectBuilder::getCode(Value closure) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value self = parameters[0];
    return body.choose(
        body.isImmediate(self),
        [&]() -> Value {
          return LLVM::GEPOp::create(body.builder, body.loc, pointerType,
                                     builder.getI8Type(), self,
                                     ArrayRef<LLVM::GEPArg>{-1});
        },
        [&]() -> Value {
          return LLVM::LoadOp::create(body.builder, body.loc, pointerType,
                                      body.getAddress(self, kHeaderSize));
        });
  };
  return call("pare_rc_inline_code", pointerType, closure, buildBody);
}

/// A tag of 1 says that the first slot is the address of that code, plus one.
Value ObjectBuilder::getTailCode(Value closure) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value self = parameters[0];
    auto none = [&] { return body.getNull(); };
    auto loadCode = [&] {
      Value slot =
          LLVM::LoadOp::create(body.builder, body.loc, pointerType,
                               body.getAddress(self, kHeaderSize + kWordSize));
      return body.getAddress(slot, -1);
    };
    return body.choose(body.isImmediate(self), none, [&] {
      Value tag =
          LLVM::LoadOp::create(body.builder, body.loc, builder.getI16Type(),
                               body.getAddress(self, kTagOffset));
      return body.choose(body.compare(LLVM::ICmpPredicate::eq, tag, 0), none,
                         loadCode);
    });
  };
  return call("pare_rc_inline_tail_code", pointerType, closure, buildBody);
}

Value ObjectBuilder::getFunction(FlatSymbolRefAttr function, FunctionType type,
                                 int64_t offset) {
  Value address =
      createCast(builder, loc, pointerType,
                 func::ConstantOp::create(builder, loc, type, function));
  if (offset == 0)
    return address;
  return LLVM::GEPOp::create(builder, loc, pointerType, builder.getI8Type(),
                             address, ValueRange{getIndex(offset)});
}

//===----------------------------------------------------------------------===//
// Making
//===----------------------------------------------------------------------===//

/// `position` is empty unless uses are checked.
Value ObjectBuilder::allocate(unsigned size, ValueRange position) {
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    body.count(Event::Allocation);
    Value bytes = body.getIndex(size);
    Value object =
        body.call(size <= kMaxSmallSize ? "mi_malloc_small" : "mi_malloc",
                  pointerType, bytes);
    body.choose(body.isNull(object),
                [&] { return body.call("pare_fail_allocation", {}, bytes); });
    if (options.checksUses)
      body.call("pare_rc_track", {},
                {object, parameters[0], parameters[1], parameters[2]});
    return object;
  };
  return call("pare_rc_inline_allocate_" + Twine(size), pointerType, position,
              buildBody);
}

uint64_t ObjectBuilder::packHeader(unsigned count, unsigned tag,
                                   unsigned numReferences, uint8_t kind) {
  return count | uint64_t(tag) << 32 | uint64_t(numReferences) << 48 |
         uint64_t(kind) << 56;
}

void ObjectBuilder::storeHeader(Value object, const Layout &layout,
                                unsigned tag, uint8_t kind) {
  uint64_t header = packHeader(1, tag, layout.numCounted, kind | getFlags());
  LLVM::StoreOp::create(builder, loc,
                        getInteger(64, static_cast<int64_t>(header)), object,
                        kWordSize);
}

Value ObjectBuilder::createRecord(const Layout &layout, unsigned tag,
                                  ValueRange fields, bool isOnStack,
                                  Value code) {
  // Only what is on the heap can be tracked.
  isOnStack &= !options.checksUses;
  Value object = isOnStack ? createSlot(layout.size)
                           : allocate(layout.size, options.checksUses
                                                       ? getSourcePosition()
                                                       : SmallVector<Value>());
  storeHeader(object, layout, tag,
              (code ? Closure : Record) | (isOnStack ? OnStack : 0));
  if (code)
    LLVM::StoreOp::create(builder, loc, code, getAddress(object, kHeaderSize));
  for (auto [field, value] : llvm::zip_equal(layout.fields, fields))
    store(object, field, value);
  return object;
}

Value ObjectBuilder::createResource(Type type, unsigned tag, ValueRange fields,
                                    FlatSymbolRefAttr finalizer) {
  Layout layout = layouts.get(type, tag, op);
  Value code = getFunction(finalizer, builder.getFunctionType(type, {}),
                           static_cast<int64_t>(uint64_t(tag) << 48));
  Value object = createRecord(layout, tag, fields, /*isOnStack=*/false, code);
  storeHeader(object, layout, tag, Closure | Finalized);
  return object;
}

/// A part of a function's name that tells layouts and choices of fields apart.
static std::string spell(const Layout &layout, ArrayRef<int32_t> chosen) {
  std::string name;
  llvm::raw_string_ostream stream(name);
  for (auto [position, field] : llvm::enumerate(layout.fields))
    stream << (llvm::is_contained(chosen, position) ? '+' : '-') << field.type;
  return name;
}

Value ObjectBuilder::reuseRecord(Value token, const Layout &layout,
                                 unsigned tag, ValueRange fields,
                                 std::optional<ArrayRef<int32_t>> unchanged) {
  ArrayRef<int32_t> skipped = unchanged.value_or(ArrayRef<int32_t>());
  SmallVector<Value> arguments = {token};
  for (int32_t position : skipped)
    arguments.push_back(fields[position]);
  if (options.checksUses)
    arguments.append(getSourcePosition());
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value old = parameters[0];
    auto makeNew = [&] {
      Value object =
          body.allocate(layout.size, parameters.drop_front(1 + skipped.size()));
      if (unchanged)
        body.storeHeader(object, layout, tag, Record);
      for (auto [position, value] : llvm::zip(skipped, parameters.drop_front()))
        body.store(object, layout.fields[position], value);
      return object;
    };
    return body.choose(
        body.isNull(old), makeNew, [&] { return old; }, /*expected=*/false);
  };
  std::string name = unchanged ? std::to_string(tag) + spell(layout, skipped)
                               : "bytes_" + std::to_string(layout.size);
  Value object =
      call("pare_rc_inline_reuse_" + name, pointerType, arguments, buildBody);
  if (!unchanged)
    storeHeader(object, layout, tag, Record);
  for (auto [position, field, value] : llvm::enumerate(layout.fields, fields))
    if (!llvm::is_contained(skipped, position))
      store(object, field, value);
  return object;
}

//===----------------------------------------------------------------------===//
// Taking apart
//===----------------------------------------------------------------------===//

void ObjectBuilder::freeRecord(Value object) {
  call(options.checksUses ? "pare_rc_free" : "mi_free", {}, object);
}

void ObjectBuilder::freeToken(Value token) {
  call("pare_rc_inline_free", {}, token,
       [](ObjectBuilder &body, ValueRange parameters) {
         Value isEmpty = body.isNull(parameters[0]);
         return body.choose(isEmpty, nullptr, [&] {
           body.freeRecord(parameters[0]);
           return Value();
         });
       });
}

Value ObjectBuilder::unpack(Reference object, const Layout &layout,
                            ArrayRef<int32_t> kept, bool keepsMemory) {
  if (isa<ValueType>(object.type)) {
    for (auto [position, field] : llvm::enumerate(layout.fields))
      if (!llvm::is_contained(kept, position) &&
          layouts.isCounted(field.type, op))
        release({extract(object.pointer, field), field.type});
    return nullptr;
  }
  check(object, /*releases=*/true);
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    Value self = parameters[0];
    auto forEachField = [&](bool isKept,
                            void (ObjectBuilder::*update)(Reference)) {
      for (auto [position, field] : llvm::enumerate(layout.fields))
        if (layouts.isCounted(field.type, op) &&
            llvm::is_contained(kept, position) == isKept)
          (body.*update)({body.load(self, field), field.type});
    };
    auto ifUnique = [&] {
      forEachField(/*isKept=*/false, &ObjectBuilder::release);
      if (!keepsMemory)
        body.freeRecord(self);
      return keepsMemory ? self : nullptr;
    };
    auto ifShared = [&] {
      forEachField(/*isKept=*/true, &ObjectBuilder::retain);
      // Only another thread could have given up the other references meanwhile.
      body.decrement(self, options.isAtomic ? "pare_rc_destroy" : "");
      return keepsMemory ? body.getNull() : nullptr;
    };
    return body.choose(body.isUnique(self), ifUnique, ifShared,
                       /*expected=*/true);
  };
  return call(Twine("pare_rc_inline_") + (keepsMemory ? "unpack" : "drop") +
                  spell(layout, kept),
              keepsMemory ? pointerType : Type(), object.pointer, buildBody);
}
