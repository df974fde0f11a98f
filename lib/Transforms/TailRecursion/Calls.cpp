//===- Calls.cpp - Which functions call which -----------------------------===//

#include "Calls.h"

#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/TailCalls.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

namespace {
struct Vertex {
  FunctionOpInterface function;
  SmallVector<Vertex *> successors;
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming)
template <>
struct llvm::GraphTraits<Vertex *> {
  using NodeRef = Vertex *;
  using ChildIteratorType = Vertex **;
  static Vertex *getEntryNode(Vertex *vertex) { return vertex; }
  static Vertex **child_begin(Vertex *from) { return from->successors.begin(); }
  static Vertex **child_end(Vertex *from) { return from->successors.end(); }
};
// NOLINTEND(readability-identifier-naming)

SmallVector<Component> recursion::findComponents(
    ArrayRef<FunctionOpInterface> functions,
    function_ref<Functions(FunctionOpInterface)> getCallees) {
  std::vector<Vertex> vertices(functions.size());
  DenseMap<Operation *, Vertex *> vertexOf;
  Vertex start;
  for (auto [vertex, function] : llvm::zip_equal(vertices, functions)) {
    vertex.function = function;
    vertexOf[function] = &vertex;
    start.successors.push_back(&vertex);
  }
  for (Vertex &vertex : vertices)
    for (FunctionOpInterface callee : getCallees(vertex.function))
      if (Vertex *target = vertexOf.lookup(callee))
        vertex.successors.push_back(target);

  SmallVector<Component> components;
  for (auto found = llvm::scc_begin(&start); found->front() != &start;
       ++found) {
    std::vector<Vertex *> members = *found;
    llvm::sort(members);
    components.push_back(
        {llvm::map_to_vector<1>(members, std::mem_fn(&Vertex::function)),
         found.hasCycle()});
  }
  return components;
}

void recursion::walkBody(FunctionOpInterface function,
                         function_ref<void(Operation *)> visit) {
  for (Block *block : llvm::depth_first(&function.front())) {
    block->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isa<FunctionOpInterface>(op) || op->hasTrait<OpTrait::SymbolTable>())
        return WalkResult::skip();
      visit(op);
      return WalkResult::advance();
    });
  }
}

SmallVector<CallOpInterface>
recursion::findCalls(FunctionOpInterface function) {
  SmallVector<CallOpInterface> calls;
  walkBody(function, [&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op))
      calls.push_back(call);
  });
  return calls;
}

Calls::Calls(Operation *root) : root(root) {
  root->walk([&](FunctionOpInterface function) {
    if (!function.isExternal())
      functions.push_back(function);
  });
}

SmallVector<Component> Calls::findComponents() {
  return recursion::findComponents(functions, [&](FunctionOpInterface caller) {
    return llvm::map_to_vector<1>(
        findCalls(caller), [&](Operation *call) { return getCallee(call); });
  });
}

FunctionOpInterface Calls::getCallee(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  auto name = call ? dyn_cast<SymbolRefAttr>(call.getCallableForCallee())
                   : SymbolRefAttr();
  if (!name)
    return nullptr;
  // The function that the pass runs on may be in no symbol table.
  if (auto only = dyn_cast<FunctionOpInterface>(root);
      only && name == FlatSymbolRefAttr::get(only.getNameAttr()) &&
      op->getParentOfType<FunctionOpInterface>() == only)
    return only;
  return symbols.lookupNearestSymbolFrom<FunctionOpInterface>(op, name);
}

bool Calls::isKnown(FunctionOpInterface function) const {
  return root->isAncestor(function) && !function.isExternal() &&
         !mayBeReplaced(function);
}

void Calls::countUses() {
  root->walk([&](Operation *op) {
    Operation *callee = getCallee(op);
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      attribute.getValue().walk([&](SymbolRefAttr name) {
        Operation *named = symbols.lookupNearestSymbolFrom(op, name);
        Uses &found = uses[named];
        ++found.count;
        found.takeAddress |= named != callee;
      });
    }
  });
}

bool recursion::isJump(Operation *call) {
  return call->hasAttr(kMustTailAttrName) &&
         call->getParentOfType<FunctionOpInterface>()->hasAttr(
             kTailConventionAttrName);
}
