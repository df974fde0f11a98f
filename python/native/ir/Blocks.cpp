//===- Blocks.cpp - Blocks and values -------------------------------------===//
//
// A block is always in a region, which Python names by its op and its index.
//
//===----------------------------------------------------------------------===//

#include "Bindings.h"
#include "Trees.h"

using namespace pare::python;
using namespace pare::python::ir;

static auto getBlocks(const Operation &self, intptr_t region) {
  Lock lock(self);
  std::vector<std::shared_ptr<Block>> blocks;
  for (MlirBlock it =
           mlirRegionGetFirstBlock(getRegion(lock.get(self), region));
       it.ptr; it = mlirBlockGetNextInRegion(it))
    blocks.push_back(lock.wrap(it));
  return blocks;
}

static std::shared_ptr<Block>
createBlock(const Operation &self, intptr_t index, intptr_t position,
            const std::vector<Type *> &types,
            const std::vector<Attribute> &locations) {
  Lock lock(self);
  MlirRegion region = getRegion(lock.get(self), index);
  if (types.size() != locations.size())
    throw nb::value_error("expected one location for each argument");
  std::vector<MlirLocation> places;
  places.reserve(locations.size());
  for (const Attribute &location : locations)
    places.push_back(lock.getLocation(location));
  MlirBlock block =
      mlirBlockCreate(types.size(), lock.get(types).data(), places.data());
  MlirBlock before = mlirRegionGetFirstBlock(region);
  for (; before.ptr && position != 0; --position)
    before = mlirBlockGetNextInRegion(before);
  mlirRegionInsertOwnedBlockBefore(region, before, block);
  return lock.wrap(block);
}

static void moveBlock(Block &self, Operation &owner, intptr_t index) {
  Lock lock(self);
  MlirBlock block = lock.get(self);
  MlirRegion region = getRegion(lock.get(owner), index);
  for (const Node *node = &owner; node; node = node->parent.get())
    if (node == &self)
      throw nb::value_error("cannot put a block into itself");
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
       op = mlirOperationGetNextInBlock(op))
    checkDepth(op, lock.get(owner));
  mlirBlockDetach(block);
  mlirRegionAppendOwnedBlock(region, block);
  self.parent = owner.shared_from_this();
}

static auto getOwner(const Lock &lock, MlirBlock block) {
  MlirOperation op = mlirBlockGetParentOperation(block);
  intptr_t index = 0;
  while (getRegion(op, index).ptr != mlirBlockGetParentRegion(block).ptr)
    ++index;
  return std::pair(lock.wrap(op), index);
}

static std::vector<MlirOperation> getOperations(MlirBlock block) {
  std::vector<MlirOperation> all;
  for (MlirOperation op = mlirBlockGetFirstOperation(block); op.ptr;
       op = mlirOperationGetNextInBlock(op))
    all.push_back(op);
  return all;
}

static void bindContents(nb::class_<Block> &block) {
  block.def("operations", reading<Block>([](const Lock &lock, MlirBlock raw) {
              std::vector<std::shared_ptr<Operation>> all;
              for (MlirOperation op : getOperations(raw))
                all.push_back(lock.wrap(op));
              return all;
            }));
  block.def("operation_count", reading<Block>([](const Lock &, MlirBlock raw) {
              return getOperations(raw).size();
            }));
  block.def("operation", [](const Block &self, size_t index) {
    Lock lock(self);
    MlirOperation op = mlirBlockGetFirstOperation(lock.get(self));
    for (; op.ptr && index != 0; --index)
      op = mlirOperationGetNextInBlock(op);
    return op.ptr ? std::optional(lock.wrap(op)) : std::nullopt;
  });
  block.def("terminator", reading<Block>([](const Lock &lock, MlirBlock raw) {
              MlirOperation op = mlirBlockGetTerminator(raw);
              return op.ptr ? std::optional(lock.wrap(op)) : std::nullopt;
            }));
  block.def("predecessors", reading<Block>([](const Lock &lock, MlirBlock raw) {
              std::vector<std::shared_ptr<Block>> all;
              // A detached branch comes from no block.
              for (intptr_t i = 0; i < mlirBlockGetNumPredecessors(raw); ++i)
                if (MlirBlock from = mlirBlockGetPredecessor(raw, i); from.ptr)
                  all.push_back(lock.wrap(from));
              return all;
            }));
}

