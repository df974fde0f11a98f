//===- Lifetime.cpp - How many references an object can spare -------------===//

#include "Lifetime.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

SmallVector<const Object *> foreign::findPairable(const Facts &facts) {
  SmallVector<const Object *> pairable;
  llvm::BitVector isSeen(facts.objects.size());
  for (unsigned node : llvm::seq(facts.graph.size())) {
    if (!facts.releases(node))
      continue;
    const Object &object = facts.getCounted(node);
    if (isSeen.test(object.index))
      continue;
    isSeen.set(object.index);
    if (llvm::any_of(object.counts,
                     [&](unsigned count) { return facts.retains(count); }))
      pairable.push_back(&object);
  }
  return pairable;
}

Lifetime::Point &Lifetime::touch(unsigned node) {
  touched.push_back(node);
  return points[node];
}

//===----------------------------------------------------------------------===//
// Uses and range
//===----------------------------------------------------------------------===//

/// What a use of a pointer with that `link` to an object is to the object.
static Use weaken(Use use, Link link) {
  if (link == Link::Alias)
    return use;
  if (hasAny(use, Use::Needs))
    use |= Use::Outlasts;
  if (hasAny(use, Use::Returns))
    use = (use & ~Use::Returns) | Use::Captures;
  return link == Link::Interior
             ? use
             : use & ~(Use::Captures | Use::Stores | Use::Drops);
}

LogicalResult Lifetime::findUses(const Object &object) {
  for (unsigned node : llvm::concat<unsigned>(touched, range))
    points[node] = {};
  touched.clear();
  range.clear();
  allUses = Use::None;

  SmallVector<Object::Dependent> reached = {{object.index, Link::Alias}};
  for (size_t next = 0; next < reached.size(); ++next) {
    auto [index, link] = reached[next];
    uint8_t bit = 1 << static_cast<unsigned>(link);
    if (std::exchange(links[index], links[index] | bit) & bit)
      continue;
    const Object &pointer = facts.objects[index];
    for (auto [node, use] : pointer.mentions)
      allUses |= touch(node).uses |= weaken(use, link);
    for (Object::Dependent dependent : pointer.dependents)
      reached.push_back({dependent.object, std::max(link, dependent.link)});
  }
  for (Object::Dependent dependent : reached)
    links[dependent.object] = 0;
  return facts.spend(reached.size() + touched.size());
}

static Change getChangeOf(Operation *op) {
  if (auto retain = dyn_cast<RetainOp>(op))
    return retain.getReturned() ? Change::FixedRetain : Change::Retain;
  if (auto release = dyn_cast<ReleaseOp>(op))
    return release.getPrecise() ? Change::PreciseRelease : Change::Release;
  auto autorelease = dyn_cast<AutoreleaseOp>(op);
  if (!autorelease)
    return isRetain(op) ? Change::Retain : Change::PreciseRelease;
  if (autorelease.getRetaining())
    return Change::None;
  return autorelease.getReturned() ? Change::Handover : Change::Autorelease;
}

/// The ops of another runtime may update another count, so they are only uses.
void Lifetime::findChanges(const Object &object) {
  Attribute counter;
  if (!object.counts.empty())
    counter = getCounter(graph[object.counts.front()].op);
  runtime = dyn_cast_if_present<RuntimeAttr>(counter);
  for (unsigned node : object.counts)
    if (getCounter(graph[node].op) == counter)
      touch(node).change = getChangeOf(graph[node].op);

  isArc = runtime && runtime.getArc();
  testsCounts = runtime && runtime.getTestsCounts();
  Operation *owner = graph.getRegion().getParentOp();
  auto argument = dyn_cast<BlockArgument>(object.root);
  bool isParameter = argument && isa<FunctionOpInterface>(owner) &&
                     argument.getOwner() == &graph.getRegion().front();
  callsBorrow = runtime && runtime.getBorrowedParameters();
  isKeptAlive = object.isLent || (isArc && object.isStatic) ||
                (callsBorrow && isParameter && !object.isOwned);
  isUsedAnywhere = !isArc || hasAny(allUses, Use::Hides);
  isUsedThroughMemory = object.isLoaded || hasAny(allUses, Use::Stores);
}

void Lifetime::findLookalikes(const Object &object) {
  constexpr size_t kMaxLookalikes = 256;
  llvm::SmallSetVector<unsigned, 8> found;
  found.insert(object.index);
  for (size_t next = 0; next < found.size(); ++next) {
    const Object &other = facts.objects[found[next]];
    found.insert_range(
        ArrayRef(other.lookalikes).take_front(kMaxLookalikes - found.size()));
    auto isRetain = [&](unsigned node) { return facts.retains(node); };
    // A block argument is a name that references are meant to pass through.
    if (next == 0 || isa<BlockArgument>(other.root) ||
        !llvm::all_equal(llvm::map_range(other.counts, isRetain)))
      continue;
    for (unsigned node : other.counts)
      (isRetain(node) ? touch(node).mayGain : touch(node).mayLose) = true;
  }
}

