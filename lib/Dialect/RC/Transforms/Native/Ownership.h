//===- Ownership.h - How many references an object can spare ----*- C++ -*-===//
//
// For each object at each node where it is live, a lower bound on the
// references that the function holds through it, and from that a limit on how
// much lower its count may be there without changing what the program does.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OWNERSHIP_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OWNERSHIP_H

#include "../Deficits.h"
#include "Objects.h"

namespace mlir::pare::rc {

/// One object at one node that it is live into.
struct Slot {
  unsigned object = 0;
  unsigned node = 0;
  /// What the node may do to the deficit.
  Step step = Step::Keep;
  /// The function holds at least so many references to it ahead of the node.
  Count held = kMaxCount;
  /// Its count may be lower by so much when the node has consumed its operands.
  Count spare = kMaxCount;
  Hazard hazard = Hazard::None;
  /// It is used during or after the node, by more than a plain release.
  bool isNeeded : 1 = false;
  /// The node gives it a new value, which ends the range of the old one.
  bool isRedefined : 1 = false;
  /// A later release of it may take place here instead.
  bool mayReleaseEarly : 1 = false;
};

class Ownership {
public:
  /// Analyses the families that have a retain. Gives up past the budget.
  static std::optional<Ownership> compute(const FlowGraph &graph,
                                          const Objects &objects);

  /// The nodes from which a use or release of `object` can be reached, in
  /// order.
  ArrayRef<Slot> getRange(const Object &object) const {
    return ranges[object.index];
  }

private:
  class Counter;

  explicit Ownership(const Objects &objects)
      : ranges(objects.getAll().size()) {}

  std::vector<std::vector<Slot>> ranges;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_OWNERSHIP_H
