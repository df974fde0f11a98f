//===- Selection.h - Which checks leave a loop, and how ---------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_SELECTION_H
#define PARE_LIB_TRANSFORMS_LOOPS_SELECTION_H

#include "Analysis/Polyhedral/Assumptions.h"
#include "pare/Support/Checks.h"

namespace mlir::pare {

/// The condition of a check or an exit, or a part of it that must hold by
/// itself for the loop to go on.
struct Demand {
  Operation *check;
  /// Where the condition is used. That is no `OpOperand`, since those move when
  /// a branch is given more values to pass.
  Operation *user;
  unsigned position;
  bool passesIf;
  poly::Condition succeeds;
};

class Selection {
public:
  enum class Means : uint8_t {
    /// Only what is affine.
    Plain,
    /// Also products, and bounds on values that move unevenly.
    Guess,
    /// What is affine, in a part of the iterations of an open loop.
    Split,
  };

  /// The selection that takes the most of `checks` out of `loop`, by the
  /// simplest means. `budget` applies to each of those.
  static std::unique_ptr<Selection>
  choose(const poly::Loop &loop, ArrayRef<Operation *> checks, uint64_t budget);

  Selection(const poly::Loop &loop, ArrayRef<Operation *> checks,
            uint64_t budget, Means means);

  bool isOverBudget() const { return context.failed(); }
  poly::AffineNest &getNest() { return nest; }

  ArrayRef<Demand> getDemands() const { return demands; }
  /// What keeps a loop that is split from leaving by its own tests.
  ArrayRef<Demand> getExits() const { return exits; }
  /// Whether a guard would fail for the sake of some of the iterations.
  bool needsPeeling() const { return isPeeled; }
  /// Under these, all of `wanted` are met: in one iteration if the loop is to
  /// be peeled, and else in all.
  poly::Assumptions getAssumptions(ArrayRef<Demand> wanted);

  SmallVector<Operation *> hoisted;
  SmallVector<std::pair<Operation *, StringRef>> kept;

private:
  using Reason = std::optional<StringRef>;

  void consider(Operation *check);
  void considerExit(Operation *branch);
  /// Gives `part`, or else the conjuncts in it, to `accept`.
  Reason offer(Operation *check, Check part,
               function_ref<Reason(const Demand &)> accept, unsigned depth = 0);
  Reason add(const Demand &demand, bool isInnermost);
  bool isHelpedByPeeling(const Demand &demand);
  void assume(const Demand &demand, poly::Assumptions &assumptions);
  const poly::Counter *getCounter();

  poly::IslContext context;
  poly::AffineNest nest;
  Means means;
  SmallVector<Demand, 0> demands;
  SmallVector<Demand, 0> exits;
  bool isPeeled = false;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_SELECTION_H
