//===- FlowGraph.cpp - Control flow, as references see it -----------------===//

#include "FlowGraph.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::pare::rc;

template <>
struct llvm::GraphTraits<Node *> {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming): GraphTraits fixes these names.
  static Node **child_begin(Node *node) { return node->successors.begin(); }
  static Node **child_end(Node *node) { return node->successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

bool pare::rc::isReference(Value value) {
  return isa<ArrayType>(value.getType());
}

/// Any memref may be a view.
static bool isTracked(Value value) {
  return isa<ArrayType, BaseMemRefType>(value.getType());
}

/// Whether `op` has run its regions by the time it ends, unlike a spawned task.
static bool isSynchronous(Operation *op) {
  // No interface tells: `async.execute` describes itself as a plain branch.
  if (llvm::is_contained({"acc", "async", "gpu", "omp"},
                         op->getName().getDialectNamespace()))
    return false;
  return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
         isa<MemoryEffectOpInterface, scf::ExecuteRegionOp>(op);
}

/// Whether a result of `op` may point into a memref without being one.
static bool mayHideAddress(Operation *op) {
  return isa<memref::ExtractAlignedPointerAsIndexOp>(op) ||
         llvm::any_of(op->getResults(), [](Value result) {
           return !isTracked(result) &&
                  !result.getType().isIntOrIndexOrFloat() &&
                  !isa<VectorType, ComplexType>(result.getType());
         });
}

static bool neverReturns(Operation *op) {
  return isa<ub::UnreachableOp, LLVM::UnreachableOp>(op);
}

bool FlowGraph::entersRegionsOf(Operation *op) {
  auto isUnderstood = [](Block &block) {
    return block.mightHaveTerminator() &&
           (block.getNumSuccessors() != 0 || neverReturns(&block.back()) ||
            isa<RegionBranchTerminatorOpInterface>(block.back()));
  };
  return isa<RegionBranchOpInterface>(op) && isSynchronous(op) &&
         !op->hasTrait<OpTrait::IsTerminator>() &&
         llvm::all_of(op->getRegions(), [&](Region &region) {
           return llvm::all_of(region, isUnderstood);
         });
}

class FlowGraph::Builder {
public:
  Builder(FlowGraph &graph, CountEffectAnalysis &effects)
      : graph(graph), effects(effects) {}

  void build();

private:
  /// Where control enters a block, or goes on after an op with regions.
  using Position = llvm::PointerUnion<Block *, Operation *>;
  using OperandSet = llvm::SmallPtrSet<OpOperand *, 8>;

  Node &append(Node *predecessor, Node node);
  Node &addEdge(Node &from, Operation *op, Position target, ValueRange defined,
                ArrayRef<Flow> known);
  void addOps(Position position);
  Node &addOp(Node &last, Operation *op, const OperandSet &forwarded = {});
  void addBranch(Node &last, Operation *op);
  void addRegionBranch(Node &last, RegionBranchOpInterface parent,
                       RegionBranchPoint point);
  void addExit(Node &last, Operation *op);
  bool describeKnownOp(Node &node);
  bool describeCall(Node &node, CallOpInterface call);
  bool onlyBorrows(Operation *op);
  void describeRegions(Node &node);

  FlowGraph &graph;
  CountEffectAnalysis &effects;
  DenseMap<Position, Node *> starts;
  SmallVector<Position> worklist;
};

static void link(Node &from, Node &to) {
  from.successors.push_back(&to);
  to.predecessors.push_back(&from);
}

Node &FlowGraph::Builder::append(Node *predecessor, Node node) {
  Node &added = graph.nodes.emplace_back(std::move(node));
  if (predecessor)
    link(*predecessor, added);
  return added;
}

/// Adds an edge that gives values to `defined`, as far as `known` says which.
Node &FlowGraph::Builder::addEdge(Node &from, Operation *op, Position target,
                                  ValueRange defined, ArrayRef<Flow> known) {
  Node &edge = append(&from, Node());
  edge.kind = Node::Kind::Edge;
  edge.op = op;
  llvm::SmallDenseMap<Value, Value> sources;
  for (Flow flow : known) {
    if (flow.from && isReference(flow.from) != isReference(flow.to))
      edge.escaped.push_back(flow.from);
    else
      sources[flow.to] = flow.from;
  }
  for (Value value : llvm::make_filter_range(defined, isTracked))
    edge.flows.push_back({sources.lookup(value), value});

  Node *&start = starts[target];
  if (!start) {
    start = &append(nullptr, Node());
    worklist.push_back(target);
  }
  link(edge, *start);
  return edge;
}

/// Adds the borrowed parameters of the function around `region`, which are
/// alive there too unless it may run after the function has returned.
static void addCapturedParameters(Region &region,
                                  SmallVectorImpl<Value> &borrowed) {
  Operation *op = region.getParentOp();
  if (isa<FunctionOpInterface>(op))
    return;
  while (op && !isa<FunctionOpInterface>(op) && isSynchronous(op))
    op = op->getParentOp();
  if (auto function = dyn_cast_if_present<FunctionOpInterface>(op))
    for (BlockArgument argument : function.getArguments())
      if (isReference(argument) &&
          !isOwnedParameter(function, argument.getArgNumber()))
        borrowed.push_back(argument);
}

void FlowGraph::Builder::build() {
  Block *body = &graph.region.front();
  Node &entry = append(nullptr, Node());
  auto function = dyn_cast<FunctionOpInterface>(body->getParentOp());
  SmallVector<Value> unknown;
  for (BlockArgument argument : body->getArguments()) {
    if (!function || !isReference(argument))
      unknown.push_back(argument);
    else if (isOwnedParameter(function, argument.getArgNumber()))
      entry.created.push_back(argument);
    else
      graph.borrowed.push_back(argument);
  }
  addCapturedParameters(graph.region, graph.borrowed);
  addEdge(entry, nullptr, body, unknown, {});
  while (!worklist.empty())
    addOps(worklist.pop_back_val());
}

void FlowGraph::Builder::addOps(Position position) {
  Node *last = starts.at(position);
  Operation *op = nullptr;
  if (auto *block = dyn_cast<Block *>(position))
    op = block->empty() ? nullptr : &block->front();
  else
    op = cast<Operation *>(position)->getNextNode();

  for (; op; op = op->getNextNode()) {
    if (entersRegionsOf(op))
      return addRegionBranch(*last, cast<RegionBranchOpInterface>(op),
                             RegionBranchPoint::parent());
    if (op->getNumSuccessors() != 0)
      return addBranch(*last, op);
    if (neverReturns(op))
      return;
    if (!op->getNextNode() && op->getParentRegion() != &graph.region)
      return addRegionBranch(*last,
                             cast<RegionBranchOpInterface>(op->getParentOp()),
                             cast<RegionBranchTerminatorOpInterface>(op));
    if (op->hasTrait<OpTrait::ReturnLike>() &&
        isa<FunctionOpInterface>(op->getParentOp()))
      break;
    last = &addOp(*last, op);
  }
  addExit(*last, op);
}

void FlowGraph::Builder::addExit(Node &last, Operation *op) {
  Node &exit = append(&last, Node());
  exit.kind = Node::Kind::Exit;
  exit.op = op;
  if (op)
    for (Value result : llvm::make_filter_range(op->getOperands(), isTracked))
      (isReference(result) ? exit.consumed : exit.used).push_back(result);
}

static void insertOperands(llvm::SmallPtrSetImpl<OpOperand *> &set,
                           OperandRange operands) {
  for (size_t index : llvm::seq(operands.size()))
    set.insert(operands.getBase() + index);
}

void FlowGraph::Builder::addBranch(Node &last, Operation *op) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  OperandSet forwarded;
  SmallVector<SmallVector<Flow>> flows(op->getNumSuccessors());
  for (unsigned index = 0; branch && index < flows.size(); ++index) {
    SuccessorOperands operands = branch.getSuccessorOperands(index);
    insertOperands(forwarded, operands.getForwardedOperands());
    for (BlockArgument argument : op->getSuccessor(index)->getArguments())
      flows[index].push_back({operands[argument.getArgNumber()], argument});
  }

  Node &source = addOp(last, op, forwarded);
  for (auto [index, block] : llvm::enumerate(op->getSuccessors())) {
    Node &edge =
        addEdge(source, op, block, block->getArguments(), flows[index]);
    edge.successorIndex = index;
    if (&source == &last && flows.size() == 1)
      edge.site = EdgeSite::BeforeTerminator;
    else if (isa<cf::CondBranchOp, cf::SwitchOp>(op))
      edge.site = EdgeSite::NewBlock;
  }
}

