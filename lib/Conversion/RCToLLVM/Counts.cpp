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
  for (Reference part : getReferences(object)) {
    SmallVector<Value> arguments = {part.pointer, getInteger(32, releases)};
    arguments.append(getSourcePosition());
    call("pare_rc_check", {}, arguments);
  }
}

SmallVector<Reference> ObjectBuilder::getReferences(Reference object) {
  if (!layouts.isCounted(object.type, op))
    return {};
  SmallVector<Reference> references;
  for (auto [slot, part] : llvm::zip_equal(
           layouts.getStorage(object.type, op).slots, split(object)))
    if (layouts.isCounted(slot.type, op))
      references.push_back({part, slot.type});
  return references;
}

bool ObjectBuilder::mayBeImmediate(Type type) {
  TypeOp declaration = layouts.getDeclaration(type, op);
  return declaration ? layouts.getCensus(declaration).numBare != 0
                     : isa<RefType, AnyType, ClosureType>(type);
}

Value ObjectBuilder::isImmediate(Value object) {
  Value bits = LLVM::PtrToIntOp::create(builder, loc, indexType, object);
  return compare(ICmpPredicate::ne,
                 LLVM::AndOp::create(builder, loc, bits, getIndex(1)), 0);
}

Value ObjectBuilder::loadCount(Value object, AtomicOrdering ordering) {
  auto holders = LLVM::LoadOp::create(
      builder, loc, builder.getIntegerType(kCountWidth), object, kWordSize);
  if (options.isAtomic)
    holders.setOrdering(ordering);
  return holders;
}

Value ObjectBuilder::isUnique(Value object) {
  return compare(ICmpPredicate::eq, loadCount(object, AtomicOrdering::acquire),
                 1);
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

static bool mayBeStatic(Type type) { return !isa<RefType>(type); }

void ObjectBuilder::increment(Value object, bool mayBeStatic) {
  count(Event::Retain);
  Value one = getInteger(kCountWidth, 1);
  auto failIfNegative = [&](Value after) {
    return choose(compare(ICmpPredicate::slt, after, 0),
                  [&] { return call("pare_rc_fail_count", {}, {}); });
  };
  auto addAtomically = [&] {
    Value before =
        LLVM::AtomicRMWOp::create(builder, loc, LLVM::AtomicBinOp::add, object,
                                  one, AtomicOrdering::monotonic);
    return failIfNegative(LLVM::AddOp::create(builder, loc, before, one));
  };
  if (options.isAtomic && !mayBeStatic) {
    addAtomically();
    return;
  }
  Value before = loadCount(object, AtomicOrdering::monotonic);
  if (options.isAtomic) {
    choose(compare(ICmpPredicate::ne, before, 0), addAtomically);
    return;
  }
  Value after = LLVM::AddOp::create(builder, loc, before, one);
  auto store = [&] {
    LLVM::StoreOp::create(builder, loc, after, object);
    return Value();
  };
  // One test sets aside both a static object and an overflow.
  if (mayBeStatic) {
    choose(
        compare(ICmpPredicate::sgt, after, 1), store,
        [&] { return failIfNegative(after); }, /*expected=*/true);
    return;
  }
  store();
  failIfNegative(after);
}

void ObjectBuilder::retain(Reference object) {
  check(object);
  for (Reference part : getReferences(object)) {
    bool isTested = mayBeStatic(part.type);
    updateCount(isTested ? "retain_static" : "retain", part,
                [&](ObjectBuilder &body, Value self) {
                  body.increment(self, isTested);
                });
  }
}

void ObjectBuilder::decrement(Value object, StringRef destructor,
                              bool mayBeStatic) {
  count(Event::Release);
  Value one = getInteger(kCountWidth, 1);
  auto destroyIfLast = [&](Value before, ArmBuilder otherwise = nullptr) {
    return choose(
        compare(ICmpPredicate::eq, before, 1),
        [&] { return call(destructor, {}, object); }, otherwise);
  };
  auto subtractAtomically = [&] {
    return destroyIfLast(
        LLVM::AtomicRMWOp::create(builder, loc, LLVM::AtomicBinOp::sub, object,
                                  one, AtomicOrdering::acq_rel));
  };
  if (options.isAtomic && !mayBeStatic) {
    subtractAtomically();
    return;
  }
  Value before = loadCount(object, AtomicOrdering::monotonic);
  auto lower = [&] {
    LLVM::StoreOp::create(
        builder, loc, LLVM::SubOp::create(builder, loc, before, one), object);
    return Value();
  };
  if (options.isAtomic)
    choose(compare(ICmpPredicate::ne, before, 0), subtractAtomically);
  else if (destructor.empty())
    lower();
  else if (mayBeStatic)
    choose(compare(ICmpPredicate::sgt, before, 1), lower,
           [&] { return destroyIfLast(before); });
  else
    destroyIfLast(before, lower);
}

void ObjectBuilder::release(Reference object) {
  check(object, /*releases=*/true);
  SmallVector<Reference> parts = getReferences(object);
  for (Reference part : llvm::reverse(parts)) {
    bool holdsNothing = isScalarArray(part.type),
         isTested = mayBeStatic(part.type);
    StringRef name = isTested ? "release_static" : "release";
    updateCount(holdsNothing ? "release_array" : name, part,
                [&](ObjectBuilder &body, Value self) {
                  body.decrement(
                      self, holdsNothing ? "pare_rc_free" : "pare_rc_destroy",
                      isTested);
                });
  }
}

void ObjectBuilder::abandon(Reference object) {
  SmallVector<Reference> parts = getReferences(object);
  for (Reference part : llvm::reverse(parts))
    call("pare_rc_release", {}, part.pointer);
}
