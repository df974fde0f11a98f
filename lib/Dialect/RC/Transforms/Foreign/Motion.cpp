//===- Motion.cpp - Cancelling on some paths, by moving ops onto others ---===//
//
// An op that *opens* and one that *closes* cancel along the paths between them:
// a retain and a release, or a release and the next retain. Over a *span* of
// nodes the count is then off by one. Where a path leaves the span other than
// by a closing op, it needs a copy of the opening op; where one enters it other
// than by an opening op, a copy of the closing op.
//
// No path gains an update as long as none both enters and leaves by a copy.
// That holds if each node of the span is *opened* on every path to it or
// *closed* on every path from it.
//
//===----------------------------------------------------------------------===//

#include "../Edges.h"
#include "Lifetime.h"
#include "Steps.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// Lifting a pair out of a loop may add so many ops for each that it removes.
/// No other span adds more than it removes.
static constexpr size_t kMaxGrowthForLoops = 4;

namespace {
enum Mark : uint8_t {
  Opens = 1 << 0,
  Closes = 1 << 1,
  /// The opening op may move down past the node, and every path here has one.
  Opened = 1 << 2,
  /// The closing op may move up past the node, and every path on has one.
  Closed = 1 << 3,
  FromOpening = 1 << 4,
  InSpan = 1 << 5,
  Collected = 1 << 6,
  /// The object may have been destroyed by here.
  MaybeDead = 1 << 7,
};

/// A connected span, which changes as a whole or not at all.
struct Span {
  SmallVector<unsigned> openings, closings, inner, entries, exits;
};

class Mover {
public:
  explicit Mover(Facts &facts)
      : facts(facts), graph(facts.graph), lifetime(facts), marks(graph.size()) {
  }

  LogicalResult select(const Object &selected);

  /// Says whether a span was left only because the object may be dead in it.
  bool sink(bool mayDie, Rewriter &rewriter);
  void merge(bool mayCopy, Rewriter &rewriter);
  void findBlockedLoops(SmallVectorImpl<unsigned> &backEdges);

private:
  bool has(unsigned node, unsigned wanted) const {
    return marks[node] & wanted;
  }
  void markRetainToRelease(bool mayDie);
  void markReleaseToRetain();
  void keepIfAllPaths(Mark mark, Mark end);
  void spread(unsigned from, unsigned through, Mark mark, bool isForward);
  SmallVector<Span, 0> findSpans();
  Span collect(unsigned opening);
  bool fits(const Span &span, size_t growth, bool mayGuard) const;
  void apply(const Span &span, Rewriter &rewriter);

  Facts &facts;
  const FlowGraph &graph;
  Lifetime lifetime;
  std::vector<uint8_t> marks;
  const Object *object = nullptr;
};
} // namespace

LogicalResult Mover::select(const Object &selected) {
  for (unsigned node : lifetime.getRange())
    marks[node] = 0;
  object = &selected;
  return lifetime.analyse(selected);
}

/// A release that moves up may destroy other objects too, so it passes nothing
/// that could use one, and does not enter a loop that may never end.
void Mover::markRetainToRelease(bool mayDie) {
  for (unsigned node : lifetime.getRange()) {
    Change change = lifetime.getChange(node);
    if (change == Change::Retain)
      marks[node] = Opens;
    else if (isRelease(change))
      marks[node] = Closes;
    else if (lifetime.getSpare(node, mayDie) == 0)
      marks[node] = 0;
    else if (hasAny(facts.effects[node], Effect::Access) ||
             (hasAny(facts.effects[node], Effect::Release) &&
              !hasAny(lifetime.getEffects(node), Effect::Release)) ||
             lifetime.getUses(node) != Use::None || graph.isBackEdge(node))
      marks[node] = Opened;
    else
      marks[node] = Opened | Closed;
  }
}

