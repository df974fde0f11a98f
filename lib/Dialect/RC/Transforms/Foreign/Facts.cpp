//===- Facts.cpp - The pointers of a region -------------------------------===//

#include "Facts.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// Searches for a neighbour or through an aggregate end after so many steps.
static constexpr unsigned kMaxDistance = 64;

/// An op that counts one of two such values could as well count the other.
static bool areAlike(Value first, Value second) {
  return first.getType() == second.getType() ||
         (isa<LLVM::LLVMPointerType>(first.getType()) &&
          isa<LLVM::LLVMPointerType>(second.getType()));
}

static bool mayContainPointer(Type type) {
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return llvm::any_of(record.getBody(), mayContainPointer);
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return mayContainPointer(array.getElementType());
  if (auto vector = dyn_cast<VectorType>(type))
    return mayContainPointer(vector.getElementType());
  return !type.isIntOrIndexOrFloat();
}

static Value getBase(Value address) {
  while (auto offset = address.getDefiningOp<LLVM::GEPOp>())
    address = offset.getBase();
  return address;
}

static OperandRange getArguments(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  return call ? call.getArgOperands() : op->getOperands();
}

//===----------------------------------------------------------------------===//
// Identity
//===----------------------------------------------------------------------===//

/// What was inserted where `extract` reads, or null.
static Value findInserted(LLVM::ExtractValueOp extract) {
  ArrayRef<int64_t> position = extract.getPosition();
  auto insert = extract.getContainer().getDefiningOp<LLVM::InsertValueOp>();
  for (unsigned distance = 0; insert && distance < kMaxDistance; ++distance) {
    ArrayRef<int64_t> written = insert.getPosition();
    if (written == position)
      return insert.getValue();
    if (written == position.take_front(written.size()))
      break;
    insert = insert.getContainer().getDefiningOp<LLVM::InsertValueOp>();
  }
  return nullptr;
}

static bool isZero(PointerUnion<IntegerAttr, Value> index) {
  auto value = dyn_cast<Value>(index);
  return value ? matchPattern(value, m_Zero())
               : cast<IntegerAttr>(index).getValue().isZero();
}

/// The pointer that the only result of `op` is sure to equal, or null.
static Value findSamePointer(Operation *op, const Summary &summary) {
  if (summary.returned && *summary.returned < getArguments(op).size())
    return getArguments(op)[*summary.returned];
  if (isa<LLVM::BitcastOp, LLVM::AddrSpaceCastOp>(op))
    return op->getOperand(0);
  if (auto offset = dyn_cast<LLVM::GEPOp>(op))
    return llvm::all_of(offset.getIndices(), isZero) ? offset.getBase()
                                                     : Value();
  if (auto extract = dyn_cast<LLVM::ExtractValueOp>(op))
    return findInserted(extract);
  if (auto cast = dyn_cast<LLVM::IntToPtrOp>(op))
    if (auto address = cast.getArg().getDefiningOp<LLVM::PtrToIntOp>();
        address && address.getType().isInteger(64))
      return address.getArg();
  return nullptr;
}

namespace {
class PointerDescriber : public FlowGraph::Describer {
public:
  PointerDescriber(EffectAnalysis &analysis) : analysis(analysis) {}

private:
  bool isTracked(Value value) override { return isPointer(value); }
  bool carries(Flow flow) override {
    return areAlike(flow.from, flow.to) ||
           (!isPointer(flow.from) && !isPointer(flow.to));
  }
  SmallVector<Value> describeEntry(Node &, Block &body) override {
    return llvm::to_vector_of<Value>(body.getArguments());
  }
  void describeReturn(Node &exit) override {
    llvm::copy_if(exit.op->getOperands(), std::back_inserter(exit.used),
                  isPointer);
  }
  bool describeOp(Node &node) override;

  EffectAnalysis &analysis;
};
} // namespace