/// A path that never returns needs no release, so there the uses count too.
void Lifetime::findRange(const Object &object, bool includesUses) {
  for (unsigned node : object.definitions)
    touch(node).isDefinition = true;
  auto enter = [&](unsigned node) {
    Point &point = points[node];
    if (!point.isDefinition && !std::exchange(point.isInRange, true))
      range.push_back(node);
  };
  for (unsigned node : touched)
    if (points[node].change != Change::None ||
        (hasAny(points[node].uses, Use::Needs | Use::Stores) &&
         (includesUses || !facts.reachesExit.test(node))))
      enter(node);
  // NOLINTNEXTLINE(modernize-loop-convert): the range grows.
  for (size_t next = 0; next < range.size(); ++next)
    llvm::for_each(graph.getPredecessors(range[next]), enter);

  for (unsigned node : range)
    queue.push(node);
  for (unsigned &node : range)
    node = queue.pop();
}

LogicalResult Lifetime::analyse(const Object &object, bool includesUses) {
  if (failed(findUses(object)))
    return failure();
  findChanges(object);
  findLookalikes(object);
  findRange(object, includesUses);
  if (failed(facts.spend(range.size())))
    return failure();
  boundForward(object, object.isOwned);
  if (callsBorrow && object.isResult && !object.isOwned &&
      releasesUnheld(object))
    boundForward(object, /*isOwned=*/true);
  boundBackward();
  return success();
}

//===----------------------------------------------------------------------===//
// Bounds
//===----------------------------------------------------------------------===//

Lifetime::Forward Lifetime::getAfter(unsigned node) const {
  const Point &point = points[node];
  Forward state = point.before;
  if (point.change == Change::Retain || point.change == Change::FixedRetain) {
    state.held = addOne(state.held);
    state.kept = addOne(state.kept);
  } else if (point.change != Change::None) {
    state.held = takeOne(state.held);
    state.kept = takeOne(state.kept);
  } else if (point.mayLose) {
    state.kept = takeOne(state.kept);
  }
  state.isPooled =
      point.change == Change::Autorelease ||
      (state.isPooled && !hasAny(facts.effects[node], Effect::Pop));
  state.isPrivate &= !hasAny(point.uses, Use::Captures);
  state.isExact &= point.change != Change::None ||
                   !hasAny(point.uses, Use::Stores | Use::Hides | Use::Drops);
  return state;
}

void Lifetime::boundForward(const Object &object, bool isOwned) {
  for (unsigned node : range) {
    queue.push(node);
    ArrayRef<unsigned> predecessors = graph.getPredecessors(node);
    if (predecessors.empty())
      points[node].before = {0, 0, false, false, false};
    else if (!isInRange(predecessors.front()))
      points[node].before = {isOwned, isOwned, false, object.isFresh,
                             callsBorrow};
    else
      points[node].before = {};
  }
  while (!queue.empty()) {
    unsigned node = queue.pop();
    Forward after = getAfter(node);
    for (unsigned successor : graph.getSuccessors(node)) {
      Point &next = points[successor];
      Forward met{std::min(next.before.held, after.held),
                  std::min(next.before.kept, after.kept),
                  next.before.isPooled && after.isPooled,
                  next.before.isPrivate && after.isPrivate,
                  next.before.isExact && after.isExact};
      if (next.isInRange && std::exchange(next.before, met) != met)
        queue.push(successor);
    }
  }
}

/// Whether some release is sure to give up a reference that no retain took.
/// Paths that meet with different counts may be told apart by a condition.
bool Lifetime::releasesUnheld(const Object &object) const {
  auto agrees = [&](unsigned node) {
    return llvm::all_of(graph.getPredecessors(node), [&](unsigned other) {
      return !isInRange(other) || getAfter(other).held == getHeldBefore(node);
    });
  };
  return llvm::any_of(object.counts,
                      [&](unsigned node) {
                        return isRelease(getChange(node)) &&
                               getHeldBefore(node) == 0;
                      }) &&
         llvm::all_of(range, agrees);
}

bool Lifetime::isNeeded(unsigned node) const {
  const Point &point = points[node];
  return hasAny(point.uses, Use::Needs) ||
         (isUsedAnywhere && hasAny(getEffects(node), Effect::Access)) ||
         (isUsedThroughMemory && facts.needsLoaded.test(node));
}