/// An object that is sure to be retained again outlives its release, so nothing
/// but a test can tell that both are gone. Where it is not sure, its
/// destruction is delayed.
void Mover::markReleaseToRetain() {
  bool isPrecise = llvm::any_of(object->counts, [&](unsigned node) {
    return lifetime.getChange(node) == Change::PreciseRelease;
  });
  Effect barriers = Effect::Test | Effect::Leave;
  RuntimeAttr runtime = lifetime.getRuntime();
  if (runtime && runtime.getTestsCounts())
    barriers |= Effect::Release;
  // Nothing promises when such an object goes, so any release may open.
  bool isLax = !isPrecise && !(runtime && runtime.getArc());
  for (unsigned node : lifetime.getRange()) {
    Change change = lifetime.getChange(node);
    Effect effects = facts.effects[node];
    bool seesDelay = isPrecise ? effects != Effect::None
                               : hasAny(effects, Effect::Release) &&
                                     !isImpreciseRelease(effects);
    if (isRelease(change) && (isLax || lifetime.getHeldBefore(node) != 0))
      marks[node] = Opens;
    else if (change == Change::Retain)
      marks[node] = Closes;
    else if (change != Change::None || hasAny(effects, barriers))
      marks[node] = 0;
    else
      marks[node] =
          seesDelay || graph.isBackEdge(node) ? Closed : Opened | Closed;
  }
}

/// Takes `mark` off the nodes where some path meets another node before `end`.
void Mover::keepIfAllPaths(Mark mark, Mark end) {
  auto getNeighbours = [&](unsigned node, bool isTowardsEnd) {
    return isTowardsEnd == (end == Closes) ? graph.getSuccessors(node)
                                           : graph.getPredecessors(node);
  };
  SmallVector<unsigned> worklist;
  auto clear = [&](unsigned node) {
    if (std::exchange(marks[node], marks[node] & ~mark) & mark)
      worklist.push_back(node);
  };
  for (unsigned node : lifetime.getRange()) {
    ArrayRef<unsigned> neighbours = getNeighbours(node, true);
    if (neighbours.empty() || !llvm::all_of(neighbours, [&](unsigned other) {
          return has(other, mark | end);
        }))
      clear(node);
  }
  while (!worklist.empty())
    llvm::for_each(getNeighbours(worklist.pop_back_val(), false), clear);
}

/// Marks all that is reached from nodes with `from` over nodes with `through`.
void Mover::spread(unsigned from, unsigned through, Mark mark, bool isForward) {
  SmallVector<unsigned> worklist;
  for (unsigned node : lifetime.getRange())
    if (has(node, from))
      worklist.push_back(node);
  while (!worklist.empty()) {
    unsigned node = worklist.pop_back_val();
    for (unsigned other :
         isForward ? graph.getSuccessors(node) : graph.getPredecessors(node)) {
      if (!has(other, through) || has(other, mark))
        continue;
      marks[other] |= mark;
      worklist.push_back(other);
    }
  }
}

Span Mover::collect(unsigned opening) {
  Span span;
  SmallVector<unsigned> worklist;
  auto visit = [&](unsigned node, Mark end,
                   SmallVectorImpl<unsigned> &borders) {
    if (!has(node, InSpan | end))
      return borders.push_back(node);
    if (!(std::exchange(marks[node], marks[node] | Collected) & Collected))
      worklist.push_back(node);
  };
  visit(opening, Opens, span.entries);
  while (!worklist.empty()) {
    unsigned node = worklist.pop_back_val();
    (has(node, Opens)    ? span.openings
     : has(node, Closes) ? span.closings
                         : span.inner)
        .push_back(node);
    if (!has(node, Closes))
      for (unsigned successor : graph.getSuccessors(node))
        visit(successor, Closes, span.exits);
    if (!has(node, Opens))
      for (unsigned predecessor : graph.getPredecessors(node))
        visit(predecessor, Opens, span.entries);
  }
  return span;
}