static MlirValue getArgument(MlirBlock block, intptr_t index) {
  return mlirBlockGetArgument(
      block, checkIndex(index, mlirBlockGetNumArguments(block)));
}

static void bindArguments(nb::class_<Block> &block) {
  block.def("argument_count", reading<Block>([](const Lock &, MlirBlock raw) {
              return mlirBlockGetNumArguments(raw);
            }));
  block.def("argument", [](const Block &self, intptr_t index) {
    Lock lock(self);
    return lock.wrap(getArgument(lock.get(self), index));
  });
  block.def("add_argument",
            [](const Block &self, const Type &type, const Attribute &location) {
              Lock lock(self);
              return lock.wrap(mlirBlockAddArgument(
                  lock.get(self), lock.get(type), lock.getLocation(location)));
            });
  block.def("erase_argument", [](const Block &self, intptr_t index) {
    Lock lock(self);
    MlirValue argument = getArgument(lock.get(self), index);
    lock.collectGarbage();
    if (mlirValueGetFirstUse(argument).ptr)
      throw nb::value_error("cannot erase an argument that is still used");
    lock.invalidate(argument.ptr, Node::State::Erased);
    mlirBlockEraseArgument(lock.get(self), index);
  });
}

static auto getUses(const Lock &lock, MlirValue value) {
  lock.collectGarbage();
  std::vector<std::pair<std::shared_ptr<Operation>, unsigned>> uses;
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;
       use = mlirOpOperandGetNextUse(use))
    uses.emplace_back(lock.wrap(mlirOpOperandGetOwner(use)),
                      mlirOpOperandGetOperandNumber(use));
  return uses;
}

static void replaceUses(const Value &self, const Value &other,
                        const std::vector<Operation *> &exceptions) {
  Lock lock(self);
  MlirValue from = lock.get(self), to = lock.get(other);
  std::vector<MlirOperation> spared = lock.get(exceptions);
  // MLIR would never reach the end of the uses.
  if (from.ptr != to.ptr)
    mlirValueReplaceAllUsesExcept(from, to, spared.size(), spared.data());
}

static void bindValue(nb::class_<Value> &value) {
  value.def("type", reading<Value>([](const Lock &lock, MlirValue raw) {
              return lock.wrap(mlirValueGetType(raw));
            }));
  value.def("set_type", [](const Value &self, const Type &type) {
    Lock lock(self);
    mlirValueSetType(lock.get(self), lock.get(type));
  });
  value.def("location", reading<Value>([](const Lock &lock, MlirValue raw) {
              return lock.wrap(mlirValueGetLocation(raw));
            }));
  value.def("is_result", reading<Value>([](const Lock &, MlirValue raw) {
              return mlirValueIsAOpResult(raw);
            }));
  value.def("number", reading<Value>([](const Lock &, MlirValue raw) {
              return mlirValueIsAOpResult(raw)
                         ? mlirOpResultGetResultNumber(raw)
                         : mlirBlockArgumentGetArgNumber(raw);
            }));
  value.def("operation", reading<Value>([](const Lock &lock, MlirValue raw) {
              if (!mlirValueIsAOpResult(raw))
                throw nb::type_error("the value is no result");
              return lock.wrap(mlirOpResultGetOwner(raw));
            }));
  value.def("block", reading<Value>([](const Lock &lock, MlirValue raw) {
              if (!mlirValueIsABlockArgument(raw))
                throw nb::type_error("the value is no block argument");
              return lock.wrap(mlirBlockArgumentGetOwner(raw));
            }));
  value.def("uses", reading<Value>(getUses));
  value.def("replace_uses", replaceUses);
}

void ir::bindBlocks(Classes &classes) {
  classes.operation.def("blocks", getBlocks);
  classes.operation.def("create_block", createBlock,
                        "A position that the region lacks is its end.");
  classes.block.def("move_to_end", moveBlock);
  classes.block.def("owner", reading<Block>(getOwner));
  bindContents(classes.block);
  bindArguments(classes.block);
  bindValue(classes.value);
}