void FlowGraph::Builder::addRegionBranch(Node &last,
                                         RegionBranchOpInterface parent,
                                         RegionBranchPoint point) {
  Operation *op = point.isParent() ? parent.getOperation()
                                   : point.getTerminatorPredecessorOrNull();
  SmallVector<RegionSuccessor> successors;
  parent.getSuccessorRegions(point, successors);
  OperandSet forwarded;
  for (RegionSuccessor successor : successors)
    insertOperands(forwarded, parent.getSuccessorOperands(point, successor));

  Node &source = addOp(last, op, forwarded);
  if (successors.empty())
    addExit(source, nullptr);
  for (RegionSuccessor successor : successors) {
    SmallVector<Flow> flows;
    for (auto [from, to] :
         llvm::zip(parent.getSuccessorOperands(point, successor),
                   successor.getSuccessorInputs()))
      flows.push_back({from, to});
    Region *region = successor.getSuccessor();
    Node &edge = region && !region->empty()
                     ? addEdge(source, op, &region->front(),
                               region->getArguments(), flows)
                     : addEdge(source, op, parent.getOperation(),
                               parent->getResults(), flows);
    if (!point.isParent() && &source == &last && successors.size() == 1)
      edge.site = EdgeSite::BeforeTerminator;
    else if (!region && isa<scf::IfOp, affine::AffineIfOp>(op))
      edge.site = EdgeSite::NewElse;
  }
}

