//===- Handles.h - What Python holds of the IR ------------------*- C++ -*-===//
//
// An op, a block or a value has at most one handle, which keeps the handle of
// its parent alive. So a tree of ops is out of Python's reach when the handle
// of its root dies. It is then destroyed, unless other IR still uses it.
//
// Each call takes a `Lock`, which is the only way from a handle to the IR. No
// Python code runs between its checks and its last use of the IR.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_PYTHON_NATIVE_IR_HANDLES_H
#define PARE_PYTHON_NATIVE_IR_HANDLES_H

#include "mlir-c/IR.h"

#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace pare::python::ir {

struct Node;

class Context : public std::enable_shared_from_this<Context> {
public:
  Context();
  Context(const Context &) = delete;
  ~Context();

private:
  friend class Lock;
  friend struct Node;

  void destroyDropped();
  void destroyUnreachable();

  MlirContext raw;
  std::recursive_mutex mutex;

  // The GIL guards the rest, so a handle can die while passes run.
  unsigned lockDepth = 0;
  std::unordered_map<const void *, Node *> nodes;
  /// Roots without a handle. Those that are `kept` were found to be in use.
  std::unordered_set<void *> dropped, kept;
  /// Each search of `kept` is paid for by as many drops as it left trees.
  size_t dropsUntilSearch = 0;
};

template <typename Raw>
struct Uniqued {
  std::shared_ptr<Context> context;
  Raw raw;
};
using Type = Uniqued<MlirType>;
/// A location is one too.
using Attribute = Uniqued<MlirAttribute>;

struct Node : std::enable_shared_from_this<Node> {
  enum class State { Alive, Erased, Rewritten };

  ~Node();

  std::shared_ptr<Context> context;
  std::shared_ptr<Node> parent;
  const void *pointer = nullptr;
  State state = State::Alive;
};
struct Operation : Node {};
struct Block : Node {};
struct Value : Node {};

class Lock {
public:
  explicit Lock(Context &context);
  template <typename Handle>
  explicit Lock(const Handle &handle) : Lock(*handle.context) {}
  Lock(const Lock &) = delete;
  ~Lock();

  MlirContext getContext() const { return context->raw; }

  // These throw for a handle that is stale, or of another context.
  MlirOperation get(const Operation &op) const;
  MlirBlock get(const Block &block) const;
  MlirValue get(const Value &value) const;
  MlirType get(const Type &type) const;
  MlirAttribute get(const Attribute &attribute) const;
  MlirLocation getLocation(const Attribute &location) const;
  template <typename Handle>
  auto get(const std::vector<Handle *> &all) const {
    std::vector<decltype(get(*all[0]))> raws;
    raws.reserve(all.size());
    for (const Handle *handle : all) {
      checkPresent(handle);
      raws.push_back(get(*handle));
    }
    return raws;
  }
  static void checkPresent(const void *handle);

  /// An op without a parent then belongs to its handle.
  std::shared_ptr<Operation> wrap(MlirOperation op) const;
  std::shared_ptr<Block> wrap(MlirBlock block) const;
  std::shared_ptr<Value> wrap(MlirValue value) const;
  Type wrap(MlirType type) const { return {context, type}; }
  Attribute wrap(MlirAttribute attribute) const { return {context, attribute}; }
  Attribute wrap(MlirLocation location) const;

  /// Wraps each of the `count` parts of `whole`.
  template <typename Raw, typename Part>
  auto wrapAll(Raw whole, intptr_t count, Part (*part)(Raw, intptr_t)) const {
    std::vector<decltype(wrap(part(whole, 0)))> parts;
    parts.reserve(count);
    for (intptr_t i = 0; i < count; ++i)
      parts.push_back(wrap(part(whole, i)));
    return parts;
  }

  /// Makes the handle of an op, a block or a value stale, if there is one.
  void invalidate(const void *pointer, Node::State reason) const;
  void invalidateRegions(MlirOperation op, Node::State reason) const;

  /// Destroys all IR that is out of reach, so that its uses no longer count.
  void collectGarbage() const;

private:
  void checkContext(const std::shared_ptr<Context> &other) const;
  void *getPointer(const Node &node, const char *kind) const;
  template <typename Handle>
  std::shared_ptr<Handle> intern(const void *pointer, auto getParent) const;

  std::shared_ptr<Context> context;
};

} // namespace pare::python::ir

#endif // PARE_PYTHON_NATIVE_IR_HANDLES_H
