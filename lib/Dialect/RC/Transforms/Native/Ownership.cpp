//===- Ownership.cpp - How many references an object can spare ------------===//
//
// The invariant: an array's count is at least the sum of `held` over the
// objects that are that array, plus one if any of them is borrowed.
//
//===----------------------------------------------------------------------===//

#include "Ownership.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pare::rc;

//===----------------------------------------------------------------------===//
// Live ranges
//===----------------------------------------------------------------------===//

namespace {
/// The nodes that name one object, by what they do with it.
struct Mentions {
  SmallVector<unsigned, 2> definitions, uses, consumers, retains, releases;
};

class RangeFinder {
public:
  explicit RangeFinder(const FlowGraph &graph)
      : graph(graph), slots(graph.size()), isInRange(graph.size()),
        order(graph.size()) {}

  std::vector<Slot> find(const Object &object, const Mentions &mentions);

private:
  const FlowGraph &graph;
  std::vector<Slot> slots;
  llvm::BitVector isInRange;
  NodeQueue order;
};
} // namespace

std::vector<Slot> RangeFinder::find(const Object &object,
                                    const Mentions &mentions) {
  for (unsigned node : mentions.definitions)
    slots[node].isRedefined = true;

  size_t size = 0;
  SmallVector<unsigned> worklist;
  auto enter = [&](unsigned node, bool isNeeded) {
    if (!isInRange.test(node)) {
      isInRange.set(node);
      order.push(node);
      worklist.push_back(node);
      ++size;
    }
    slots[node].isNeeded |= isNeeded;
  };
  auto extendBackward = [&](bool isNeeded) {
    while (!worklist.empty())
      for (unsigned node : graph.getPredecessors(worklist.pop_back_val()))
        if (!slots[node].isRedefined)
          enter(node, isNeeded);
  };

  for (unsigned node : mentions.uses)
    enter(node, /*isNeeded=*/true);
  for (unsigned node : mentions.consumers)
    enter(node, /*isNeeded=*/false);
  extendBackward(/*isNeeded=*/true);
  for (unsigned node : mentions.releases) {
    enter(node, /*isNeeded=*/false);
    slots[node].step = Step::Fall;
  }
  extendBackward(/*isNeeded=*/false);
  for (unsigned node : mentions.retains)
    slots[node].step = Step::Rise;

  std::vector<Slot> range;
  range.reserve(size);
  while (!order.empty()) {
    unsigned node = order.pop();
    isInRange.reset(node);
    range.push_back(std::exchange(slots[node], {}));
    range.back().object = object.index;
    range.back().node = node;
  }
  for (unsigned node : mentions.definitions)
    slots[node] = {};
  return range;
}

//===----------------------------------------------------------------------===//
// Held references
//===----------------------------------------------------------------------===//

/// Propagates `held` forward, and derives the rest of each slot from it.
class Ownership::Counter {
public:
  Counter(Ownership &ownership, const FlowGraph &graph, const Objects &objects);

  void run(const FlowGraph &graph);

private:
  /// What goes on in one family at the node at hand.
  struct Family {
    bool isConsumed = false;
    bool isNeeded = false;
    /// A needed object may be alive only thanks to another one's reference.
    bool hasDependent = false;
  };

  /// The slots of a node, ordered by object.
  auto getLive(const Node &node) const {
    return llvm::make_pointee_range(ArrayRef(slots).slice(
        starts[node.index], starts[node.index + 1] - starts[node.index]));
  }
  /// Null outside the range of `object`.
  const Slot *find(const Node &node, const Object &object) const;

  const Object &getObject(const Slot &slot) const {
    return objects.getAll()[slot.object];
  }
  Count countHolders(const Object &object) const {
    return object.isBorrowed ? addOne(held[object.index]) : held[object.index];
  }

  void consume(const Node &node);
  void surveyFamilies(const Node &node);
  void judge(const Node &node, Slot &slot);
  void define(const Node &node);
  Count handOver(const Node &edge, const Object &source);

  const Objects &objects;
  std::vector<Slot *> slots;
  std::vector<size_t> starts;
  SmallVector<Count> held;
  SmallVector<Family> families;
};

Ownership::Counter::Counter(Ownership &ownership, const FlowGraph &graph,
                            const Objects &objects)
    : objects(objects), starts(graph.size() + 1), held(objects.getAll().size()),
      families(objects.getNumFamilies()) {
  for (const std::vector<Slot> &range : ownership.ranges)
    for (const Slot &slot : range)
      ++starts[slot.node];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  slots.resize(starts.back());
  for (std::vector<Slot> &range : llvm::reverse(ownership.ranges))
    for (Slot &slot : range)
      slots[--starts[slot.node]] = &slot;
}

const Slot *Ownership::Counter::find(const Node &node,
                                     const Object &object) const {
  auto live = getLive(node);
  auto slot = llvm::partition_point(
      live, [&](const Slot &other) { return other.object < object.index; });
  return slot != live.end() && slot->object == object.index ? &*slot : nullptr;
}

void Ownership::Counter::run(const FlowGraph &graph) {
  NodeQueue queue(graph.size());
  for (const Node *node : graph.getNodes())
    queue.push(node->index);
  for (Slot &slot : getLive(graph[0]))
    slot.held = 0;

  while (!queue.empty()) {
    const Node &node = graph[queue.pop()];
    auto live = getLive(node);
    for (const Slot &slot : live)
      held[slot.object] = slot.held;
    consume(node);
    surveyFamilies(node);
    for (Slot &slot : live)
      judge(node, slot);
    define(node);

    for (const Node *successor : node.successors) {
      for (Slot &slot : getLive(*successor)) {
        if (held[slot.object] >= slot.held)
          continue;
        slot.held = held[slot.object];
        queue.push(successor->index);
      }
    }
  }
}