/// Adds a node for `op` if it matters, and returns the last node. The edges
/// that leave `op` see to its `forwarded` operands.
Node &FlowGraph::Builder::addOp(Node &last, Operation *op,
                                const OperandSet &forwarded) {
  Node node;
  node.op = op;
  node.effects = effects.getEffects(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isTracked(operand.get()) && !forwarded.contains(&operand))
      node.used.push_back(operand.get());

  bool isEntered = entersRegionsOf(op);
  if (!describeKnownOp(node)) {
    for (Value value : node.used)
      if (isReference(value) || mayHideAddress(op))
        node.escaped.push_back(value);
    if (!isEntered) {
      describeRegions(node);
      for (Value result :
           llvm::make_filter_range(op->getResults(), isReference))
        node.flows.push_back({Value(), result});
    }
  }

  // A memref may be a view of anything that went into making it.
  for (Value result : op->getResults()) {
    if (isEntered || !isa<BaseMemRefType>(result.getType()))
      continue;
    if (isa<ArrayMutableViewOp>(op))
      node.flows.push_back({node.created.front(), result});
    else if (node.used.empty())
      node.flows.push_back({Value(), result});
    for (Value value : node.used)
      node.flows.push_back({value, result});
  }

  bool matters = !node.used.empty() || !node.created.empty() ||
                 !node.flows.empty() || node.effects != CountEffects() ||
                 !node.consumed.empty();
  return matters ? append(&last, std::move(node)) : last;
}

/// Says what an op does with references, if that is known.
bool FlowGraph::Builder::describeKnownOp(Node &node) {
  return llvm::TypeSwitch<Operation *, bool>(node.op)
      .Case([&](RetainOp) {
        node.kind = Node::Kind::Retain;
        return true;
      })
      .Case([&](ReleaseOp release) {
        if (!release.getPrecise())
          node.kind = Node::Kind::Release;
        node.consumed.push_back(node.used.pop_back_val());
        return true;
      })
      .Case([&](ArrayNewOp array) {
        node.created.push_back(array);
        return true;
      })
      .Case([&](ArrayMutableViewOp view) {
        node.consumed.push_back(node.used.pop_back_val());
        node.created.push_back(view.getUnique());
        return true;
      })
      .Case<ArrayLengthOp, ArrayViewOp>([](auto) { return true; })
      .Case([&](SelectLikeOpInterface select) {
        Value result = select->getResult(0);
        if (isReference(result))
          node.flows = {{select.getTrueValue(), result},
                        {select.getFalseValue(), result}};
        return true;
      })
      .Case([&](CallOpInterface call) { return describeCall(node, call); })
      .Default(false);
}

bool FlowGraph::Builder::describeCall(Node &node, CallOpInterface call) {
  FunctionOpInterface callee = effects.getCallee(call);
  if ((!callee && !effects.indirectCallsBorrow()) || mayHideAddress(call) ||
      call->getNumRegions() != 0)
    return false;
  node.used.clear();
  for (auto [index, argument] : llvm::enumerate(call.getArgOperands())) {
    if (isReference(argument) && callee && isOwnedParameter(callee, index))
      node.consumed.push_back(argument);
    else if (isTracked(argument))
      node.used.push_back(argument);
  }
  llvm::append_range(node.created,
                     llvm::make_filter_range(call->getResults(), isReference));
  return true;
}

bool FlowGraph::Builder::onlyBorrows(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  Node node;
  return call ? describeCall(node, call) && node.consumed.empty()
              : isa<ArrayLengthOp, ArrayViewOp>(op);
}

/// Folds all that happens in the regions of an op into its node.
void FlowGraph::Builder::describeRegions(Node &node) {
  if (node.op->getNumRegions() == 0)
    return;
  bool mayOutliveOp = false;
  node.op->walk([&](Operation *op) {
    node.effects |= effects.getEffects(op);
    mayOutliveOp |=
        (op->getNumRegions() != 0 && !isSynchronous(op)) || mayHideAddress(op);
  });
  visitUsedValuesDefinedAbove(node.op->getRegions(), [&](OpOperand *use) {
    Value value = use->get();
    if (!isTracked(value))
      return;
    node.used.push_back(value);
    if (mayOutliveOp || (isReference(value) && !onlyBorrows(use->getOwner())))
      node.escaped.push_back(value);
  });
}

FlowGraph::FlowGraph(Region &region, CountEffectAnalysis &effects)
    : region(region) {
  Builder(*this, effects).build();
  sort();
  findDeadEnds();
}

void FlowGraph::sort() {
  for (Node *node : llvm::ReversePostOrderTraversal<Node *>(&nodes.front())) {
    node->index = order.size();
    order.push_back(node);
  }
}

void FlowGraph::findDeadEnds() {
  SmallVector<Node *> worklist;
  for (Node *node : order)
    if (node->kind == Node::Kind::Exit || !node->used.empty() ||
        !node->consumed.empty() || node->effects.tested != 0)
      worklist.push_back(node);
  while (!worklist.empty()) {
    Node *node = worklist.pop_back_val();
    if (std::exchange(node->isDeadEnd, false))
      llvm::append_range(worklist, node->predecessors);
  }
}
