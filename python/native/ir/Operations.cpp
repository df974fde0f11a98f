//===- Operations.cpp - Reading, changing and erasing ops -----------------===//

#include "Bindings.h"
#include "Trees.h"

using namespace pare::python;
using namespace pare::python::ir;

MlirRegion ir::getRegion(MlirOperation op, intptr_t index) {
  return mlirOperationGetRegion(
      op, checkIndex(index, mlirOperationGetNumRegions(op)));
}

static void erase(Operation &self) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  if (isUsedOutside(op)) {
    lock.collectGarbage();
    if (isUsedOutside(op))
      throw nb::value_error(("cannot erase '" + getName(op) +
                             "': its values or blocks are still used")
                                .c_str());
  }
  lock.invalidateRegions(op, Node::State::Erased);
  for (intptr_t i = 0; i < mlirOperationGetNumResults(op); ++i)
    lock.invalidate(mlirOperationGetResult(op, i).ptr, Node::State::Erased);
  lock.invalidate(op.ptr, Node::State::Erased);
  mlirOperationRemoveFromParent(op);
  destroy({&op, 1});
}

static MlirBlock getBlock(MlirOperation op) {
  MlirBlock block = mlirOperationGetBlock(op);
  if (!block.ptr)
    throw nb::value_error("the operation is in no block");
  return block;
}

/// `before` is null for the end of the block.
static void place(const Lock &lock, Operation &self, MlirBlock block,
                  MlirOperation before) {
  MlirOperation op = lock.get(self);
  if (isWithin(mlirBlockGetParentOperation(block), op))
    throw nb::value_error("cannot put an operation into itself");
  if (before.ptr == op.ptr)
    return;
  checkDepth(op, mlirBlockGetParentOperation(block));
  mlirOperationRemoveFromParent(op);
  mlirBlockInsertOwnedOperationBefore(block, before, op);
  self.parent = lock.wrap(block);
}

static void checkDetached(const Lock &lock, const Operation &self) {
  if (mlirOperationGetBlock(lock.get(self)).ptr)
    throw nb::value_error("the operation is in a block already");
}

static void bindPlacement(nb::class_<Operation> &operation) {
  operation.def("erase", erase);
  operation.def("detach", [](Operation &self) {
    Lock lock(self);
    getBlock(lock.get(self));
    mlirOperationRemoveFromParent(lock.get(self));
    self.parent.reset();
  });
  operation.def("insert_at_end", [](Operation &self, const Block &block) {
    Lock lock(self);
    checkDetached(lock, self);
    if (mlirBlockGetTerminator(lock.get(block)).ptr)
      throw nb::index_error(
          "cannot insert after the terminator of a block: use "
          "InsertionPoint.at_block_terminator");
    place(lock, self, lock.get(block), {nullptr});
  });
  operation.def("insert_before", [](Operation &self, const Operation &other) {
    Lock lock(self);
    checkDetached(lock, self);
    place(lock, self, getBlock(lock.get(other)), lock.get(other));
  });
  operation.def("move_to_end", [](Operation &self, const Block &block) {
    Lock lock(self);
    place(lock, self, lock.get(block), {nullptr});
  });
  operation.def("move",
                [](Operation &self, const Operation &other, bool isAfter) {
                  Lock lock(self);
                  MlirOperation anchor = lock.get(other);
                  MlirBlock block = getBlock(anchor);
                  place(lock, self, block,
                        isAfter ? mlirOperationGetNextInBlock(anchor) : anchor);
                });
  operation.def(
      "block", reading<Operation>([](const Lock &lock, MlirOperation op) {
        MlirBlock block = mlirOperationGetBlock(op);
        return block.ptr ? std::optional(lock.wrap(block)) : std::nullopt;
      }));
  operation.def(
      "next", reading<Operation>([](const Lock &lock, MlirOperation op) {
        getBlock(op);
        MlirOperation next = mlirOperationGetNextInBlock(op);
        return next.ptr ? std::optional(lock.wrap(next)) : std::nullopt;
      }));
  operation.def("is_before", [](const Operation &self, const Operation &other) {
    Lock lock(self);
    if (getBlock(lock.get(self)).ptr != getBlock(lock.get(other)).ptr)
      throw nb::value_error("the operations are in different blocks");
    return mlirOperationIsBeforeInBlock(lock.get(self), lock.get(other));
  });
}

/// Binds `NAME_count` and `NAME`, and returns what checks an index.
template <typename Part>
static auto bindList(nb::class_<Operation> &operation, const std::string &name,
                     intptr_t (*count)(MlirOperation),
                     Part (*get)(MlirOperation, intptr_t)) {
  auto check = [count](MlirOperation op, intptr_t index) {
    return checkIndex(index, count(op));
  };
  operation.def((name + "_count").c_str(),
                reading<Operation>([count](const Lock &, MlirOperation op) {
                  return count(op);
                }));
  operation.def(name.c_str(), [=](const Operation &self, intptr_t index) {
    Lock lock(self);
    return lock.wrap(get(lock.get(self), check(lock.get(self), index)));
  });
  return check;
}