/// Whether only releases come between `node` and one of the object.
bool Lifetime::isAboutToGo(unsigned node) const {
  constexpr unsigned kMaxReleases = 8;
  std::optional<unsigned> next = node;
  for (unsigned count = 0; count < kMaxReleases; ++count) {
    next = facts.findNext(*next);
    if (!next || !facts.getOp<ReleaseOp>(*next))
      break;
    if (isRelease(getChange(*next)))
      return true;
  }
  return false;
}

Lifetime::Backward Lifetime::getBefore(unsigned node) const {
  const Point &point = points[node];
  auto [owed, dying, due] = point.after;
  switch (point.change) {
  case Change::None:
    // What is stored just before its release would dangle after that anyway.
    if (dying != 0 && (isNeeded(node) ||
                       (hasAny(point.uses, Use::Stores) && !isAboutToGo(node))))
      dying = 0;
    return {owed, dying, point.mayGain ? takeOne(due) : due};
  case Change::Retain:
  case Change::FixedRetain:
    // Objective-C retains only what has an owner.
    return {std::max<Count>(takeOne(owed), isArc), 0,
            std::max<Count>(takeOne(due), isArc)};
  case Change::Release:
    return {addOne(owed), addOne(dying), addOne(due)};
  case Change::PreciseRelease:
  case Change::Autorelease:
  case Change::Handover:
    break;
  }
  return {addOne(owed), 0, addOne(due)};
}

/// A path that never returns says nothing of what is owed on those that do.
Lifetime::Backward Lifetime::join(unsigned node) const {
  Backward met;
  bool isBounded = false;
  for (unsigned successor : graph.getSuccessors(node)) {
    bool isInside = isInRange(successor);
    Backward next = isInside ? getBefore(successor) : Backward{0, 0, 0};
    if (facts.reachesExit.test(successor) ||
        (isInside && !facts.reachesExit.test(node))) {
      lower(met.owed, next.owed);
      lower(met.due, next.due);
      isBounded = true;
    }
    if (isInside || facts.reachesExit.test(successor) || isUsedAnywhere ||
        isUsedThroughMemory || facts.reachesHazard.test(successor))
      lower(met.dying, next.dying);
  }
  bool isEndless = graph.isBackEdge(node) && !facts.reachesEnd.test(node);
  return isBounded && !isEndless ? met : Backward{0, 0, 0};
}

void Lifetime::boundBackward() {
  unsigned last = graph.size() - 1;
  for (unsigned node : range)
    queue.push(last - node);
  while (!queue.empty()) {
    unsigned node = last - queue.pop();
    Backward met = join(node);
    Backward &after = points[node].after;
    bool owesLess = lower(after.owed, met.owed);
    owesLess |= lower(after.due, met.due);
    if (lower(after.dying, met.dying) || owesLess)
      for (unsigned predecessor : graph.getPredecessors(node))
        if (isInRange(predecessor))
          queue.push(last - predecessor);
  }
}

//===----------------------------------------------------------------------===//
// Limits on the deficit
//===----------------------------------------------------------------------===//

Effect Lifetime::getEffects(unsigned node) const {
  const Point &point = points[node];
  if (point.before.isPrivate && point.uses == Use::None)
    return facts.effects[node] & ~(Effect::Release | Effect::Test);
  return facts.effects[node];
}

Count Lifetime::getSure(unsigned node) const {
  Forward after = getAfter(node);
  return after.isExact ? after.kept
                       : std::min(after.kept, points[node].after.due);
}

bool Lifetime::isHeldThrough(unsigned node) const {
  return isInRange(node) && (getSure(node) != 0 || getAfter(node).isPooled);
}

Count Lifetime::getSpare(unsigned node, bool mayDie) const {
  Effect effects = getEffects(node);
  if (!hasAny(effects, Effect::Release | Effect::Test))
    return kMaxCount;
  const Point &point = points[node];
  Count sure = getSure(node);
  Count spare = isKeptAlive || getAfter(node).isPooled ? sure : takeOne(sure);
  // Two references make an object shared, as any more would.
  if (hasAny(effects, Effect::Test))
    return takeOne(spare);

  bool outlastsNode =
      !isRelease(point.change) &&
      (isUsedAnywhere ? isNeeded(node) : hasAny(point.uses, Use::Outlasts));
  if (!mayDie || testsCounts || outlastsNode)
    return spare;
  return std::max(spare, point.after.dying);
}

Count Lifetime::getSpareOnLeaving(unsigned node, unsigned successor) const {
  if (facts.reachesExit.test(successor) || facts.reachesTest.test(successor))
    return 0;
  if (!facts.reachesHazard.test(successor))
    return kMaxCount;
  Count sure = getSure(node);
  return isKeptAlive ? sure : takeOne(sure);
}
