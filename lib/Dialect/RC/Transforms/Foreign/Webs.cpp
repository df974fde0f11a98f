//===- Webs.cpp - References that pass through block arguments ------------===//
//
// A loop that walks a list retains the next node and releases the current one,
// so no object is both retained and released. A *web* follows one reference at
// a time from its releases back to its retains, and from those on to all their
// releases, under whatever names block arguments give it. If nothing outside
// the web may lower a count meanwhile, nothing that it holds could have been
// destroyed, and all its ops can go. A web that does meet such an op is cut
// short of it: the edges on which it stops get a retain.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "../Edges.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

namespace {
class WebFinder {
public:
  explicit WebFinder(Facts &facts);

  /// Whether `object` is a block argument that receives a reference.
  bool isOwning(const Object &object) const {
    return owning.test(object.index);
  }

  /// Finds the web of a release. Fails if it does not balance.
  LogicalResult find(unsigned release);

  /// Finds only what leads to `releases`. Fails unless that begins in retains.
  LogicalResult findSources(ArrayRef<unsigned> releases);

  /// The edges on which references leave what `findSources` found. Fails if one
  /// cannot hold a retain.
  FailureOr<SmallVector<std::pair<unsigned, Value>>> findCuts() const;

  /// The retains and releases of the web, or those found before it failed.
  ArrayRef<unsigned> getOps() const { return ops.getArrayRef(); }

  /// Whether a node outside the web may release while it holds a reference.
  bool meetsHazard(ArrayRef<unsigned> ignored = {}) const;

private:
  LogicalResult flood(ArrayRef<unsigned> releases);
  LogicalResult claim(unsigned node);
  LogicalResult goBack(const Object &object, unsigned node);
  LogicalResult goOn(const Object &object, unsigned node);
  SmallVector<const Object *, 1> getHeirs(const Object &object,
                                          unsigned edge) const;
  bool provesNull(unsigned edge, const Object &object) const;
  void hold(const Object &object, unsigned node) {
    held.insert({object.index, node});
  }

  Facts &facts;
  const FlowGraph &graph;
  llvm::BitVector owning;
  bool goesOn = true;
  llvm::SetVector<unsigned> ops;
  /// The web holds a reference to this object ahead of this node.
  llvm::SetVector<std::pair<unsigned, unsigned>> held;
};
} // namespace

WebFinder::WebFinder(Facts &facts)
    : facts(facts), graph(facts.graph), owning(facts.objects.size()) {
  SmallVector<const Object *> worklist;
  auto add = [&](const Object &object) {
    if (isOwning(object) || object.definitions.empty() ||
        graph[object.definitions.front()].kind != Node::Kind::Edge ||
        !llvm::all_of(object.counts,
                      [&](unsigned node) { return facts.releases(node); }))
      return;
    owning.set(object.index);
    worklist.push_back(&object);
  };
  for (const Object &object : facts.objects)
    if (!object.counts.empty())
      add(object);
  while (!worklist.empty()) {
    const Object *object = worklist.pop_back_val();
    for (unsigned edge : object->definitions)
      for (auto [from, to] : graph[edge].flows)
        if (from && to == object->root)
          add(facts[from]);
  }
}

/// The block arguments that take a reference to `object` along `edge`.
SmallVector<const Object *, 1> WebFinder::getHeirs(const Object &object,
                                                   unsigned edge) const {
  SmallVector<const Object *, 1> heirs;
  if (graph[edge].kind == Node::Kind::Edge)
    for (auto [from, to] : graph[edge].flows)
      if (from && &facts[from] == &object && facts[to].root == to &&
          isOwning(facts[to]))
        heirs.push_back(&facts[to]);
  return heirs;
}