bool PointerDescriber::describeOp(Node &node) {
  Operation *op = node.op;
  Summary summary = analysis.describe(op);
  if (!FlowGraph::entersRegionsOf(op)) {
    auto select = dyn_cast<SelectLikeOpInterface>(op);
    for (Value result : llvm::make_filter_range(op->getResults(), isPointer)) {
      Value same =
          op->getNumResults() == 1 ? findSamePointer(op, summary) : nullptr;
      if (select)
        node.flows = {{select.getTrueValue(), result},
                      {select.getFalseValue(), result}};
      else
        node.flows.push_back(
            {same && areAlike(same, result) ? same : Value(), result});
    }
  }
  return summary.effects != Effect::None || !node.used.empty() ||
         !node.flows.empty() || hasOwnGraphs(op);
}

//===----------------------------------------------------------------------===//
// Objects
//===----------------------------------------------------------------------===//

class Facts::Collector {
public:
  explicit Collector(Facts &facts)
      : facts(facts), analysis(facts.analysis), roots(facts.graph.findRoots()) {
  }

  void run();

private:
  Object &get(Value pointer);
  void mention(Value pointer, const Node &node, Use use);
  void link(Value from, Value to, Link link);
  void define(const Node &node);
  void classify(Object &object, Operation *op, const Summary &summary);
  void visitOp(const Node &node);
  void visitRegions(const Node &node);
  Use getUse(OpOperand &operand, const Node &node, const Summary &summary);
  void findInert();
  void findLoaded();

  Facts &facts;
  EffectAnalysis &analysis;
  DenseMap<Value, Value> roots;
};

Object &Facts::Collector::get(Value pointer) {
  Value root = roots.lookup_or(pointer, pointer);
  auto [entry, isNew] = facts.numbers.try_emplace(root, facts.objects.size());
  unsigned index = entry->second;
  facts.numbers[pointer] = index;
  if (isNew) {
    Object &object = facts.objects.emplace_back();
    object.root = root;
    object.index = index;
  }
  return facts.objects[index];
}

void Facts::Collector::mention(Value pointer, const Node &node, Use use) {
  Object &object = get(pointer);
  if (use != Use::None)
    object.mentions.push_back({node.index, use});
}

void Facts::Collector::link(Value from, Value to, Link link) {
  unsigned dependent = get(to).index;
  if (Object &object = get(from); object.index != dependent)
    object.dependents.push_back({dependent, link});
}

void Facts::Collector::define(const Node &node) {
  for (auto [from, to] : node.flows) {
    if (from)
      link(from, to, Link::Alias);
    Object &object = get(to);
    if (object.root == to &&
        !llvm::is_contained(ArrayRef(object.definitions).take_back(),
                            node.index))
      object.definitions.push_back(node.index);
  }
}

void Facts::Collector::classify(Object &object, Operation *op,
                                const Summary &summary) {
  auto weakLoad = dyn_cast<WeakLoadOp>(op);
  object.isFresh = summary.creates;
  object.isOwned = summary.givesReference || isa<RetainBlockOp>(op) ||
                   (weakLoad && weakLoad.getRetained());
  object.isInert =
      isa<LLVM::ZeroOp, LLVM::UndefOp, LLVM::PoisonOp, ub::PoisonOp>(op) ||
      analysis.isInertGlobal(object.root);
  auto load = dyn_cast<LLVM::LoadOp>(op);
  object.isStatic = isa<LLVM::AllocaOp, LLVM::AddressOfOp>(op) ||
                    (load && analysis.holdsConstant(load.getAddr()));
  object.isResult =
      isa<CallOpInterface>(op) ||
      isa<CountedTypeInterface>(object.root.getType()) ||
      (load && getBase(load.getAddr()).getDefiningOp<LLVM::AllocaOp>());
  object.isLoaded = !object.isStatic &&
                    (load || isa<LLVM::IntToPtrOp, LLVM::ExtractValueOp>(op));
}

