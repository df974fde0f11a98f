//===- Explanation.cpp - A plan for a device, in words --------------------===//

#include "Explanation.h"

#include "Footprints.h"

#include "Analysis/Polyhedral/Axes.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static std::string getLine(Operation *op) {
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return place ? std::to_string(place.getLine()) : "?";
}

static const Statement &getDeepest(const Statements &statements) {
  return **llvm::max_element(
      statements, [](const Statement *lhs, const Statement *rhs) {
        return lhs->scope->counters.size() + lhs->hasLoop <
               rhs->scope->counters.size() + rhs->hasLoop;
      });
}

/// The loops of the input that `index` is made of.
static SmallVector<Operation *> getLoops(const Statement &statement,
                                         const Index &index) {
  isl::pw_aff function = getFunction(statement, index);
  SmallVector<Operation *> loops;
  for (auto [depth, counter] : llvm::enumerate(statement.scope->counters))
    if (isl_pw_aff_involves_dims(function.get(), isl_dim_in, depth, 1) ==
        isl_bool_true)
      loops.push_back(counter.getLoop());
  return loops;
}

static std::string listLines(ArrayRef<Operation *> ops, StringRef separator) {
  // Several statements may have copies of one loop.
  auto lines = llvm::map_to_vector(ops, getLine);
  lines.erase(llvm::unique(lines), lines.end());
  return llvm::join(lines, separator);
}

std::string pare::describeDependence(const Statements &statements,
                                     const isl::union_map &pairs) {
  auto describe = [](const Access *access) {
    return (access->isWrite ? "the store at line " : "the load at line ") +
           getLine(access->op);
  };
  for (bool isFlow : {true, false})
    for (const auto &[buffer, accesses] : getAccesses(statements))
      for (const Access *first : accesses)
        for (const Access *second : accesses)
          if ((isFlow ? first->isWrite && !second->isWrite : second->isWrite) &&
              pairs
                  .is_disjoint(
                      first->relation.apply_range(second->relation.reverse()))
                  .is_false())
            return buffer->isScratch
                       ? "each iteration needs a value from the one before"
                       : describe(second) + " must wait for " + describe(first);
  return "each runs once, or carries values";
}

static std::string describeGrid(const LaunchStep &step,
                                const Statement &statement) {
  if (step.grid.empty())
    return "one point";
  SmallVector<std::string> indices;
  for (ArrayRef<Dimension> dimensions : step.grid) {
    SmallVector<std::string> factors;
    for (const Dimension &dimension : dimensions)
      factors.push_back(listLines(getLoops(statement, dimension.index), " + "));
    indices.push_back(llvm::join(factors, " x "));
  }
  return "the loops at lines (" + llvm::join(indices, ", ") + ") for a grid";
}

static void explainLaunch(const LaunchStep &step, const Plan &plan,
                          unsigned number, const Remarks &remarks) {
  const Statement &statement = getDeepest(plan.statements);
  std::string text = "kernel " + std::to_string(number) + " has " +
                     describeGrid(step, statement);
  SetVector<Operation *> inner;
  forEachStep<LoopStep>(plan, [&](const LoopStep &loop, const Plan &body) {
    inner.insert_range(
        getLoops(getDeepest(body.statements), loop.dimension.index));
  });
  for (const Statement *each : plan.statements)
    inner.insert_range(llvm::make_filter_range(each->ops, isLoop));
  if (!inner.empty())
    text += "; each point runs those at (" +
            listLines(inner.getArrayRef(), ", ") + ")";
  if (plan.statements.size() > 1)
    text +=
        "; it joins " + std::to_string(plan.statements.size()) + " statements";
  bool reduces = false;
  forEachStep<AccumulateStep>(
      plan,
      [&](const AccumulateStep &it, const Plan &) { reduces |= it.isShared; });
  if (reduces)
    text += "; its points combine their results in any order";
  remarks.passed(statement.ops.back(), "Kernel", text);
}

static void explainHostLoop(const LoopStep &step, const Plan &plan,
                            const Remarks &remarks) {
  const Statement &statement = getDeepest(plan.statements);
  SmallVector<Operation *> loops = getLoops(statement, step.dimension.index);
  std::string subject =
      loops.size() > 1
          ? "a wavefront of the loops at lines (" + listLines(loops, ", ") + ")"
          : "the loop";
  remarks.missed(loops.empty() ? statement.ops.back() : loops.front(),
                 "HostLoop",
                 subject + " stays on the host: " +
                     describeDependence(plan.statements, step.carried));
}

void pare::explain(const Plans &plans, const Remarks &remarks) {
  for (const Plan &plan : plans) {
    const Statement &statement = getDeepest(plan.statements);
    if (countSteps<LaunchStep>(plan) == 0 &&
        (countSteps<LoopStep>(plan) > 0 || statement.hasLoop))
      remarks.missed(
          statement.ops.back(), "HostStatement",
          "the statement stays on the host: it is in no parallel loop");
  }
  forEachStep<LoopStep>(plans, [&](const LoopStep &step, const Plan &plan) {
    if (!step.carried.is_null())
      explainHostLoop(step, plan, remarks);
  });
  unsigned number = 0;
  forEachStep<LaunchStep>(plans, [&](const LaunchStep &step, const Plan &plan) {
    explainLaunch(step, plan, ++number, remarks);
  });
}