bool WebFinder::provesNull(unsigned edge, const Object &object) const {
  const Node &node = graph[edge];
  if (node.kind != Node::Kind::Edge ||
      !isa_and_present<LLVM::CondBrOp, cf::CondBranchOp>(node.op))
    return false;
  auto test = node.op->getOperand(0).getDefiningOp<LLVM::ICmpOp>();
  auto equal = node.successorIndex == 0 ? LLVM::ICmpPredicate::eq
                                        : LLVM::ICmpPredicate::ne;
  return test && test.getPredicate() == equal &&
         test.getRhs().getDefiningOp<LLVM::ZeroOp>() &&
         stripForwarding(test.getLhs()) == object.root;
}

LogicalResult WebFinder::claim(unsigned node) {
  ops.insert(node);
  auto retain = facts.getOp<RetainOp>(node);
  return success(getCounter(graph[node].op) ==
                     getCounter(graph[ops.front()].op) &&
                 !(retain && retain.getReturned()));
}

/// A reference to `object` is held after `node`. Finds where it came from.
LogicalResult WebFinder::goBack(const Object &object, unsigned node) {
  for (auto [from, to] : graph[node].flows) {
    if (to != object.root)
      continue;
    if (!from || !isOwning(object))
      return failure();
    if (!facts[from].isInert && !provesNull(node, facts[from]))
      hold(facts[from], node);
    return success();
  }
  if (facts.retains(node, object)) {
    if (goesOn)
      for (unsigned successor : graph.getSuccessors(node))
        hold(object, successor);
    return claim(node);
  }
  if (provesNull(node, object))
    return success();
  if (facts.releases(node, object) || !getHeirs(object, node).empty())
    return failure();
  hold(object, node);
  return success();
}

/// A reference to `object` is held ahead of `node`. Finds where it goes.
LogicalResult WebFinder::goOn(const Object &object, unsigned node) {
  if (facts.releases(node, object))
    return claim(node);
  if (provesNull(node, object) ||
      (!facts.reachesExit.test(node) && !facts.reachesHazard.test(node)))
    return success();
  auto heirs = getHeirs(object, node);
  auto redefines = [&](Flow flow) { return flow.to == object.root; };
  if (heirs.size() > 1 || graph[node].kind == Node::Kind::Exit ||
      facts.retains(node, object) ||
      facts.getOpOn<AutoreleaseOp>(node, object) ||
      (heirs.empty() && llvm::any_of(graph[node].flows, redefines)))
    return failure();
  if (goesOn)
    for (unsigned successor : graph.getSuccessors(node))
      hold(heirs.empty() ? object : *heirs.front(), successor);
  return success();
}

