//===- Facts.h - The pointers of a region -----------------------*- C++ -*-===//
//
// Pointers that are sure to be equal form an *object*, whether or not they are
// counted. Each object lists what the nodes of the flow graph do with it.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_FACTS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_FACTS_H

#include "../FlowGraph.h"
#include "Effects.h"

namespace mlir::pare::rc::foreign {

/// What a node does with a pointer.
enum class Use : uint8_t {
  None = 0,
  /// The object must be alive when the node begins.
  Needs = 1 << 0,
  /// It must stay alive throughout, even if callees retain their arguments.
  Outlasts = 1 << 1,
  /// Something else may reach it later.
  Captures = 1 << 2,
  /// It goes to memory.
  Stores = 1 << 3,
  Returns = 1 << 4,
  /// It goes where it cannot be followed, such as into an integer.
  Hides = 1 << 5,
  /// A reference is given up through it.
  Drops = 1 << 6,
  LLVM_MARK_AS_BITMASK_ENUM(Drops)
};

inline bool hasAny(Use uses, Use wanted) {
  return (uses & wanted) != Use::None;
}

/// How one pointer depends on another, from the closest to the loosest.
enum class Link : uint8_t {
  /// It may be the same object.
  Alias,
  /// It may point into the object, or to a stack slot that holds it.
  Interior,
  /// It came out of the object, and has no count of its own to keep it alive.
  Owned,
};

struct Object {
  struct Mention {
    unsigned node;
    Use use;
  };
  struct Dependent {
    unsigned object;
    Link link;
  };

  Value root;
  unsigned index = 0;
  SmallVector<Mention, 2> mentions;
  SmallVector<Dependent, 1> dependents;
  /// Pointers made from it that may be the same object, counted or not.
  SmallVector<unsigned, 1> lookalikes;
  /// The nodes that give it a value: one op, or the edges into a block.
  SmallVector<unsigned, 1> definitions;
  /// The nodes that retain, release or autorelease it, in order.
  SmallVector<unsigned, 2> counts;

  /// Counting it does nothing.
  bool isInert = false;
  /// It comes with a reference.
  bool isOwned = false;
  /// A call returned it, directly or through a stack slot.
  bool isResult = false;
  /// Every caller keeps it alive.
  bool isLent = false;
  /// No other pointer to it exists when it is defined.
  bool isFresh = false;
  /// By Objective-C's conventions it is never destroyed.
  bool isStatic = false;
  /// It may come from memory, and so be what some store has put there.
  bool isLoaded = false;
};

class Facts {
public:
  Facts(Region &region, EffectAnalysis &analysis);

  const Object &operator[](Value pointer) const {
    return objects[numbers.at(pointer)];
  }

  /// Whether `node` is a foreign op of type `Op` whose operand is `object`.
  template <typename Op>
  Op getOpOn(unsigned node, const Object &object) const {
    Op op = getOp<Op>(node);
    return op && &(*this)[op.getObject()] == &object ? op : nullptr;
  }

  /// The op of `node`, if it is a foreign one of type `Op`.
  template <typename Op>
  Op getOp(unsigned node) const {
    auto op = dyn_cast_if_present<Op>(graph[node].op);
    return op && isForeign(op) ? op : nullptr;
  }

  bool retains(unsigned node) const { return isRetain(graph[node].op); }
  bool releases(unsigned node) const { return isRelease(graph[node].op); }

  /// The object that the op of `node` counts.
  const Object &getCounted(unsigned node) const {
    return (*this)[graph[node].op->getOperand(0)];
  }
  bool retains(unsigned node, const Object &object) const {
    return retains(node) && &getCounted(node) == &object;
  }
  bool releases(unsigned node, const Object &object) const {
    return releases(node) && &getCounted(node) == &object;
  }

  /// Whether the ops of `nodes` call one function, so that a copy of any of
  /// them can stand for all.
  bool areInterchangeable(ArrayRef<unsigned> nodes) const;

  /// The next node with effects, or the exit. There is none past a branch, a
  /// join or a short distance.
  std::optional<unsigned> findNext(unsigned node) const;
  /// The last node with effects, or the entry. There is none past a join or a
  /// short distance.
  std::optional<unsigned> findPrevious(unsigned node) const;

  /// Counts steps of analysis, and fails once there have been too many.
  LogicalResult spend(size_t steps) {
    spent += steps;
    return success(spent <= getBudget(graph));
  }
  bool isOverBudget() const { return spent > getBudget(graph); }
  void renewBudget() { spent = 0; }

  EffectAnalysis &analysis;
  FlowGraph graph;
  std::vector<Object> objects;
  /// For each node. A step that plans to move an op keeps these up to date.
  std::vector<Effect> effects;
  /// Nodes that need a pointer which may come from memory.
  llvm::BitVector needsLoaded;
  /// Nodes from which a path leads to an exit; to any end; to an op that may
  /// release or test; and to one that may test.
  llvm::BitVector reachesExit, reachesEnd, reachesHazard, reachesTest;

private:
  class Collector;

  DenseMap<Value, unsigned> numbers;
  size_t spent = 0;
};

} // namespace mlir::pare::rc::foreign

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_FOREIGN_FACTS_H
