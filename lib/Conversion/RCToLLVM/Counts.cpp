//===- Counts.cpp - Retains and releases ----------------------------------===//

#include "ObjectBuilder.h"

using namespace mlir;
using namespace mlir::pare::rc;
using LLVM::AtomicOrdering;
using LLVM::ICmpPredicate;

static constexpr unsigned kCountWidth = 32;

void ObjectBuilder::count(Event event) {
  if (options.countEvents)
    call("pare_rc_count", {}, getInteger(32, llvm::to_underlying(event)));
}

uint8_t ObjectBuilder::getFlags() const {
  return (options.isAtomic ? Atomic : 0) | (options.checksUses ? Tracked : 0);
}

void ObjectBuilder::check(Reference object, bool releases) {
  if (!options.checksUses)
    return;
  SmallVector<Value> arguments = {object.pointer, getInteger(32, releases)};
  arguments.append(getSourcePosition());
  call("pare_rc_check", {}, arguments);
}

bool ObjectBuilder::mayBeImmediate(Type type) {
  TypeOp declaration = layouts.getDeclaration(type, op);
  return declaration ? layouts.getCensus(declaration).numBare != 0
                     : isa<RefType, ClosureType>(type);
}

Value ObjectBuilder::isImmediate(Value object) {
  Value bits = LLVM::PtrToIntOp::create(builder, loc, indexType, object);
  return compare(ICmpPredicate::ne,
                 LLVM::AndOp::create(builder, loc, bits, getIndex(1)), 0);
}

Value ObjectBuilder::isUnique(Value object) {
  auto holders = LLVM::LoadOp::create(
      builder, loc, builder.getIntegerType(kCountWidth), object, kWordSize);
  if (options.isAtomic)
    holders.setOrdering(AtomicOrdering::acquire);
  return compare(ICmpPredicate::eq, holders, 1);
}

void ObjectBuilder::updateCount(
    StringRef name, Reference object,
    function_ref<void(ObjectBuilder &, Value)> update) {
  bool isTested = mayBeImmediate(object.type);
  auto buildBody = [&](ObjectBuilder &body, ValueRange parameters) {
    auto onObject = [&] {
      update(body, parameters[0]);
      return Value();
    };
    return isTested
               ? body.choose(body.isImmediate(parameters[0]), nullptr, onObject)
               : onObject();
  };
  call("pare_rc_inline_" + name + (isTested ? "_any" : ""), {}, object.pointer,
       buildBody);
}

void ObjectBuilder::retain(Reference object) {
  if (!layouts.isCounted(object.type, op))
    return;
  check(object);
  updateCount("retain", object, [](ObjectBuilder &body, Value self) {
    OpBuilder &b = body.builder;
    body.count(Event::Retain);
    Value one = body.getInteger(kCountWidth, 1);
    Value before;
    if (body.options.isAtomic)
      before = LLVM::AtomicRMWOp::create(b, body.loc, LLVM::AtomicBinOp::add,
                                         self, one, AtomicOrdering::monotonic);
    else
      before = LLVM::LoadOp::create(b, body.loc, one.getType(), self);
    Value after = LLVM::AddOp::create(b, body.loc, before, one);
    if (!body.options.isAtomic)
      LLVM::StoreOp::create(b, body.loc, after, self);
    body.choose(body.compare(ICmpPredicate::slt, after, 0),
                [&] { return body.call("pare_rc_fail_count", {}, {}); });
  });
}

void ObjectBuilder::decrement(Value object, StringRef destructor) {
  count(Event::Release);
  Value one = getInteger(kCountWidth, 1);
  auto destroy = [&] { return call(destructor, {}, object); };
  if (options.isAtomic) {
    Value before =
        LLVM::AtomicRMWOp::create(builder, loc, LLVM::AtomicBinOp::sub, object,
                                  one, AtomicOrdering::acq_rel);
    choose(compare(ICmpPredicate::eq, before, 1), destroy);
    return;
  }
  Value before = LLVM::LoadOp::create(builder, loc, one.getType(), object);
  auto lower = [&] {
    LLVM::StoreOp::create(
        builder, loc, LLVM::SubOp::create(builder, loc, before, one), object);
    return Value();
  };
  if (destructor.empty())
    lower();
  else
    choose(compare(ICmpPredicate::eq, before, 1), destroy, lower);
}

void ObjectBuilder::release(Reference object) {
  if (!layouts.isCounted(object.type, op))
    return;
  check(object, /*releases=*/true);
  auto array = dyn_cast<ArrayType>(object.type);
  bool isPlain = array && isPlainArray(array.getElementType());
  updateCount(isPlain ? "release_array" : "release", object,
              [&](ObjectBuilder &body, Value self) {
                body.decrement(self, isPlain ? "pare_rc_free_array"
                                             : "pare_rc_destroy");
              });
}
