//===- FlowGraph.cpp - Control flow, as references see it -----------------===//

#include "FlowGraph.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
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

bool pare::rc::isSynchronous(Operation *op) {
  // No interface tells: `async.execute` describes itself as a plain branch.
  if (llvm::is_contained({"acc", "async", "gpu", "omp"},
                         op->getName().getDialectNamespace()))
    return false;
  return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
         isa<MemoryEffectOpInterface, scf::ExecuteRegionOp>(op);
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
  Builder(FlowGraph &graph, Describer &describer)
      : graph(graph), describer(describer) {}

  void build();

private:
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

  FlowGraph &graph;
  Describer &describer;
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
  edge.target = target;
  llvm::SmallDenseMap<Value, Value> sources;
  for (Flow flow : known) {
    if (flow.from && !describer.carries(flow))
      edge.escaped.push_back(flow.from);
    else
      sources[flow.to] = flow.from;
  }
  for (Value value : defined)
    if (describer.isTracked(value))
      edge.flows.push_back({sources.lookup(value), value});

  Node *&start = starts[target];
  if (!start) {
    start = &append(nullptr, Node());
    worklist.push_back(target);
  }
  link(edge, *start);
  return edge;
}

void FlowGraph::Builder::build() {
  Block *body = &graph.region.front();
  Node &entry = append(nullptr, Node());
  addEdge(entry, nullptr, body, describer.describeEntry(entry, *body), {});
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
    describer.describeReturn(exit);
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
    else if (isa<cf::CondBranchOp, cf::SwitchOp, LLVM::CondBrOp,
                 LLVM::SwitchOp>(op) ||
             (isa<LLVM::InvokeOp>(op) && index == 0))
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
    bool isCounted = isa<scf::ForOp, affine::AffineForOp>(*parent);
    if (&source == &last && successors.size() == 1)
      edge.site = EdgeSite::BeforeTerminator;
    else if (!region && isa<scf::IfOp, affine::AffineIfOp>(op))
      edge.site = EdgeSite::NewElse;
    else if (isCounted && point.isParent() && region)
      edge.site = EdgeSite::LoopEntry;
    else if (isCounted && !point.isParent() && !region)
      edge.site = EdgeSite::LoopExit;
  }
}

/// Adds a node for `op` if it matters, and returns the last node. The edges
/// that leave `op` see to its `forwarded` operands.
Node &FlowGraph::Builder::addOp(Node &last, Operation *op,
                                const OperandSet &forwarded) {
  Node node;
  node.op = op;
  for (OpOperand &operand : op->getOpOperands())
    if (describer.isTracked(operand.get()) && !forwarded.contains(&operand))
      node.used.push_back(operand.get());
  return describer.describeOp(node) ? append(&last, std::move(node)) : last;
}

FlowGraph::FlowGraph(Region &region, Describer &&describer) : region(region) {
  Builder(*this, describer).build();
  for (Node *node : llvm::ReversePostOrderTraversal<Node *>(&nodes.front())) {
    node->index = order.size();
    order.push_back(node);
  }
  for (Node *node : order) {
    for (auto *neighbours : {&node->predecessors, &node->successors}) {
      listStarts.push_back(lists.size());
      for (Node *neighbour : *neighbours)
        lists.push_back(neighbour->index);
    }
    if (node->kind == Node::Kind::Edge &&
        node->successors.front()->predecessors.size() == 1)
      node->site = EdgeSite::AtTarget;
  }
  listStarts.push_back(lists.size());
}

llvm::BitVector
FlowGraph::findReaching(function_ref<bool(const Node &)> isGoal) const {
  llvm::BitVector reaches(size());
  SmallVector<unsigned> worklist;
  for (const Node *node : order)
    if (isGoal(*node))
      worklist.push_back(node->index);
  while (!worklist.empty()) {
    unsigned node = worklist.pop_back_val();
    if (reaches.test(node))
      continue;
    reaches.set(node);
    llvm::append_range(worklist, getPredecessors(node));
  }
  return reaches;
}

/// After so many sweeps, each loop-carried value is an object of its own.
static constexpr unsigned kMaxSweeps = 16;

/// A sweep assumes that loops carry their values unchanged, and is repeated
/// without the assumptions that a back edge refutes.
DenseMap<Value, Value> FlowGraph::findRoots() const {
  DenseSet<Value> varying;
  for (unsigned sweep = 1;; ++sweep) {
    DenseMap<Value, Value> roots;
    bool refuted = false;
    for (const Node *node : order) {
      for (auto [from, to] : node->flows) {
        Value source =
            from && !varying.contains(to) ? roots.lookup_or(from, from) : to;
        Value &root = roots.try_emplace(to, source).first->second;
        if (!isBackEdge(node->index)) {
          if (root != source)
            root = to;
        } else if (sweep == kMaxSweeps || (root != source && root != to)) {
          refuted |= varying.insert(to).second;
        }
      }
    }
    if (!refuted)
      return roots;
  }
}
