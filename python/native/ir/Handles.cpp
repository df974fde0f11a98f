//===- Handles.cpp - What Python holds of the IR --------------------------===//

#include "Handles.h"

#include "../GIL.h"

#include "Trees.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/RegisterEverything.h"
#include "pare-c/Dialects.h"

#include <nanobind/nanobind.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace nb = nanobind;
using namespace pare::python::ir;

Context::Context() {
  static const MlirDialectRegistry registry = [] {
    MlirDialectRegistry all = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(all);
    pareRegisterDialects(all);
    return all;
  }();
  raw = mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/false);
  mlirRegisterAllLLVMTranslations(raw);
}

Context::~Context() {
  destroyDropped();
  destroyUnreachable();
  mlirContextDestroy(raw);
}

void Context::destroyDropped() {
  if (dropped.empty())
    return;
  for (void *pointer : std::exchange(dropped, {})) {
    MlirOperation root = {pointer};
    if (isUsedOutside(root))
      kept.insert(pointer);
    else
      destroy({&root, 1});
    dropsUntilSearch -= dropsUntilSearch != 0;
  }
  if (dropsUntilSearch == 0)
    destroyUnreachable();
}

/// Uses that the kept trees do not account for come from IR with a handle.
void Context::destroyUnreachable() {
  if (kept.empty())
    return;
  struct Tree {
    intptr_t otherUses = 0;
    std::vector<void *> sources;
  };
  std::unordered_map<void *, Tree> trees;
  std::vector<void *> roots(kept.begin(), kept.end());
  for (void *root : roots) {
    trees[root].otherUses += countUses({root});
    forEachSource({root}, [&](MlirOperation source) {
      if (void *used = getRoot(source).ptr; kept.contains(used)) {
        --trees[used].otherUses;
        trees[root].sources.push_back(used);
      }
    });
  }

  std::vector<void *> reached;
  for (void *root : roots)
    if (trees[root].otherUses != 0)
      reached.push_back(root);
  kept = {reached.begin(), reached.end()};
  for (size_t i = 0; i < reached.size(); ++i)
    for (void *source : trees[reached[i]].sources)
      if (kept.insert(source).second)
        reached.push_back(source);

  std::vector<MlirOperation> garbage;
  for (void *root : roots)
    if (!kept.contains(root))
      garbage.push_back({root});
  destroy(garbage);
  dropsUntilSearch = kept.size();
}

Node::~Node() {
  if (state != State::Alive)
    return;
  context->nodes.erase(pointer);
  if (parent)
    return;
  context->dropped.insert(const_cast<void *>(pointer));
  // Otherwise the holder of the lock does it.
  if (context->lockDepth == 0 && context->mutex.try_lock()) {
    context->destroyDropped();
    context->mutex.unlock();
  }
}

Lock::Lock(Context &context) : context(context.shared_from_this()) {
  if (!context.mutex.try_lock()) {
    WithoutGIL released;
    context.mutex.lock();
  }
  ++context.lockDepth;
}

Lock::~Lock() {
  if (--context->lockDepth == 0)
    context->destroyDropped();
  context->mutex.unlock();
}

void Lock::collectGarbage() const {
  context->destroyDropped();
  context->destroyUnreachable();
}

void Lock::checkPresent(const void *handle) {
  if (!handle)
    throw nb::type_error("expected a piece of IR, and not None");
}

void Lock::checkContext(const std::shared_ptr<Context> &other) const {
  if (other != context)
    throw nb::value_error("cannot mix IR of different contexts");
}

void *Lock::getPointer(const Node &node, const char *kind) const {
  checkContext(node.context);
  if (node.state == Node::State::Alive)
    return const_cast<void *>(node.pointer);
  throw std::runtime_error(
      std::string("the ") + kind + " has been invalidated: " +
      (node.state == Node::State::Erased ? "it was erased"
                                         : "passes ran on an op around it"));
}

MlirOperation Lock::get(const Operation &op) const {
  return {getPointer(op, "operation")};
}

MlirBlock Lock::get(const Block &block) const {
  return {getPointer(block, "block")};
}

MlirValue Lock::get(const Value &value) const {
  return {getPointer(value, "value")};
}

MlirType Lock::get(const Type &type) const {
  checkContext(type.context);
  return type.raw;
}

MlirAttribute Lock::get(const Attribute &attribute) const {
  checkContext(attribute.context);
  return attribute.raw;
}

MlirLocation Lock::getLocation(const Attribute &location) const {
  if (!mlirAttributeIsALocation(get(location)))
    throw nb::type_error("expected a location");
  return mlirLocationFromAttribute(location.raw);
}

template <typename Handle>
std::shared_ptr<Handle> Lock::intern(const void *pointer,
                                     auto getParent) const {
  if (!pointer)
    throw std::runtime_error("a pass that failed left this IR incomplete");
  if (auto found = context->nodes.find(pointer); found != context->nodes.end())
    return std::static_pointer_cast<Handle>(found->second->shared_from_this());
  std::shared_ptr<Node> parent = getParent();
  auto node = std::make_shared<Handle>();
  node->context = context;
  node->parent = std::move(parent);
  node->pointer = pointer;
  context->nodes.emplace(pointer, node.get());
  return node;
}

std::shared_ptr<Operation> Lock::wrap(MlirOperation op) const {
  return intern<Operation>(op.ptr, [&]() -> std::shared_ptr<Node> {
    if (MlirBlock block = mlirOperationGetBlock(op); block.ptr)
      return wrap(block);
    context->dropped.erase(op.ptr);
    context->kept.erase(op.ptr);
    return nullptr;
  });
}

std::shared_ptr<Block> Lock::wrap(MlirBlock block) const {
  return intern<Block>(
      block.ptr, [&] { return wrap(mlirBlockGetParentOperation(block)); });
}

std::shared_ptr<Value> Lock::wrap(MlirValue value) const {
  return intern<Value>(value.ptr, [&]() -> std::shared_ptr<Node> {
    if (mlirValueIsAOpResult(value))
      return wrap(mlirOpResultGetOwner(value));
    return wrap(mlirBlockArgumentGetOwner(value));
  });
}

Attribute Lock::wrap(MlirLocation location) const {
  return wrap(mlirLocationGetAttribute(location));
}

void Lock::invalidate(const void *pointer, Node::State reason) const {
  auto entry = context->nodes.extract(pointer);
  if (!entry)
    return;
  entry.mapped()->state = reason;
  entry.mapped()->parent.reset();
}

void Lock::invalidateRegions(MlirOperation op, Node::State reason) const {
  auto forget = [&](auto part) { invalidate(part.ptr, reason); };
  visitRegions(op, {forget, forget, forget});
}