Use Facts::Collector::getUse(OpOperand &operand, const Node &node,
                             const Summary &summary) {
  Operation *op = node.op;
  Use access = Use::Needs | Use::Outlasts;
  if (summary.ignoresArguments)
    return Use::None;
  if (isa<LLVM::LoadOp>(op))
    return access;
  if (isRelease(op) || isa<AutoreleaseOp>(op))
    access |= Use::Drops;
  if (auto store = dyn_cast<LLVM::StoreOp>(op))
    return &operand == &store.getAddrMutable()
               ? access
               : Use::Outlasts | Use::Stores | Use::Captures;
  // An address can be used again once its object is gone, but null cannot.
  if (isa<LLVM::ICmpOp>(op))
    return llvm::any_of(op->getOperands(),
                        [](Value side) {
                          return side.getDefiningOp<LLVM::ZeroOp>() != nullptr;
                        })
               ? Use::None
               : access;

  auto intrinsic = dyn_cast<LLVM::CallIntrinsicOp>(op);
  bool isCall = isa<CallOpInterface>(op) ||
                (intrinsic && intrinsic.getIntrin().starts_with("llvm.objc."));
  if (summary.effects == Effect::None && !isCall)
    return llvm::all_of(op->getResults(), isPointer) && op->getNumRegions() == 0
               ? Use::None
               : Use::Hides | Use::Captures;
  OperandRange arguments = getArguments(op);
  unsigned index = operand.getOperandNumber() -
                   (arguments.empty() ? 0 : arguments.getBeginOperandIndex());
  bool isArgument = index < arguments.size();
  Use use = isCall && isArgument && !summary.unprotected.contains(index)
                ? Use::Needs
                : access;
  return !isArgument || summary.captured.contains(index) ? use | Use::Captures
                                                         : use;
}

void Facts::Collector::visitRegions(const Node &node) {
  node.op->walk([&](Operation *op) {
    facts.effects[node.index] |= analysis.describe(op).effects;
  });
  facts.effects[node.index] |= Effect::Access | Effect::Leave;
  visitUsedValuesDefinedAbove(node.op->getRegions(), [&](OpOperand *use) {
    if (isPointer(use->get()))
      mention(use->get(), node,
              Use::Needs | Use::Outlasts | Use::Captures | Use::Hides);
  });
}

void Facts::Collector::visitOp(const Node &node) {
  Operation *op = node.op;
  Summary summary = analysis.describe(op);
  facts.effects[node.index] = summary.effects;
  for (auto [from, to] : node.flows)
    if (!from)
      classify(get(to), op, summary);
  if (hasOwnGraphs(op))
    visitRegions(node);
  if (isRetain(op) || isRelease(op) || isa<AutoreleaseOp>(op))
    get(op->getOperand(0)).counts.push_back(node.index);

  bool isComputed = summary.effects == Effect::None && !isa<LLVM::LoadOp>(op);
  bool yieldsAggregate = llvm::any_of(op->getResults(), [](Value result) {
    return !isPointer(result) && mayContainPointer(result.getType());
  });
  for (OpOperand &operand : op->getOpOperands()) {
    Value pointer = operand.get();
    if (!isPointer(pointer) || !llvm::is_contained(node.used, pointer))
      continue;
    Use use = getUse(operand, node, summary);
    mention(pointer, node, yieldsAggregate ? use | Use::Hides : use);
    for (auto [from, to] : node.flows)
      if (!from && !summary.creates)
        link(pointer, to, isComputed ? Link::Interior : Link::Owned);

    if (!hasAny(use, Use::Stores))
      continue;
    Value slot = getBase(cast<LLVM::StoreOp>(op).getAddr());
    if (slot.getDefiningOp<LLVM::AllocaOp>())
      link(pointer, slot, Link::Interior);
  }
}

/// A choice between inert objects is inert too.
void Facts::Collector::findInert() {
  for (const Node *node : facts.graph.getNodes())
    for (auto [from, to] : node->flows)
      if (Object &object = get(to); from && object.root == to)
        object.isInert = true;
  for (const Node *node : facts.graph.getNodes())
    for (auto [from, to] : node->flows)
      if (!from && node->kind == Node::Kind::Edge)
        get(to).isInert = false;

  SmallVector<unsigned> worklist;
  for (const Object &object : facts.objects)
    if (!object.isInert)
      worklist.push_back(object.index);
  while (!worklist.empty())
    for (auto [index, link] : facts.objects[worklist.pop_back_val()].dependents)
      if (link == Link::Alias &&
          std::exchange(facts.objects[index].isInert, false))
        worklist.push_back(index);
}

