//===- Proof.cpp - That counts balance on every path ----------------------===//
//
// Runs the flow graph on ledgers. Where paths meet, those with the same ledger
// go on as one. If many differ, each name is given a share of its object, which
// makes most of them alike.
//
//===----------------------------------------------------------------------===//

#include "Proof.h"

#include "Ledger.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

#include <set>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

/// How many ledgers may meet as they are, and at all.
static constexpr size_t kMaxExactPaths = 64;
static constexpr size_t kMaxPaths = 256;
static constexpr unsigned kMaxNotes = 12;

static bool isNamed(Value value) { return isLinear(value) || isView(value); }

static bool alwaysFails(Operation *op) {
  auto check = dyn_cast_if_present<cf::AssertOp>(op);
  return check && matchPattern(check.getArg(), m_Zero());
}

namespace {
/// Which ops to find the holdings at, and where to put those.
struct Watch {
  bool covers(Operation *op) const {
    return holdings && (hasOwnGraphs(op) || isWatched(op));
  }

  function_ref<bool(Operation *)> isWatched;
  Holdings *holdings = nullptr;
};

class ReferenceDescriber : public FlowGraph::Describer {
public:
  explicit ReferenceDescriber(Watch watch) : watch(watch) {}

private:
  bool isTracked(Value value) override {
    return isNamed(value) || Conditions::isFlag(value);
  }
  bool carries(Flow) override { return true; }
  SmallVector<Value> describeEntry(Node &, Block &) override { return {}; }
  void describeReturn(Node &exit) override {
    llvm::copy_if(exit.op->getOperands(), std::back_inserter(exit.used),
                  isNamed);
  }
  bool describeOp(Node &node) override {
    llvm::erase_if(node.used, std::not_fn(isNamed));
    if (hasOwnGraphs(node.op))
      visitUsedValuesDefinedAbove(node.op->getRegions(), [&](OpOperand *use) {
        if (isNamed(use->get()))
          node.used.push_back(use->get());
      });
    if (!FlowGraph::entersRegionsOf(node.op))
      llvm::copy_if(node.op->getResults(), std::back_inserter(node.created),
                    isNamed);
    return !node.used.empty() || !node.created.empty() ||
           watch.covers(node.op) || alwaysFails(node.op);
  }

  Watch watch;
};

struct Path {
  Ledger ledger;
  Conditions conditions;
  /// The last choice that it made, or -1.
  int trail = -1;
};

class Prover {
public:
  Prover(Region &region, Usages &usages, bool explains, Watch watch)
      : region(region), graph(region, ReferenceDescriber(watch)),
        usages(usages), watch(watch), explains(explains), pending(graph.size()),
        seen(graph.size()) {}

  LogicalResult run();

private:
  unsigned getName(Value value);
  void findLiveNames();
  Path createFirstPath();

  LogicalResult merge(const Node &node, std::vector<Path> &paths);
  LogicalResult keepLive(const Node &node, Path &path);
  LogicalResult step(const Node &node, Path path, std::vector<Path> &next);
  void takeEdge(const Node &edge, Path path, std::vector<Path> &next);
  void select(SelectLikeOpInterface op, const Path &path,
              std::vector<Path> &next);
  LogicalResult execute(const Node &node, Path &path);
  void recordHolding(Operation *op, Path &path);
  LogicalResult leave(const Node &exit, Path &path);
  LogicalResult use(Operation *op, Value value, Path &path);
  LogicalResult consume(Operation *op, Value value, Path &path);
  LogicalResult report(Operation *op, const Twine &message,
                       const Ledger::Object *object, const Path &path);

  Region &region;
  FlowGraph graph;
  Usages &usages;
  Watch watch;
  bool explains;
  bool isApproximate = false;
  DominanceInfo dominance;
  llvm::BitVector reachesExit;
  SmallVector<Value> values;
  DenseMap<Value, unsigned> names;
  /// For each node where paths meet.
  DenseMap<unsigned, SmallVector<unsigned, 0>> liveNames;
  std::vector<std::vector<Path>> pending;
  std::vector<std::map<std::vector<int>, Conditions>> seen;
  /// Each choice: the one before it, and its edge.
  std::vector<std::pair<int, const Node *>> choices;
};
} // namespace

