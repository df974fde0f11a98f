//===- DevicePlanner.cpp - Launches and the loops around them -------------===//
//
// Statements get a kernel of their own as soon as no cycle of dependences joins
// them, with every loop that carries no dependence in its grid. A cycle without
// such a loop needs one on the host: its outermost, or else one from isl's
// scheduler, which finds pivots and wavefronts. Kernels are fused afterward.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/Axes.h"
#include "Analysis/Polyhedral/Costs.h"
#include "Analysis/Polyhedral/Kernels.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

// What plans are compared by. Time counts in the instances that one thread runs
// meanwhile, since all plans have the same work for the device as a whole.
static constexpr double kLaunchTime = 250;
static constexpr double kUnknownExtent = 1000;
/// So many points keep a device busy.
static constexpr double kEnoughPoints = 50'000;

static double guessExtent(const Statements &statements, const Index &index) {
  int64_t extent = getExtent(getInstances(statements), index);
  return extent == Axis::kUnbounded ? kUnknownExtent
                                    : static_cast<double>(extent);
}

static double guessTime(const Plans &plans) {
  double total = 0;
  for (const Plan &plan : plans) {
    double time = guessTime(plan.children);
    if (std::holds_alternative<RunStep>(plan.step))
      time = hasLongLoop(*plan.statements.front()) ? kUnknownExtent : 1;
    else if (std::holds_alternative<LaunchStep>(plan.step))
      time += kLaunchTime;
    else if (const auto *loop = std::get_if<LoopStep>(&plan.step))
      time *= guessExtent(plan.statements, loop->dimension.index);
    total += time;
  }
  return total;
}

static bool isParallel(const Stage &stage) {
  return !stage.grid.empty() || !stage.hostLoop.empty();
}

namespace {
class DevicePlanner {
public:
  explicit DevicePlanner(IslContext &context) : context(context) {}

  Stages planSequence(const Slice &slice);
  Plans planStages(const Slice &slice, const Stages &stages);

private:
  // Each of these takes statements that depend on each other in a cycle.
  Stages planReductions(const Slice &slice);
  Stage planCycle(const Slice &slice);
  Stage planGrid(const Slice &slice, const Indices &loops);
  Stage planHostLoop(const Slice &slice, const Index &index);
  Stage planBySchedule(const Slice &slice);

  void keepBetter(const Slice &slice, Stage &best, Stage other);
  double guessTime(const Slice &slice, const Stage &stage) {
    return ::guessTime(planStage(context, slice, stage, /*mayUseHost=*/false));
  }

  IslContext &context;
};
} // namespace

/// The updates that all instances of a statement make to one element, if the
/// rest of `slice` only makes the same kind to it.
static Accumulators findNewReductions(const Slice &slice) {
  auto findOwner = [](ArrayRef<Accumulator> among, const Access &access) {
    const auto *found = llvm::find_if(among, [&](const Accumulator &it) {
      return llvm::is_contained(it.accesses, &access);
    });
    return found == among.end() ? nullptr : found;
  };
  Accumulators found;
  for (const Statement *statement : slice.statements)
    for (const Access &write : statement->accesses)
      if (write.isWrite && !findOwner(slice.reductions, write) &&
          getElements(slice.instances, write).is_singleton().is_true())
        if (std::optional<Accumulator> reduction = findReduction(
                *statement, write, getPairsWithin(*statement, slice.fixed)))
          found.push_back(*reduction);

  DenseSet<const Buffer *> observed;
  for (const Accumulator &reduction : found) {
    isl::set element = getElements(slice.instances, *reduction.store);
    for (const Statement *statement : slice.statements) {
      for (const Access &access : statement->accesses) {
        const Accumulator *owner = findOwner(found, access);
        if (access.buffer == reduction.store->buffer &&
            (!owner || owner->combiner != reduction.combiner) &&
            !getElements(slice.instances, access)
                 .is_disjoint(element)
                 .is_true())
          observed.insert(access.buffer);
      }
    }
  }
  llvm::erase_if(found, [&](const Accumulator &reduction) {
    return observed.contains(reduction.store->buffer);
  });
  return found;
}

/// Plans nothing unless there are reductions, and a grid without them.
Stages DevicePlanner::planReductions(const Slice &slice) {
  Accumulators found = findNewReductions(slice);
  if (found.empty())
    return {};
  Slice relaxed = slice;
  llvm::append_range(relaxed.reductions, found);
  SmallVector<const Access *> updates;
  for (const Accumulator &reduction : relaxed.reductions)
    llvm::append_range(updates, reduction.accesses);
  relaxed.dependences = Dependences(context, slice.statements, updates);
  for (const Index &index : slice.fixed)
    relaxed.dependences = relaxed.dependences.within(index);
  Stages stages = planSequence(relaxed);
  return llvm::any_of(stages, isParallel) ? stages : Stages();
}

void DevicePlanner::keepBetter(const Slice &slice, Stage &best, Stage other) {
  if (isParallel(other) &&
      (!isParallel(best) || guessTime(slice, other) < guessTime(slice, best)))
    best = std::move(other);
}