void Facts::Collector::findLoaded() {
  SmallVector<unsigned> worklist;
  for (const Object &object : facts.objects)
    if (object.isLoaded)
      worklist.push_back(object.index);
  while (!worklist.empty()) {
    const Object &object = facts.objects[worklist.pop_back_val()];
    for (auto [node, use] : object.mentions)
      if (hasAny(use, Use::Needs))
        facts.needsLoaded.set(node);
    for (auto [index, link] : object.dependents)
      if (Object &other = facts.objects[index];
          link != Link::Owned && !other.isStatic &&
          !std::exchange(other.isLoaded, true))
        worklist.push_back(index);
  }
}

void Facts::Collector::run() {
  for (const Node *node : facts.graph.getNodes()) {
    define(*node);
    for (Value value : llvm::make_filter_range(node->escaped, isPointer))
      mention(value, *node, Use::Hides | Use::Captures);
    if (node->kind == Node::Kind::Exit)
      for (Value result : node->used)
        mention(result, *node, Use::Needs | Use::Returns);
    else if (node->kind != Node::Kind::Edge && node->op)
      visitOp(*node);
  }
  if (auto function =
          dyn_cast<FunctionOpInterface>(facts.graph.getRegion().getParentOp()))
    for (BlockArgument argument : function.getArguments())
      if (isPointer(argument)) {
        unsigned index = argument.getArgNumber();
        get(argument).isOwned = isOwnedParameter(function, index);
        get(argument).isLent = analysis.getLent(function).contains(index);
      }

  for (Object &object : facts.objects) {
    for (auto [index, link] : object.dependents)
      if (const Object &other = facts.objects[index];
          link != Link::Owned || (other.isResult && !other.isOwned))
        object.lookalikes.push_back(index);
    // What is counted in its own right does not rely on where it came from.
    llvm::erase_if(object.dependents, [&](Object::Dependent dependent) {
      const Object &other = facts.objects[dependent.object];
      return dependent.link == Link::Owned &&
             (other.isOwned || !other.counts.empty());
    });
  }
  findInert();
  findLoaded();
}

Facts::Facts(Region &region, EffectAnalysis &analysis)
    : analysis(analysis), graph(region, PointerDescriber(analysis)),
      effects(graph.size()), needsLoaded(graph.size()) {
  Collector(*this).run();
  auto findReaching = [&](Effect wanted) {
    return graph.findReaching(
        [&](const Node &node) { return hasAny(effects[node.index], wanted); });
  };
  reachesHazard = findReaching(Effect::Release | Effect::Test);
  reachesTest = findReaching(Effect::Test);
  reachesExit = graph.findReaching(
      [](const Node &node) { return node.kind == Node::Kind::Exit; });
  reachesEnd = graph.findReaching(
      [](const Node &node) { return node.successors.empty(); });
}

bool Facts::areInterchangeable(ArrayRef<unsigned> nodes) const {
  return llvm::all_of(nodes, [&](unsigned node) {
    Operation *first = graph[nodes.front()].op, *op = graph[node].op;
    if (isForeign(first) && isForeign(op))
      return first->getAttr("callee") == op->getAttr("callee");
    return OperationEquivalence::isEquivalentTo(
        first, op, OperationEquivalence::ignoreValueEquivalence, nullptr,
        OperationEquivalence::IgnoreLocations);
  });
}

std::optional<unsigned> Facts::findNext(unsigned node) const {
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    if (graph.getSuccessors(node).size() != 1)
      break;
    node = graph.getSuccessors(node).front();
    if (graph.getPredecessors(node).size() != 1)
      break;
    if (effects[node] != Effect::None || graph[node].kind == Node::Kind::Exit)
      return node;
  }
  return std::nullopt;
}

std::optional<unsigned> Facts::findPrevious(unsigned node) const {
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    if (graph.getPredecessors(node).size() != 1)
      break;
    node = graph.getPredecessors(node).front();
    if (effects[node] != Effect::None || node == 0)
      return node;
  }
  return std::nullopt;
}