SmallVector<Span, 0> Mover::findSpans() {
  keepIfAllPaths(Opened, Opens);
  keepIfAllPaths(Closed, Closes);
  spread(Opens, Opened | Closed, FromOpening, /*isForward=*/true);
  spread(Closes, FromOpening, InSpan, /*isForward=*/false);
  SmallVector<Span, 0> spans;
  for (unsigned node : object->counts)
    if (has(node, Opens) && !has(node, Collected) &&
        llvm::any_of(graph.getSuccessors(node),
                     [&](unsigned next) { return has(next, InSpan | Closes); }))
      spans.push_back(collect(node));
  return spans;
}

bool Mover::fits(const Span &span, size_t growth, bool mayGuard) const {
  auto isOfRoot = [&](unsigned node) {
    return graph[node].op->getOperand(0).getType() == object->root.getType();
  };
  auto canHoldCopy = [&](unsigned edge) {
    return canHold(graph[edge], object->root) &&
           (mayGuard || !needsGuard(graph[edge]));
  };
  return span.entries.size() + span.exits.size() <=
             growth * (span.openings.size() + span.closings.size()) &&
         (span.exits.empty() || facts.areInterchangeable(span.openings)) &&
         (span.entries.empty() || facts.areInterchangeable(span.closings)) &&
         llvm::all_of(span.openings, isOfRoot) &&
         llvm::all_of(span.closings, isOfRoot) &&
         llvm::all_of(span.entries, canHoldCopy) &&
         llvm::all_of(span.exits, canHoldCopy);
}

/// A copy stands for several ops, so it makes the strongest of their promises.
static unsigned pickOriginal(ArrayRef<unsigned> nodes, const Facts &facts) {
  auto getRank = [&](unsigned node) {
    auto release = facts.getOp<ReleaseOp>(node);
    return release && release.getPrecise();
  };
  return *llvm::max_element(
      nodes, [&](unsigned a, unsigned b) { return getRank(a) < getRank(b); });
}

void Mover::apply(const Span &span, Rewriter &rewriter) {
  // Of two releases that are delayed onto one edge, the later one went first.
  for (unsigned edge : span.exits)
    rewriter.copyToEdge(pickOriginal(span.openings, facts), edge, object->root,
                        /*isEarly=*/true);
  for (unsigned edge : span.entries)
    rewriter.copyToEdge(pickOriginal(span.closings, facts), edge, object->root);
  for (unsigned node :
       llvm::concat<const unsigned>(span.openings, span.closings))
    rewriter.removePaired(node);
}

bool Mover::sink(bool mayDie, Rewriter &rewriter) {
  markRetainToRelease(mayDie);
  SmallVector<Span, 0> spans = findSpans();
  if (spans.empty())
    return false;
  for (const Span &span : spans)
    for (unsigned node : span.inner)
      if (lifetime.getSpare(node, /*mayDie=*/false) == 0)
        marks[node] |= MaybeDead;
  spread(MaybeDead, InSpan, MaybeDead, /*isForward=*/true);

  bool mayRetry = false;
  bool hasChanged = false;
  for (Span &span : spans) {
    auto getBranch = [&](unsigned edge) {
      return graph.getPredecessors(edge).front();
    };
    llvm::erase_if(span.exits, [&](unsigned edge) {
      return !lifetime.isInRange(edge) &&
             lifetime.getSpareOnLeaving(getBranch(edge), edge) != 0;
    });
    if (llvm::any_of(span.exits, [&](unsigned edge) {
          return has(getBranch(edge), MaybeDead);
        })) {
      mayRetry = true;
      continue;
    }
    if (!fits(span, /*growth=*/1, /*mayGuard=*/false))
      continue;
    remarks.passed(graph[span.openings.front()].op, "PairMoved",
                   "moved this pair into the branches that need it");
    bool handsOnPrecision =
        lifetime.getChange(pickOriginal(span.closings, facts)) ==
            Change::PreciseRelease &&
        llvm::any_of(span.inner, [&](unsigned node) {
          return hasAny(lifetime.getEffects(node), Effect::Release);
        });
    apply(span, rewriter);
    if (handsOnPrecision)
      rewriter.makeReleasesPrecise(*object);
    hasChanged = true;
  }
  return mayRetry && !hasChanged;
}