void Ownership::Counter::consume(const Node &node) {
  auto live = getLive(node);
  if (!node.escaped.empty())
    for (const Slot &slot : live)
      if (getObject(slot).isOpaque())
        held[slot.object] = 0;

  for (Value value : node.consumed) {
    const Object &object = objects[value];
    if (held[object.index] > 0) {
      --held[object.index];
      continue;
    }
    // The reference came under another name, and it is not known which.
    for (const Slot &slot : live)
      if (getObject(slot).family == object.family)
        held[slot.object] = takeOne(held[slot.object]);
  }
}

void Ownership::Counter::surveyFamilies(const Node &node) {
  auto live = getLive(node);
  for (const Slot &slot : live)
    families[getObject(slot).family] = {};
  // Unknown ops may use and release opaque objects at any time.
  families[Object::kOpaqueFamily] = {.isConsumed = node.effects.releases ||
                                                   !node.escaped.empty(),
                                     .isNeeded = true,
                                     .hasDependent = true};

  for (Value value : node.consumed)
    families[objects[value].family].isConsumed = true;
  for (const Slot &slot : live) {
    if (!slot.isNeeded)
      continue;
    Family &family = families[getObject(slot).family];
    family.isNeeded = true;
    family.hasDependent |= countHolders(getObject(slot)) == 0;
  }
}

void Ownership::Counter::judge(const Node &node, Slot &slot) {
  const Object &object = getObject(slot);
  const Family &family = families[object.family];
  Count holders = countHolders(object);
  bool mustSurvive = slot.isNeeded || family.hasDependent;

  // A needed object is held by its family either way, so a test through another
  // family's reference finds it shared.
  bool isTested = (node.effects.tested & object.type) != 0 &&
                  (family.isConsumed || !slot.isNeeded || object.isOpaque());
  if (isTested) {
    slot.hazard = Hazard::UniquenessTest;
    slot.spare = takeOne(holders);
  } else if (family.isConsumed && family.isNeeded) {
    slot.hazard = Hazard::Destruction;
    slot.spare = mustSurvive ? takeOne(holders) : holders;
  }
  slot.mayReleaseEarly = !mustSurvive && (!family.isNeeded || holders > 0);
}

/// Takes from `source` the references that go with it along `edge`. Any split
/// keeps the invariant. This one leaves a holder on both sides if it can.
Count Ownership::Counter::handOver(const Node &edge, const Object &source) {
  const Slot *slot = find(edge, source);
  if (!slot)
    return 0;
  Count &count = held[source.index];
  if (slot->isRedefined || !find(*edge.successors.front(), source))
    return std::exchange(count, 0);
  if (countHolders(source) < 2)
    return 0;
  --count;
  return 1;
}

void Ownership::Counter::define(const Node &node) {
  // All arguments of a block get their values at once.
  SmallVector<std::pair<unsigned, Count>> defined;
  for (Flow flow : node.flows) {
    if (!objects.isDefinition(flow))
      continue;
    bool movesReference =
        node.kind == Node::Kind::Edge && flow.from && isReference(flow.to);
    defined.emplace_back(objects[flow.to].index,
                         movesReference ? handOver(node, objects[flow.from])
                                        : 0);
  }
  for (auto [index, count] : defined)
    held[index] = count;

  for (Value value : node.created)
    held[objects[value].index] = 1;
  if (node.kind == Node::Kind::Retain) {
    Count &count = held[objects[node.used.front()].index];
    count = addOne(count);
  }
}

std::optional<Ownership> Ownership::compute(const FlowGraph &graph,
                                            const Objects &objects) {
  std::vector<Mentions> mentions(objects.getAll().size());
  auto of = [&](Value value) -> Mentions & {
    return mentions[objects[value].index];
  };
  llvm::BitVector isRetained(objects.getNumFamilies());
  for (const Node *node : graph.getNodes()) {
    if (node->kind == Node::Kind::Retain) {
      isRetained.set(objects[node->used.front()].family);
      of(node->used.front()).retains.push_back(node->index);
    }
    for (Value value : node->used)
      of(value).uses.push_back(node->index);
    for (Value value : node->consumed)
      (node->kind == Node::Kind::Release ? of(value).releases
                                         : of(value).consumers)
          .push_back(node->index);
    for (Value value : node->created)
      of(value).definitions.push_back(node->index);
    for (Flow flow : node->flows) {
      if (!objects.isDefinition(flow))
        continue;
      of(flow.to).definitions.push_back(node->index);
      if (flow.from)
        of(flow.from).uses.push_back(node->index);
    }
  }

  Ownership ownership(objects);
  size_t budget = getBudget(graph);
  size_t spent = 0;
  RangeFinder finder(graph);
  for (const Object &object : objects.getAll()) {
    if (!isRetained.test(object.family))
      continue;
    ownership.ranges[object.index] =
        finder.find(object, mentions[object.index]);
    spent += ownership.getRange(object).size();
    if (spent > budget)
      return std::nullopt;
  }
  Counter(ownership, graph, objects).run(graph);
  return ownership;
}