Stage DevicePlanner::planGrid(const Slice &slice, const Indices &loops) {
  Indices parallel;
  Slice point = slice;
  for (const Index &index : loops) {
    if (!slice.dependences.isParallel(index) || point.determines(index))
      continue;
    parallel.push_back(index);
    point = point.within({context.createId("d"), index});
  }
  return makeKernel(context, slice, parallel);
}

/// Without a grid inside the loop, all of `slice` is one point.
Stage DevicePlanner::planHostLoop(const Slice &slice, const Index &index) {
  LoopStep loop{{context.createId("d"), index}};
  Slice inner = slice.within(loop.dimension);
  Stages stages = planSequence(inner);
  Stage stage{slice.statements, {}, slice.reductions};
  if (llvm::none_of(stages, isParallel))
    return stage;
  loop.carried =
      slice.dependences.getPairs().subtract(inner.dependences.getPairs());
  stage.hostLoop =
      wrap(std::move(loop), slice.statements, planStages(inner, stages));
  return stage;
}

Stage DevicePlanner::planBySchedule(const Slice &slice) {
  std::vector<Band> bands =
      computeSchedule(context, slice.statements, slice.dependences,
                      ScheduleGoal::OuterParallelism);
  // The scheduler does not know which loops are settled already.
  for (ArrayRef<Band> level = bands; level.size() == 1;
       level = level.front().children) {
    Indices open =
        llvm::filter_to_vector(level.front().indices, [&](const Index &index) {
          return !slice.determines(index);
        });
    if (open.empty())
      continue;
    Stage kernel = planGrid(slice, open);
    if (isParallel(kernel) || !slice.dependences.isForward(open.front()))
      return kernel;
    return planHostLoop(slice, open.front());
  }
  return {slice.statements, {}, slice.reductions};
}

/// Whether `stage` is one loop on the host, with a grid around each of the
/// deepest statements.
static bool needsOneHostLoop(const Stage &stage) {
  if (stage.hostLoop.empty())
    return false;
  auto getDepth = [](const Statement *statement) {
    return statement->scope->counters.size();
  };
  size_t depth =
      *llvm::max_element(llvm::map_to_vector(stage.statements, getDepth));
  bool isGood = true;
  for (const Plan &child : stage.hostLoop.front().children)
    forEachStep<LaunchStep>(
        child, [&](const LaunchStep &step, const Plan &launch) {
          if (step.grid.empty() || std::holds_alternative<LoopStep>(child.step))
            isGood &= !llvm::is_contained(
                llvm::map_range(launch.statements, getDepth), depth);
        });
  return isGood;
}

Stage DevicePlanner::planCycle(const Slice &slice) {
  Indices loops = slice.getCommonLoops();
  llvm::erase_if(loops, [&](const Index &it) { return slice.determines(it); });
  Stage best = planGrid(slice, loops);

  if (isParallel(best)) {
    // A few long threads may be slower than a launch for each of their steps.
    double points = 1;
    for (const Index &index : best.grid)
      points *= guessExtent(slice.statements, index);
    if (points >= kEnoughPoints || best.grid.size() == loops.size())
      return best;
    double time = guessTime(slice, best);
    for (const Index &index : loops)
      if (time > 2 * kLaunchTime * guessExtent(slice.statements, index) &&
          !slice.dependences.isParallel(index) &&
          slice.dependences.isForward(index))
        keepBetter(slice, best, planHostLoop(slice, index));
    return best;
  }

  if (llvm::all_of(slice.statements, [&](const Statement *statement) {
        return slice.getOpenLoops(context, statement).size() < 2;
      }))
    return best;
  if (!loops.empty() && slice.dependences.isForward(loops.front()))
    best = planHostLoop(slice, loops.front());
  // The scheduler is slow, but not for one statement.
  if (slice.statements.size() == 1 || !needsOneHostLoop(best))
    keepBetter(slice, best, planBySchedule(slice));
  return best;
}

Stages DevicePlanner::planSequence(const Slice &slice) {
  Stages stages;
  for (const Statements &cycle :
       slice.dependences.distribute(slice.statements)) {
    if (context.failed())
      break;
    Slice part = slice.among(cycle);
    Stages planned = planReductions(part);
    if (planned.empty())
      planned.push_back(planCycle(part));
    llvm::append_range(stages, planned);
  }
  fuseKernels(context, slice, stages);
  return stages;
}

Plans DevicePlanner::planStages(const Slice &slice, const Stages &stages) {
  Plans plans;
  // Inside a loop, code on the host would take data over the bus each time.
  for (const Stage &stage : stages)
    llvm::append_range(plans, planStage(context, slice, stage,
                                        /*mayUseHost=*/slice.fixed.empty()));
  return plans;
}

Plans poly::planForDevice(const LoopModel &model) {
  Statements statements = getAllStatements(model);
  Slice nest{statements, getInstances(statements), Dependences(model)};
  DevicePlanner planner(model.getContext());
  return planner.planStages(nest, planner.planSequence(nest));
}
