//===- Lifetime.h - How many references an object can spare -----*- C++ -*-===//
//
// Nobody is known to keep a foreign object alive, and calls do not say which
// references they take or give. So its count is bounded from two sides:
//
//   held   what the function has retained and not released, on every path here
//   owed   what it will release beyond what it retains, on every path from here
//
// The first is too high after a call that consumed a reference, and the second
// before a call that adds one. The smaller is *sure*. At an op that may release
// anything, the count may be lower by all but one of the sure references, or by
// all of them if only releases that are not precise come before the next use.
//
// A pointer that is made from the object may be the object. If it is only
// released, or only retained, that is held against the bounds as well.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_LIFETIME_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_LIFETIME_H

#include "../Deficits.h"
#include "Facts.h"

namespace mlir::pare::rc::foreign {

/// What a node does to the count of one object.
enum class Change : uint8_t {
  None,
  Retain,
  /// A retain that is part of a handshake with a callee, and has to stay.
  FixedRetain,
  Release,
  PreciseRelease,
  /// Gives a reference to the pool, or maybe to the caller.
  Autorelease,
  Handover,
};

inline bool isRelease(Change change) {
  return change == Change::Release || change == Change::PreciseRelease;
}

/// The objects that are both retained and released, in the order of their first
/// releases, so that inner pairs come before outer ones.
SmallVector<const Object *> findPairable(const Facts &facts);

/// Analyses one object at a time, in time linear in its range.
class Lifetime {
public:
  explicit Lifetime(Facts &facts)
      : facts(facts), graph(facts.graph), points(graph.size()),
        queue(graph.size()), links(facts.objects.size()) {}

  /// Finds all uses of `object`, through any pointer. Fails past the budget.
  LogicalResult findUses(const Object &object);

  /// Also finds the range and the bounds. The range ends at the last count
  /// update, or with `includesUses` at the last use.
  LogicalResult analyse(const Object &object, bool includesUses = false);

  /// What all nodes together do with the object.
  Use getUses() const { return allUses; }
  Use getUses(unsigned node) const { return points[node].uses; }

  /// In reverse post-order.
  ArrayRef<unsigned> getRange() const { return range; }
  bool isInRange(unsigned node) const { return points[node].isInRange; }
  Change getChange(unsigned node) const { return points[node].change; }
  Count getHeldBefore(unsigned node) const { return points[node].before.held; }
  Count getOwedAfter(unsigned node) const { return points[node].after.owed; }

  /// The effects of `node`, as far as they can reach the object.
  Effect getEffects(unsigned node) const;

  /// Whether the object must be alive at `node`.
  bool isNeeded(unsigned node) const;

  /// By how much the count may be lower at the end of `node`. With `mayDie`,
  /// that may destroy the object sooner than a release that is not precise.
  Count getSpare(unsigned node, bool mayDie) const;

  /// By how much it may stay lower if control leaves the range from `node` to
  /// `successor`. Only a path that never returns allows that.
  Count getSpareOnLeaving(unsigned node, unsigned successor) const;

  /// Whether a reference other than its caller's outlasts `node`.
  bool isHeldThrough(unsigned node) const;

  /// The runtime of the ops that count, or null.
  RuntimeAttr getRuntime() const { return runtime; }

private:
  struct Forward {
    bool operator==(const Forward &) const = default;

    Count held = kMaxCount;
    /// What is held even if lookalikes are the object.
    Count kept = kMaxCount;
    /// An open pool has a reference.
    bool isPooled = true;
    /// Only the function's own pointers lead to it.
    bool isPrivate = true;
    /// No reference has left under another name, so `held` is sure by itself.
    bool isExact = true;
  };
  struct Backward {
    Count owed = kMaxCount;
    /// The releases that come before any use, none of them precise.
    Count dying = kMaxCount;
    /// What is owed even if lookalikes are the object.
    Count due = kMaxCount;
  };
  struct Point {
    Use uses = Use::None;
    Change change = Change::None;
    /// It may take a reference away under another name, or add one.
    bool mayLose = false, mayGain = false;
    bool isInRange = false;
    bool isDefinition = false;
    Forward before;
    Backward after;
  };

  Point &touch(unsigned node);
  void findChanges(const Object &object);
  void findLookalikes(const Object &object);
  void findRange(const Object &object, bool includesUses);
  void boundForward(const Object &object, bool isOwned);
  bool releasesUnheld(const Object &object) const;
  void boundBackward();
  Forward getAfter(unsigned node) const;
  Count getSure(unsigned node) const;
  bool isAboutToGo(unsigned node) const;
  Backward getBefore(unsigned node) const;
  Backward join(unsigned node) const;

  Facts &facts;
  const FlowGraph &graph;
  std::vector<Point> points;
  /// The nodes outside the range whose points are not as new.
  std::vector<unsigned> touched;
  std::vector<unsigned> range;
  NodeQueue queue;
  /// For each object, how it depends on the one at hand, while uses are sought.
  std::vector<uint8_t> links;

  Use allUses = Use::None;
  RuntimeAttr runtime;
  bool isArc = false;
  bool callsBorrow = false;
  bool testsCounts = false;
  /// Someone else holds a reference throughout.
  bool isKeptAlive = false;
  /// Any access may be one to the object or to what it owns.
  bool isUsedAnywhere = false;
  /// A pointer from memory may be the object.
  bool isUsedThroughMemory = false;
};

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_LIFETIME_H