static void bindLists(nb::class_<Operation> &operation) {
  bindList(operation, "result", mlirOperationGetNumResults,
           mlirOperationGetResult);
  auto checkOperand =
      bindList(operation, "operand", mlirOperationGetNumOperands,
               mlirOperationGetOperand);
  operation.def("set_operand", [=](const Operation &self, intptr_t index,
                                   const Value &value) {
    Lock lock(self);
    MlirOperation op = lock.get(self);
    mlirOperationSetOperand(op, checkOperand(op, index), lock.get(value));
  });
  auto checkSuccessor =
      bindList(operation, "successor", mlirOperationGetNumSuccessors,
               mlirOperationGetSuccessor);
  operation.def("set_successor", [=](const Operation &self, intptr_t index,
                                     const Block &block) {
    Lock lock(self);
    MlirOperation op = lock.get(self);
    mlirOperationSetSuccessor(op, checkSuccessor(op, index), lock.get(block));
  });
  operation.def("region_count",
                reading<Operation>([](const Lock &, MlirOperation op) {
                  return mlirOperationGetNumRegions(op);
                }));
}

static void setAttribute(const Operation &self, const std::string &name,
                         const Attribute &value) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  MlirNamedAttribute named = getNamed(lock, {{name, value}})[0];
  MlirAttribute old = mlirOperationGetAttributeByName(op, toStringRef(name));
  mlirOperationSetAttributeByName(op, toStringRef(name), named.attribute);
  try {
    checkStored(op, named);
  } catch (...) {
    if (old.ptr)
      mlirOperationSetAttributeByName(op, toStringRef(name), old);
    throw;
  }
}

/// An attribute with a default goes back to that, as its readers expect one.
static bool removeAttribute(const Operation &self, const std::string &key) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  MlirStringRef name = toStringRef(key);
  if (!mlirOperationRemoveAttributeByName(op, name))
    return false;
  MlirOperationState state =
      mlirOperationStateGet(mlirIdentifierStr(mlirOperationGetName(op)),
                            mlirOperationGetLocation(op));
  MlirOperation blank = mlirOperationCreate(&state);
  if (MlirAttribute preset = mlirOperationGetAttributeByName(blank, name);
      preset.ptr)
    mlirOperationSetAttributeByName(op, name, preset);
  mlirOperationDestroy(blank);
  return true;
}

static void bindAttributeMap(nb::class_<Operation> &operation) {
  operation.def(
      "attributes", reading<Operation>([](const Lock &lock, MlirOperation op) {
        NamedAttributes all;
        intptr_t count = mlirOperationGetNumAttributes(op);
        for (intptr_t i = 0; i < count; ++i) {
          auto [name, value] = mlirOperationGetAttribute(op, i);
          all.emplace_back(toString(mlirIdentifierStr(name)), lock.wrap(value));
        }
        return all;
      }));
  operation.def(
      "attribute", [](const Operation &self, const std::string &name) {
        Lock lock(self);
        MlirAttribute value =
            mlirOperationGetAttributeByName(lock.get(self), toStringRef(name));
        return value.ptr ? std::optional(lock.wrap(value)) : std::nullopt;
      });
  operation.def("set_attribute", setAttribute);
  operation.def("remove_attribute", removeAttribute);
}

static std::optional<std::shared_ptr<Operation>>
lookUp(const Operation &self, const std::string &name) {
  Lock lock(self);
  MlirOperation op = lock.get(self);
  MlirSymbolTable table = {nullptr};
  if (mlirOperationGetNumRegions(op) == 1 &&
      mlirRegionGetFirstBlock(getRegion(op, 0)).ptr)
    table = mlirSymbolTableCreate(op);
  if (!table.ptr)
    throw nb::type_error("the operation is no symbol table");
  MlirOperation symbol = mlirSymbolTableLookup(table, toStringRef(name));
  mlirSymbolTableDestroy(table);
  return symbol.ptr ? std::optional(lock.wrap(symbol)) : std::nullopt;
}

static bool renameUses(const Operation &self, const std::string &from,
                       const std::string &to) {
  Lock lock(self);
  return mlirLogicalResultIsSuccess(mlirSymbolTableReplaceAllSymbolUses(
      toStringRef(from), toStringRef(to), lock.get(self)));
}

void ir::bindOperations(Classes &classes) {
  nb::class_<Operation> &operation = classes.operation;
  operation.def("is_erased", [](const Operation &self) {
    return self.state == Node::State::Erased;
  });
  operation.def("name", reading<Operation>([](const Lock &, MlirOperation op) {
                  return decode(getName(op));
                }));
  operation.def("location",
                reading<Operation>([](const Lock &lock, MlirOperation op) {
                  return lock.wrap(mlirOperationGetLocation(op));
                }));
  operation.def(
      "set_location", [](const Operation &self, const Attribute &location) {
        Lock lock(self);
        mlirOperationSetLocation(lock.get(self), lock.getLocation(location));
      });
  operation.def(
      "verify",
      reading<Operation>([](const Lock &, MlirOperation op) { verify(op); }));
  operation.def("look_up", lookUp);
  operation.def("rename_uses", renameUses);
  bindPlacement(operation);
  bindLists(operation);
  bindAttributeMap(operation);
}
