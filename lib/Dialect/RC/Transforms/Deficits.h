//===- Deficits.h - Which retains and releases balance ----------*- C++ -*-===//
//
// Removing retains and releases leaves an object's count lower, at each point,
// by a *deficit*. Conversely, any assignment of deficits to points describes a
// removal that is balanced on every path, provided that the deficit
//
//   - is zero where the object's range begins and ends,
//   - is the same at both ends of each edge, and
//   - changes only by rising by one at a retain or falling by one at a release.
//
// The ops at which it changes are the ones to remove, so many retains can match
// many releases and no path is counted. The removal is safe if no deficit is
// above what the object can spare there.
//
// A top-down pass finds how many retains are pending at each point, which
// bounds the deficit. The bounds then spread bottom-up, and down again, until
// all the rules hold. Deficits only fall, so this ends with the largest ones.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_DEFICITS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_DEFICITS_H

#include "FlowGraph.h"

namespace mlir::pare::rc {

/// A number of references. Larger ones are rounded down to the largest.
using Count = uint8_t;
inline constexpr Count kMaxCount = std::numeric_limits<Count>::max();

inline Count addOne(Count count) { return count + (count < kMaxCount); }
inline Count takeOne(Count count) { return count - (count > 0); }

/// Lowers `value` to `bound`, and says whether that changed it.
inline bool lower(Count &value, Count bound) {
  return bound < std::exchange(value, std::min(value, bound));
}

/// Why a node limits the references that an object can spare.
enum class Hazard : uint8_t { None, Destruction, UniquenessTest };

/// What a node may do to the deficit.
enum class Step : uint8_t { Keep, Rise, Fall };

/// Solves for one object at a time, in time linear in its range.
class Deficits {
public:
  explicit Deficits(const FlowGraph &graph)
      : graph(graph), points(graph.size()), queue(graph.size()) {}

  void clear();

  /// Adds a node to the range, with limits on the deficit on either side. Edges
  /// that enter or leave the range constrain nothing by themselves.
  void add(unsigned node, Step step, Count before, Count after) {
    points[node] = {true, step, before, after};
    range.push_back(node);
  }

  void solve();

  Count getDeficitAfter(unsigned node) const { return points[node].after; }
  /// Whether the op of `node` is one to remove.
  bool changesAt(unsigned node) const {
    return points[node].before != points[node].after;
  }

private:
  struct Point {
    bool isInRange = false;
    Step step = Step::Keep;
    Count before = 0;
    Count after = 0;
  };

  void boundTopDown();
  void balance();

  const FlowGraph &graph;
  std::vector<Point> points;
  std::vector<unsigned> range;
  NodeQueue queue;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_DEFICITS_H