LogicalResult WebFinder::flood(ArrayRef<unsigned> releases) {
  ops = {};
  held = {};
  for (unsigned release : releases) {
    hold(facts[graph[release].op->getOperand(0)], release);
    if (failed(claim(release)))
      return failure();
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the set grows.
  for (size_t next = 0; next < held.size(); ++next) {
    auto [index, node] = held[next];
    const Object &object = facts.objects[index];
    if (node == 0 || failed(facts.spend(1)) || failed(goOn(object, node)))
      return failure();
    for (unsigned predecessor : graph.getPredecessors(node))
      if (failed(goBack(object, predecessor)))
        return failure();
  }
  return success();
}

LogicalResult WebFinder::find(unsigned release) {
  goesOn = true;
  return flood(release);
}

LogicalResult WebFinder::findSources(ArrayRef<unsigned> releases) {
  goesOn = false;
  return flood(releases);
}

FailureOr<SmallVector<std::pair<unsigned, Value>>> WebFinder::findCuts() const {
  SmallVector<std::pair<unsigned, Value>> cuts;
  auto leave = [&](const Object &object, unsigned node) {
    for (unsigned edge : graph.getSuccessors(node))
      if (!held.contains({object.index, edge}) && !provesNull(edge, object))
        cuts.emplace_back(edge, object.root);
  };
  for (unsigned node : ops)
    if (facts.retains(node))
      leave(facts.getCounted(node), node);
  for (auto [index, node] : held)
    if (graph.getSuccessors(node).size() > 1 &&
        !facts.releases(node, facts.objects[index]))
      leave(facts.objects[index], node);

  // Past the end of its region, an object has the name that the edge gives it.
  for (auto &[edge, value] : cuts)
    for (auto [from, to] : graph[edge].flows)
      if (from && graph[edge].site == EdgeSite::AtTarget &&
          !canHold(graph[edge], value) && &facts[from] == &facts[value])
        value = to;

  Type type = graph[ops.front()].op->getOperand(0).getType();
  if (!llvm::all_of(cuts, [&](std::pair<unsigned, Value> cut) {
        return cut.second.getType() == type &&
               canHold(graph[cut.first], cut.second) &&
               !needsGuard(graph[cut.first]);
      }))
    return failure();
  return cuts;
}

bool WebFinder::meetsHazard(ArrayRef<unsigned> ignored) const {
  return llvm::any_of(llvm::make_second_range(held), [&](unsigned node) {
    return hasAny(facts.effects[node], Effect::Release | Effect::Test) &&
           !ops.contains(node) && !llvm::is_contained(ignored, node);
  });
}

void foreign::cancelWebs(Facts &facts, Rewriter &rewriter) {
  WebFinder finder(facts);
  llvm::BitVector isTried(facts.graph.size());
  for (const Object &object : facts.objects) {
    if (!finder.isOwning(object))
      continue;
    for (unsigned release : object.counts) {
      if (isTried.test(release))
        continue;
      bool cancels = succeeded(finder.find(release)) && !finder.meetsHazard();
      for (unsigned node : finder.getOps()) {
        isTried.set(node);
        if (cancels)
          rewriter.removePaired(node);
      }
    }
  }
}

void foreign::cutWebs(Facts &facts, Rewriter &rewriter) {
  WebFinder finder(facts);
  for (const Object &object : facts.objects) {
    if (!finder.isOwning(object))
      continue;
    auto releases =
        llvm::filter_to_vector(object.counts, [&](unsigned release) {
          return succeeded(finder.findSources(release)) &&
                 !finder.meetsHazard(object.counts);
        });
    auto isTaken = [&](unsigned node) { return rewriter.isRemoved(node); };
    if (releases.empty() || failed(finder.findSources(releases)) ||
        finder.meetsHazard() || llvm::any_of(finder.getOps(), isTaken))
      continue;
    ArrayRef<unsigned> ops = finder.getOps();
    auto retains = llvm::filter_to_vector(
        ops, [&](unsigned node) { return facts.retains(node); });
    auto cuts = finder.findCuts();
    if (retains.empty() || !facts.areInterchangeable(retains) || failed(cuts) ||
        cuts->size() > ops.size())
      continue;
    remarks.passed(facts.graph[retains.front()].op, "PairMoved",
                   "moved this retain to where its reference is needed");
    for (auto [edge, value] : *cuts)
      rewriter.copyToEdge(retains.front(), edge, value);
    for (unsigned node : ops)
      rewriter.removePaired(node);
  }
}

LogicalResult foreign::cancelWebsOf(ArrayRef<Operation *> releases,
                                    Facts &facts, Rewriter &rewriter) {
  WebFinder finder(facts);
  DenseSet<Operation *> wanted(releases.begin(), releases.end());
  llvm::SetVector<unsigned> ops;
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (!wanted.contains(facts.graph[node].op) || ops.contains(node))
      continue;
    if (!facts[facts.graph[node].op->getOperand(0)].isInert &&
        (failed(finder.find(node)) || finder.meetsHazard()))
      return failure();
    ops.insert(node);
    ops.insert_range(finder.getOps());
  }
  for (unsigned node : ops)
    rewriter.removePaired(node);
  return success();
}

bool foreign::areAllReleasesPaired(Facts &facts) {
  WebFinder finder(facts);
  llvm::BitVector isPaired(facts.graph.size());
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (!facts.releases(node) || isPaired.test(node))
      continue;
    if (failed(finder.find(node)))
      return false;
    for (unsigned op : finder.getOps())
      isPaired.set(op);
  }
  return true;
}
