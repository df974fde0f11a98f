//===- Plan.h - The code to generate for a nest -----------------*- C++ -*-===//
//
// A plan is a tree of steps over the statements of a model. A planner has
// decided that every step is legal and worthwhile; generating it needs no more
// analysis.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_PLAN_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_PLAN_H

#include "Analysis/Polyhedral/Operands.h"
#include "Analysis/Polyhedral/Processor.h"
#include "Analysis/Polyhedral/Reductions.h"
#include "Analysis/Polyhedral/Schedule.h"

#include <variant>

namespace mlir::pare::poly {

/// Inside the loop over `index`, the parameter `id` is its current value.
struct Dimension {
  isl::id id;
  Index index;
};

struct LoopStep {
  Dimension dimension;
  /// Iterations go to threads. Such loops directly inside each other share one
  /// team.
  bool isThreaded = false;
  /// An iteration of the vectorized loop does `vectors` times `lanes` of these.
  unsigned lanes = 1;
  unsigned vectors = 1;
  /// So many iterations run side by side through the inner loops.
  unsigned jam = 1;
  /// Each of them runs the inner loops that carry no value on its own.
  bool jamsOnlySums = false;
  /// It may run for sizes at which the loops inside it have no iteration.
  bool mayIdle = false;
  /// For a loop around launches, the dependences that it carries.
  isl::union_map carried = {};
};

/// Keeps elements in registers while its children run.
struct AccumulateStep {
  Accumulators accumulators;
  /// Other threads reduce into the same elements.
  bool isShared = false;
  /// Reads of elements that do not change, which are loaded once.
  SmallVector<const Access *> invariants = {};
};

/// Runs its children where the parameters and dimensions are in `condition`.
struct BranchStep {
  isl::set condition;
};

/// Runs the one statement of the plan.
struct RunStep {};

/// Makes a buffer that stands in for an operand of the statement.
struct PackStep {
  Value operand;
  SmallVector<int64_t> shape;
  /// In terms of dimensions, and of the counters around the operand.
  SmallVector<isl::pw_aff> subscripts;
};

/// Fills the elements of the buffer that stands in for `operand`.
struct CopyStep {
  Operand operand;
  /// Parameters for the subscripts of the first read, or none.
  SmallVector<isl::id> coordinates;
  /// The place in the buffer.
  SmallVector<isl::pw_aff> subscripts;
};

/// Runs its children on a device, at each point of the grid.
struct LaunchStep {
  /// Each index of the grid counts through one or more dimensions, the last of
  /// them fastest. Without any, the launch has one point.
  SmallVector<SmallVector<Dimension, 1>, 0> grid;
};

struct Plan {
  std::variant<LoopStep, RunStep, AccumulateStep, BranchStep, PackStep,
               CopyStep, LaunchStep>
      step;
  Statements statements;
  /// They run one after another.
  std::vector<Plan> children;
};

using Plans = std::vector<Plan>;

struct CPUPlans {
  Plans plans;
  /// The sizes for which the plans beat the simple loops.
  isl::set worthwhile;
  bool isInterchanged = false;
  bool isTiled = false;
  bool isFused = false;
  bool isPacked = false;
};

CPUPlans planForCPU(const LoopModel &model, const Processor &processor,
                    bool useThreads);

/// Loops around launches stay on the host. So does a statement in no parallel
/// loop, unless it is in one of those.
Plans planForDevice(const LoopModel &model);

/// Calls `visit` on each plan whose step is a `Step`, outer ones first.
template <typename Step, typename Visitor>
void forEachStep(ArrayRef<Plan> plans, const Visitor &visit) {
  for (const Plan &plan : plans) {
    if (const auto *step = std::get_if<Step>(&plan.step))
      visit(*step, plan);
    forEachStep<Step>(plan.children, visit);
  }
}

template <typename Step>
unsigned countSteps(ArrayRef<Plan> plans) {
  unsigned count = 0;
  forEachStep<Step>(plans, [&](const Step &, const Plan &) { ++count; });
  return count;
}

/// A plan of `step` around `children`.
template <typename Step>
Plans wrap(Step step, const Statements &statements, Plans children = {}) {
  Plans plans;
  plans.push_back({std::move(step), statements, std::move(children)});
  return plans;
}

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_PLAN_H