void Mover::merge(bool mayCopy, Rewriter &rewriter) {
  markReleaseToRetain();
  for (const Span &span : findSpans()) {
    bool isLoop = llvm::any_of(
        span.inner, [&](unsigned node) { return graph.isBackEdge(node); });
    RuntimeAttr runtime = lifetime.getRuntime();
    bool mayGrow = isLoop && !(runtime && runtime.getKeepsSize());
    if (!fits(span,
              !mayCopy  ? 0
              : mayGrow ? kMaxGrowthForLoops
                        : 1,
              /*mayGuard=*/isLoop))
      continue;
    Operation *retain = graph[span.closings.front()].op;
    if (isLoop && mayCopy)
      remarks.passed(retain, "PairHoisted", "lifted this pair out of its loop");
    else
      remarks.passed(retain, "PairsMerged",
                     "merged this pair with the one before");
    apply(span, rewriter);
  }
}

void Mover::findBlockedLoops(SmallVectorImpl<unsigned> &backEdges) {
  markReleaseToRetain();
  SmallVector<std::pair<unsigned, unsigned>> tests;
  for (unsigned edge : lifetime.getRange()) {
    if (!graph.isBackEdge(edge))
      continue;
    unsigned node = graph.getSuccessors(edge).front();
    while (has(node, Opened) && graph[node].kind != Node::Kind::Edge &&
           graph.getSuccessors(node).size() == 1)
      node = graph.getSuccessors(node).front();
    if (has(node, Opened) && graph.getSuccessors(node).size() == 2)
      tests.emplace_back(edge, node);
  }
  keepIfAllPaths(Opened, Opens);
  keepIfAllPaths(Closed, Closes);
  for (auto [edge, test] : tests)
    if (!has(edge, Closed) &&
        has(graph.getPredecessors(edge).front(), Opened | Opens) &&
        llvm::any_of(graph.getSuccessors(test),
                     [&](unsigned next) { return has(next, Closed); }))
      backEdges.push_back(edge);
}

void foreign::movePairs(Facts &facts, Rewriter &rewriter) {
  Mover mover(facts);
  for (const Object *object : findPairable(facts)) {
    if (failed(mover.select(*object)))
      return;
    if (mover.sink(/*mayDie=*/true, rewriter))
      mover.sink(/*mayDie=*/false, rewriter);
  }
}

static void mergeAll(bool mayCopy, Facts &facts, Rewriter &rewriter) {
  Mover mover(facts);
  // An outer pair leaves a loop first, and so makes way for an inner one.
  SmallVector<const Object *> objects = findPairable(facts);
  for (const Object *object : llvm::reverse(objects)) {
    if (failed(mover.select(*object)))
      return;
    mover.merge(mayCopy, rewriter);
  }
}

void foreign::mergePairs(Facts &facts, Rewriter &rewriter) {
  mergeAll(/*mayCopy=*/false, facts, rewriter);
}

void foreign::hoistPairs(Facts &facts, Rewriter &rewriter) {
  mergeAll(/*mayCopy=*/true, facts, rewriter);
}

SmallVector<unsigned> foreign::findLoopsToRotate(Facts &facts) {
  SmallVector<unsigned> backEdges;
  if (llvm::none_of(llvm::seq(facts.graph.size()), [&](unsigned node) {
        return facts.graph.isBackEdge(node);
      }))
    return backEdges;
  Mover mover(facts);
  for (const Object *object : findPairable(facts))
    if (succeeded(mover.select(*object)))
      mover.findBlockedLoops(backEdges);
  return backEdges;
}
