//===- Layout.cpp - Where native objects keep their fields ----------------===//

#include "pare/Dialect/RC/IR/Layout.h"

using namespace mlir;
using namespace mlir::pare::rc;

TypeOp Layouts::getDeclaration(Type type, Operation *from) {
  SymbolRefAttr name = getDeclarationName(type);
  if (!name)
    return nullptr;
  return symbols ? symbols->lookupNearestSymbolFrom<TypeOp>(from, name)
                 : SymbolTable::lookupNearestSymbolFrom<TypeOp>(from, name);
}

Census Layouts::getCensus(TypeOp declaration) {
  auto [entry, isNew] = censuses.try_emplace(declaration);
  Census &census = entry->second;
  if (!isNew)
    return census;
  for (auto [tag, fields] :
       llvm::enumerate(declaration.getFields().getAsRange<ArrayAttr>())) {
    ++(fields.empty() ? census.numBare : census.numBoxed);
    (fields.empty() ? census.bare : census.boxed) = tag;
  }
  return census;
}

bool Layouts::isResource(Type type, Operation *from) {
  TypeOp declaration = getDeclaration(type, from);
  return declaration && declaration.isResource();
}

bool Layouts::isCounted(Type type, Operation *from) {
  TypeOp declaration = getDeclaration(type, from);
  if (!declaration)
    return isNative(type);
  return isa<ValueType>(type) ? getStorageOfValue(declaration).numCounted != 0
                              : getCensus(declaration).numBoxed != 0;
}

//===----------------------------------------------------------------------===//
// Slots
//===----------------------------------------------------------------------===//

/// Slots of one class can stand in for each other. Greater classes come first.
static unsigned getClass(const Slot &slot) {
  return slot.isCounted() ? 1U << 31 : slot.size;
}

/// Gives `slots` their offsets from `start`, and returns their end.
static unsigned arrange(SmallVector<Slot *> slots, unsigned start) {
  for (auto [position, slot] : llvm::enumerate(slots))
    slot->position = position;
  llvm::sort(slots, [](const Slot *a, const Slot *b) {
    return std::pair(getClass(*b), a->position) <
           std::pair(getClass(*a), b->position);
  });
  for (auto [position, slot] : llvm::enumerate(slots)) {
    slot->position = position;
    slot->offset = std::exchange(start, start + slot->size);
  }
  return start;
}

static Storage refuse(StringRef flaw) {
  Storage storage;
  storage.flaw = flaw;
  return storage;
}

Storage Layouts::shareSlots(TypeOp declaration) {
  Storage storage;
  Builder builder(declaration);
  size_t numTags = declaration.getNames().size();
  std::map<unsigned, SmallVector<Slot>, std::greater<>> classes;
  for (unsigned tag : llvm::seq(numTags)) {
    llvm::SmallDenseMap<unsigned, unsigned> taken;
    for (Type field : declaration.getFieldTypes(tag)) {
      Storage own = getStorage(field, declaration->getParentOp());
      if (!own.flaw.empty())
        return own;
      storage.depth = std::max(storage.depth, own.depth);
      for (Slot slot : own.slots) {
        // Another constructor leaves an immediate there.
        if (slot.isCounted() && numTags > 1)
          slot.type = builder.getType<AnyType>();
        SmallVector<Slot> &shared = classes[getClass(slot)];
        unsigned rank = taken[getClass(slot)]++;
        if (rank == shared.size())
          shared.push_back(slot);
        else if (shared[rank].type != slot.type)
          shared[rank].type = builder.getIntegerType(8 * slot.size);
      }
    }
  }
  unsigned tagSize = numTags <= 256 ? 1 : 2;
  bool hasTag = numTags > 1 || classes.empty();
  if (hasTag)
    classes[tagSize].push_back({builder.getIntegerType(8 * tagSize), tagSize});
  for (auto &[kind, slots] : classes) {
    llvm::append_range(storage.slots, slots);
    if (hasTag && kind == tagSize)
      storage.tag = storage.slots.size() - 1;
  }
  if (storage.slots.size() > kMaxFields)
    return refuse("has more than 255 slots");
  if (++storage.depth > kMaxValueDepth)
    return refuse("nests values more than 64 deep");
  storage.numCounted =
      llvm::count_if(storage.slots, std::mem_fn(&Slot::isCounted));
  storage.size = llvm::alignTo(
      arrange(llvm::to_vector(llvm::make_pointer_range(storage.slots)), 0),
      std::min(storage.slots.front().size, kWordSize));
  return storage;
}

const Storage &Layouts::getStorageOfValue(TypeOp declaration) {
  auto [entry, isNew] = values.try_emplace(
      declaration, refuse("holds a value that holds itself"));
  if (!isNew)
    return entry->second;
  if (declaration.isResource())
    return entry->second = refuse("is or holds a resource by value");
  if (depth == kMaxValueDepth)
    return entry->second = refuse("nests values more than 64 deep");
  ++depth;
  Storage storage = shareSlots(declaration);
  --depth;
  return entry->second = std::move(storage);
}

Storage Layouts::getStorage(Type type, Operation *from) {
  if (isa<ValueType>(type)) {
    TypeOp declaration = getDeclaration(type, from);
    return declaration ? getStorageOfValue(declaration)
                       : refuse("is or holds a value without an 'rc.type'");
  }
  Storage storage;
  storage.size = type.isIntOrFloat() ? llvm::PowerOf2Ceil(llvm::divideCeil(
                                           type.getIntOrFloatBitWidth(), 8))
                                     : kWordSize;
  storage.slots.push_back({type, storage.size});
  storage.numCounted = isNative(type);
  return storage;
}

LogicalResult Layouts::verifyValues(Type type, Operation *op) {
  auto visit = [&](ValueType value) -> WalkResult {
    StringRef flaw = getStorage(value, op).flaw;
    if (flaw.empty())
      return success();
    return op->emitOpError("uses ") << Type(value) << ", which " << flaw;
  };
  return failure(type.walk(visit).wasInterrupted());
}

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

Layout Layouts::get(TypeRange fields, Operation *from, unsigned start) {
  Layout layout;
  for (Type type : fields) {
    Storage storage = getStorage(type, from);
    layout.numSlots += storage.slots.size();
    layout.numCounted += storage.numCounted;
    layout.fields.push_back({type, std::move(storage.slots)});
  }
  SmallVector<Slot *> slots;
  for (Layout::Field &field : layout.fields)
    llvm::append_range(slots, llvm::make_pointer_range(field.slots));
  layout.size = llvm::alignTo(arrange(slots, start), kWordSize);
  return layout;
}

Layout Layouts::get(Type variant, unsigned tag, Operation *from) {
  TypeOp declaration = getDeclaration(variant, from);
  Layout layout =
      get(declaration.getFieldTypes(tag), declaration->getParentOp(),
          kHeaderSize + (declaration.isResource() ? kWordSize : 0));
  if (isa<RefType>(variant))
    return layout;

  const Storage &storage = getStorageOfValue(declaration);
  llvm::SmallDenseMap<unsigned, unsigned> next;
  for (const Slot &slot : storage.slots)
    next.try_emplace(getClass(slot), slot.position);
  for (Layout::Field &field : layout.fields)
    for (Slot &slot : field.slots)
      if (storage.flaw.empty())
        slot = storage.slots[next[getClass(slot)]++];
  layout.size = 0;
  return layout;
}

Layout Layouts::get(Type variant, StringRef constructor, Operation *from) {
  return get(variant, getDeclaration(variant, from).getTag(constructor), from);
}