//===----------------------------------------------------------------------===//
// Diagnostics
//===----------------------------------------------------------------------===//

static void describeChoice(const Node &edge, InFlightDiagnostic &error) {
  Diagnostic &note = error.attachNote(edge.op->getLoc());
  auto *block = dyn_cast<Block *>(edge.target);
  note << "on this path, '" << edge.op->getName() << "' ";
  if (edge.op->getNumSuccessors() != 0)
    note << "goes to successor #" << edge.successorIndex;
  else if (block)
    note << "enters region #" << block->getParent()->getRegionNumber();
  else
    note << "leads past '" << cast<Operation *>(edge.target)->getName() << "'";
}

LogicalResult Prover::report(Operation *op, const Twine &message,
                             const Ledger::Object *object, const Path &path) {
  if (!explains)
    return failure();
  InFlightDiagnostic error = emitError(op->getLoc(), message);
  if (isApproximate && object)
    error.attachNote(region.getLoc()) << "too many paths meet here to follow "
                                         "each, so this one may be impossible";
  if (object && object->origin)
    error.attachNote(object->origin.getLoc())
        << "the reference comes from here";
  SmallVector<const Node *> edges;
  for (int at = path.trail; at >= 0 && edges.size() < kMaxNotes;
       at = choices[at].first)
    edges.push_back(choices[at].second);
  for (const Node *edge : llvm::reverse(edges))
    describeChoice(*edge, error);
  if (object && object->lastConsumer && object->held == 0)
    error.attachNote(object->lastConsumer->getLoc()) << "it is given up here";
  return error;
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

unsigned Prover::getName(Value value) {
  auto [entry, isNew] = names.try_emplace(value, values.size());
  if (isNew)
    values.push_back(value);
  return entry->second;
}

LogicalResult Prover::use(Operation *op, Value value, Path &path) {
  Ledger::Object *object = path.ledger.find(getName(value));
  if (object ? path.ledger.isAlive(*object) : isView(value))
    return success();
  return report(op,
                Twine("uses ") +
                    (isView(value) ? "a view of an array" : "an object") +
                    " that may have been destroyed",
                object, path);
}

LogicalResult Prover::consume(Operation *op, Value value, Path &path) {
  Ledger::Object *object = path.ledger.find(getName(value));
  if (object && object->isInert)
    return success();
  if (!object || object->held == 0)
    return report(op, "gives up a reference that the function does not hold",
                  object, path);
  --object->held;
  object->lastConsumer = op;
  return success();
}

/// A context keeps alive what it has been given, which the call that became the
/// next iteration may have borrowed.
static bool goesIntoContext(Operation *op) {
  return isa<ContextExtendOp>(op) || (isa<NewOp>(op) && op->hasOneUse() &&
                                      goesIntoContext(*op->user_begin()));
}

void Prover::recordHolding(Operation *op, Path &path) {
  Holding &holding = (*watch.holdings)[op].emplace_back();
  holding.conditions = path.conditions;
  DenseMap<Ledger::Object *, int> positions;
  for (unsigned name : path.ledger.getNames()) {
    Value value = values[name];
    Ledger::Object *object = path.ledger.find(name);
    if (object->isInert && !isInert(value))
      holding.objects[value] = Holding::kInert;
    if (object->held == 0)
      continue;
    auto [entry, isNew] = positions.try_emplace(object, holding.held.size());
    if (isNew)
      holding.held.push_back(object->held);
    if (isLinear(value))
      holding.objects[value] = entry->second;
  }
}

LogicalResult Prover::execute(const Node &node, Path &path) {
  Operation *op = node.op;
  Ledger &ledger = path.ledger;
  // What a branch passes on is not among its uses.
  bool passesOn = FlowGraph::entersRegionsOf(op) || !op->getNextNode();
  std::optional<Usage> usage = usages.get(op);
  if (passesOn && llvm::none_of(node.used, isLinear))
    usage.emplace();
  if (!usage ||
      (hasOwnGraphs(op) && !isSynchronous(op) && touchesReferences(op)))
    return report(
        op, "there is no proof: this op may do anything with its references",
        nullptr, path);
  for (Value value : node.used)
    if (!llvm::is_contained(usage->consumed, value) &&
        failed(use(op, value, path)))
      return failure();
  for (Value value : usage->consumed)
    if (failed(consume(op, value, path)))
      return failure();
  // What is lent must outlast what is given away.
  for (Value value : node.used)
    if ((isView(value) || llvm::is_contained(usage->borrowed, value)) &&
        failed(use(op, value, path)))
      return failure();

  if (watch.covers(op))
    recordHolding(op, path);

  auto isInert = [&](Value value) {
    return value == usage->inert ||
           (isNative(value.getType()) &&
            !usages.layouts.isCounted(value.getType(), op));
  };
  for (Value result : node.created) {
    if (isInert(result))
      ledger.define(getName(result), {.isInert = true, .origin = result});
    else if (isa<UnboxOp>(op) && !isa<ValueType>(result.getType()))
      ledger.rename({{getName(result), getName(op->getOperand(0))}});
    else if (result == usage->lent)
      ledger.defineLent(getName(result), getName(op->getOperand(0)), result);
    else if (isLinear(result))
      ledger.define(getName(result), {.origin = result});
    else if (isa<ArrayViewOp, ArrayMutableViewOp>(op))
      ledger.rename({{getName(result),
                      getName(isa<ArrayViewOp>(op) ? op->getOperand(0)
                                                   : op->getResult(0))}});
    else if (SmallVector<Value, 1> viewed = getViewedOperands(op);
             !viewed.empty())
      ledger.rename({{getName(result), getName(viewed.front())}});
    else
      ledger.forget(getName(result));
  }
  for (Value value : usage->gained)
    if (Ledger::Object *object = ledger.find(getName(value)); !object->isInert)
      ++object->held;
  if (goesIntoContext(op))
    for (Value value : usage->consumed)
      ledger.lendIfDead(getName(value), getName(op->getResult(0)));
  return success();
}

void Prover::select(SelectLikeOpInterface op, const Path &path,
                    std::vector<Path> &next) {
  std::optional<bool> known = path.conditions.evaluate(op.getCondition());
  for (bool outcome : {true, false}) {
    if (known == !outcome)
      continue;
    Path &own = next.emplace_back(path);
    own.conditions.assume(op.getCondition(), outcome);
    own.ledger.rename(
        {{getName(op->getResult(0)),
          getName(outcome ? op.getTrueValue() : op.getFalseValue())}});
  }
}

void Prover::takeEdge(const Node &edge, Path path, std::vector<Path> &next) {
  if (failed(path.conditions.take(edge)))
    return;
  if (edge.predecessors.front()->successors.size() > 1) {
    choices.emplace_back(path.trail, &edge);
    path.trail = static_cast<int>(choices.size()) - 1;
  }
  SmallVector<std::pair<unsigned, unsigned>> renamed;
  for (auto [from, to] : edge.flows)
    if (isNamed(to))
      renamed.emplace_back(getName(to), from ? getName(from) : ~0U);
  path.ledger.rename(renamed);
  // The next trip of a loop computes its conditions anew.
  if (auto *header = dyn_cast<Block *>(edge.target);
      header && graph.isBackEdge(edge.index))
    path.conditions.forgetIf([&](Value condition) {
      return !dominance.properlyDominates(condition, &header->front());
    });
  next.push_back(std::move(path));
}

LogicalResult Prover::leave(const Node &exit, Path &path) {
  Operation *op = exit.op ? exit.op : region.getParentOp();
  for (Value result : llvm::make_filter_range(exit.used, isLinear))
    if (failed(consume(op, result, path)))
      return failure();
  if (std::optional<Ledger::Object> lost = path.ledger.keepOnly({}))
    return report(op, "a reference is still held here, and leaks", &*lost,
                  path);
  return success();
}

LogicalResult Prover::step(const Node &node, Path path,
                           std::vector<Path> &next) {
  if (node.kind == Node::Kind::Exit)
    return leave(node, path);
  if (node.kind == Node::Kind::Edge) {
    takeEdge(node, std::move(path), next);
  } else if (auto choice =
                 dyn_cast_if_present<SelectLikeOpInterface>(node.op)) {
    select(choice, path, next);
  } else {
    if (node.op && failed(execute(node, path)))
      return failure();
    if (!alwaysFails(node.op))
      next.push_back(std::move(path));
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Paths
//===----------------------------------------------------------------------===//

/// Paths are merged after a select too, where each may have become two, unless
/// an edge is about to rule some out.
static bool isMeeting(const Node &node) {
  return node.predecessors.size() > 1 ||
         (node.predecessors.size() == 1 && node.kind != Node::Kind::Edge &&
          isa_and_present<SelectLikeOpInterface>(
              node.predecessors.front()->op));
}

void Prover::findLiveNames() {
  llvm::MapVector<Value, SmallVector<unsigned>> uses;
  DenseSet<std::pair<Value, unsigned>> definitions;
  for (const Node *node : graph.getNodes()) {
    for (Value value : node->used)
      uses[value].push_back(node->index);
    for (Value value : node->created)
      definitions.insert({value, node->index});
    for (auto [from, to] : node->flows) {
      if (from && isNamed(from))
        uses[from].push_back(node->index);
      definitions.insert({to, node->index});
    }
  }
  std::vector<Value> lastLive(graph.size());
  for (auto &[value, worklist] : uses) {
    while (!worklist.empty()) {
      unsigned node = worklist.pop_back_val();
      if (std::exchange(lastLive[node], value) == value)
        continue;
      if (isMeeting(graph[node]))
        liveNames[node].push_back(getName(value));
      for (unsigned predecessor : graph.getPredecessors(node))
        if (!definitions.contains({value, predecessor}))
          worklist.push_back(predecessor);
    }
  }
  for (auto &[node, live] : liveNames)
    llvm::sort(live);
}

LogicalResult Prover::keepLive(const Node &node, Path &path) {
  ArrayRef<unsigned> live = liveNames[node.index];
  // A failed check is still a way out, whose cleanup needs their names.
  SmallVector<unsigned> liveOrHeld;
  if (watch.holdings && !reachesExit.test(node.index)) {
    for (unsigned name : path.ledger.getNames())
      if (path.ledger.find(name)->held != 0 || llvm::binary_search(live, name))
        liveOrHeld.push_back(name);
    llvm::sort(liveOrHeld);
    live = liveOrHeld;
  }
  std::optional<Ledger::Object> lost = path.ledger.keepOnly(live);
  // A path that never returns needs no release.
  if (!lost || !reachesExit.test(node.index))
    return success();
  Operation *op = lost->origin.getDefiningOp();
  // Folding leaves a constant without a location.
  if (op && isa<UnknownLoc>(op->getLoc()))
    op = nullptr;
  return report(op ? op : lost->origin.getParentRegion()->getParentOp(),
                "a reference is never given up on some path, and leaks", &*lost,
                path);
}

LogicalResult Prover::merge(const Node &node, std::vector<Path> &paths) {
  for (Path &path : paths)
    if (failed(keepLive(node, path)))
      return failure();
  auto &known = seen[node.index];
  std::set<std::vector<int>> keys;
  for (const Path &path : paths)
    if (std::vector<int> key = path.ledger.getKey(); !known.contains(key))
      keys.insert(std::move(key));
  if (known.size() + keys.size() > kMaxExactPaths) {
    isApproximate = true;
    Ledger::Shares shares;
    for (Path &path : paths) {
      path.ledger.separate([&](unsigned name) { return isView(values[name]); });
      path.ledger.addShares(shares);
    }
    for (Path &path : paths) {
      path.ledger.assimilate(shares);
      (void)keepLive(node, path);
    }
  }

  std::map<std::vector<int>, Path> changed;
  for (Path &path : paths) {
    auto [entry, isNew] =
        known.try_emplace(path.ledger.getKey(), path.conditions);
    if (isNew || entry->second.intersect(path.conditions))
      changed.try_emplace(entry->first, std::move(path))
          .first->second.conditions = entry->second;
  }
  paths.clear();
  for (Path &path : llvm::make_second_range(changed))
    paths.push_back(std::move(path));
  if (known.size() > kMaxPaths)
    return report(region.getParentOp(),
                  "there is no proof: paths meet in more than " +
                      Twine(kMaxPaths) + " states of ownership",
                  nullptr, Path());
  return success();
}

Path Prover::createFirstPath() {
  Path path;
  Operation *owner = region.getParentOp();
  auto function = dyn_cast<FunctionOpInterface>(owner);
  auto define = [&](Value value, bool isOwned) {
    if (!isLinear(value))
      return;
    bool isInert = isNative(value.getType()) &&
                   !usages.layouts.isCounted(value.getType(), owner);
    path.ledger.define(getName(value),
                       {.held = isOwned && !isInert,
                        .lender = isOwned ? Ledger::kNoLender : Ledger::kCaller,
                        .isInert = isInert,
                        .origin = value});
  };
  for (BlockArgument argument : region.getArguments())
    define(argument,
           function && isOwnedParameter(function, argument.getArgNumber()));
  visitUsedValuesDefinedAbove(
      region, region, [&](OpOperand *use) { define(use->get(), false); });
  return path;
}

LogicalResult Prover::run() {
  findLiveNames();
  reachesExit = graph.findReaching(
      [](const Node &node) { return node.kind == Node::Kind::Exit; });
  NodeQueue queue(graph.size());
  queue.push(0);
  pending[0].push_back(createFirstPath());
  while (!queue.empty()) {
    const Node &node = graph[queue.pop()];
    std::vector<Path> paths = std::exchange(pending[node.index], {}), next;
    if (isMeeting(node) && failed(merge(node, paths)))
      return failure();
    for (Path &path : paths)
      if (failed(step(node, std::move(path), next)))
        return failure();
    for (const Node *successor : node.successors) {
      std::vector<Path> &waiting = pending[successor->index];
      if (node.successors.size() == 1)
        llvm::move(next, std::back_inserter(waiting));
      else
        llvm::append_range(waiting, next);
      if (!waiting.empty())
        queue.push(successor->index);
    }
  }
  return success();
}

static LogicalResult prove(FunctionOpInterface function, Usages &usages,
                           bool explains, Watch watch) {
  auto visit = [&](Operation *op) -> WalkResult {
    if (op != function && isa<FunctionOpInterface>(op))
      return WalkResult::skip();
    if (hasOwnGraphs(op) && touchesReferences(op))
      for (Region &region : op->getRegions())
        if (!region.empty() &&
            failed(Prover(region, usages, explains, watch).run()))
          return failure();
    return success();
  };
  return failure(function->walk<WalkOrder::PreOrder>(visit).wasInterrupted());
}

LogicalResult rc::proveBalanced(FunctionOpInterface function, Usages &usages,
                                bool explains) {
  return prove(function, usages, explains, {});
}

FailureOr<Holdings>
rc::findHoldings(FunctionOpInterface function, Usages &usages,
                 function_ref<bool(Operation *)> isWatched) {
  Holdings holdings;
  if (failed(
          prove(function, usages, /*explains=*/false, {isWatched, &holdings})))
    return failure();
  return holdings;
}
