//===- Ownership.cpp - How many references an object can spare ------------===//
//
// The invariant: an array's count is at least the sum of `held` over the
// objects that are that array, plus one if any of them is borrowed.
//
//===----------------------------------------------------------------------===//

#include "Ownership.h"

using namespace mlir;
using namespace mlir::pare::rc;

const Slot *Ownership::find(const Node &node, const Object &object) const {
  ArrayRef<Slot> live = slots[node.index];
  const Slot *slot = llvm::partition_point(
      live, [&](const Slot &other) { return other.object < object.index; });
  return slot != live.end() && slot->object == object.index ? slot : nullptr;
}

//===----------------------------------------------------------------------===//
// Live ranges
//===----------------------------------------------------------------------===//

/// The nodes that name one object, by what they do with it.
struct Ownership::Mentions {
  SmallVector<const Node *, 2> definitions, uses, consumers, releases;
};

void Ownership::findRange(const Object &object, const Mentions &mentions,
                          llvm::BitVector &isDefinition) {
  for (const Node *node : mentions.definitions)
    isDefinition.set(node->index);

  SmallVector<const Node *> worklist;
  auto enter = [&](const Node *node, bool isNeeded) {
    auto &live = slots[node->index];
    if (live.empty() || live.back().object != object.index) {
      live.push_back({.object = object.index,
                      .isRedefined = isDefinition.test(node->index)});
      ranges[object.index].push_back(node);
      worklist.push_back(node);
    }
    live.back().isNeeded |= isNeeded;
  };
  auto extendBackward = [&](bool isNeeded) {
    while (!worklist.empty())
      for (const Node *node : worklist.pop_back_val()->predecessors)
        if (!isDefinition.test(node->index))
          enter(node, isNeeded);
  };

  for (const Node *node : mentions.uses)
    enter(node, /*isNeeded=*/true);
  for (const Node *node : mentions.consumers)
    enter(node, /*isNeeded=*/false);
  extendBackward(/*isNeeded=*/true);
  for (const Node *node : mentions.releases)
    enter(node, /*isNeeded=*/false);
  extendBackward(/*isNeeded=*/false);

  for (const Node *node : mentions.definitions)
    isDefinition.reset(node->index);
}

//===----------------------------------------------------------------------===//
// Held references
//===----------------------------------------------------------------------===//

/// Propagates `held` forward, and derives the rest of each slot from it.
class Ownership::Counter {
public:
  Counter(Ownership &ownership, const Objects &objects)
      : ownership(ownership), objects(objects), held(objects.getAll().size()),
        families(objects.getNumFamilies()) {}

  void run(const FlowGraph &graph);

private:
  /// What goes on in one family at the node at hand.
  struct Family {
    bool isConsumed = false;
    bool isNeeded = false;
    /// A needed object may be alive only thanks to another one's reference.
    bool hasDependent = false;
  };

  const Object &getObject(const Slot &slot) const {
    return objects.getAll()[slot.object];
  }
  Count countHolders(const Object &object) const {
    return object.isBorrowed ? addOne(held[object.index]) : held[object.index];
  }

  void consume(const Node &node, MutableArrayRef<Slot> live);
  void surveyFamilies(const Node &node, ArrayRef<Slot> live);
  void judge(const Node &node, Slot &slot);
  void define(const Node &node);
  Count handOver(const Node &edge, const Object &source);

  Ownership &ownership;
  const Objects &objects;
  SmallVector<Count> held;
  SmallVector<Family> families;
};

void Ownership::Counter::run(const FlowGraph &graph) {
  NodeQueue queue(graph.size());
  for (const Node *node : graph.getNodes())
    queue.push(node->index);
  for (Slot &slot : ownership.slots.front())
    slot.held = 0;

  while (!queue.empty()) {
    const Node &node = graph[queue.pop()];
    MutableArrayRef<Slot> live = ownership.slots[node.index];
    for (const Slot &slot : live)
      held[slot.object] = slot.held;
    consume(node, live);
    surveyFamilies(node, live);
    for (Slot &slot : live)
      judge(node, slot);
    define(node);

    for (const Node *successor : node.successors) {
      for (Slot &slot : ownership.slots[successor->index]) {
        if (held[slot.object] >= slot.held)
          continue;
        slot.held = held[slot.object];
        queue.push(successor->index);
      }
    }
  }
}

void Ownership::Counter::consume(const Node &node, MutableArrayRef<Slot> live) {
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

void Ownership::Counter::surveyFamilies(const Node &node, ArrayRef<Slot> live) {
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
  const Slot *slot = ownership.find(edge, source);
  if (!slot)
    return 0;
  Count &count = held[source.index];
  if (slot->isRedefined || !ownership.find(*edge.successors.front(), source))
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
    if (node->kind == Node::Kind::Retain)
      isRetained.set(objects[node->used.front()].family);
    for (Value value : node->used)
      of(value).uses.push_back(node);
    for (Value value : node->consumed)
      (node->kind == Node::Kind::Release ? of(value).releases
                                         : of(value).consumers)
          .push_back(node);
    for (Value value : node->created)
      of(value).definitions.push_back(node);
    for (Flow flow : node->flows) {
      if (!objects.isDefinition(flow))
        continue;
      of(flow.to).definitions.push_back(node);
      if (flow.from)
        of(flow.from).uses.push_back(node);
    }
  }

  Ownership ownership(graph, objects);
  size_t numNodes = graph.getNodes().size();
  size_t budget = getBudget(graph);
  size_t spent = 0;
  llvm::BitVector isDefinition(numNodes);
  for (const Object &object : objects.getAll()) {
    if (!isRetained.test(object.family))
      continue;
    ownership.findRange(object, mentions[object.index], isDefinition);
    spent += ownership.getRange(object).size();
    if (spent > budget)
      return std::nullopt;
  }
  Counter(ownership, objects).run(graph);
  return ownership;
}
