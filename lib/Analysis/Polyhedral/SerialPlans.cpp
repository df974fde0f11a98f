//===- SerialPlans.cpp - What one thread runs -----------------------------===//
//
//   c[i] = 0                       t = 0
//   for k { c[i] += f(k) }    =>   for k { t += f(k) }
//   c[i] = g(c[i])                 c[i] = g(t)
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/SerialPlans.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static bool belongsTo(const Access *access, const Statement *statement) {
  return llvm::is_contained(llvm::make_pointer_range(statement->accesses),
                            access);
}

Slice Slice::among(const Statements &subset) const {
  if (subset == statements)
    return *this;
  Slice part{subset, instances.intersect(getInstances(subset).universe()),
             dependences.among(subset), fixed};
  for (const Accumulator &reduction : reductions)
    for (const Statement *statement : subset)
      if (belongsTo(reduction.store, statement))
        part.reductions.push_back(reduction);
  return part;
}

Slice Slice::within(const Dimension &dimension) const {
  Slice inner{statements,
              instances.intersect(dimension.index.bind(dimension.id)),
              dependences.within(dimension.index), fixed, reductions};
  inner.fixed.push_back(dimension.index);
  return inner;
}

bool Slice::determines(const Index &index) const {
  return !toIntegers(instances.apply(toMap(index))).is_singleton().is_false();
}

Index poly::getSourceIndex(const Statements &statements, unsigned depth) {
  Index index;
  for (const Statement *statement : statements) {
    Index own = getSourceLoops(*statement).getLoopsAround(statement)[depth];
    index = statement == statements.front() ? own : index.union_add(own);
  }
  return index;
}

static bool shareLoop(const Statement *lhs, const Statement *rhs,
                      unsigned depth) {
  ArrayRef<Counter> left = lhs->scope->counters, right = rhs->scope->counters;
  return depth < left.size() && depth < right.size() &&
         left[depth].inductionVariable == right[depth].inductionVariable;
}

Indices Slice::getCommonLoops() const {
  Indices loops;
  while (shareLoop(statements.front(), statements.back(), loops.size()))
    loops.push_back(getSourceIndex(statements, loops.size()));
  return loops;
}

SmallVector<unsigned> Slice::getOpenLoops(IslContext &context,
                                          const Statement *statement) const {
  Slice rest{{statement},
             instances.extract_set(statement->domain.space()),
             dependences.none()};
  SmallVector<unsigned> depths;
  for (auto [depth, index] : llvm::enumerate(rest.getCommonLoops())) {
    if (rest.determines(index))
      continue;
    depths.push_back(depth);
    rest = rest.within({context.createId("d"), index});
  }
  return depths;
}

namespace {
class SerialPlanner {
public:
  explicit SerialPlanner(IslContext &context) : context(context) {}

  /// The loops of the input above `depth` are settled.
  Plans plan(const Slice &slice, unsigned depth);

private:
  Plans planSequence(const Slice &slice, unsigned depth);
  Plans planLoop(const Slice &slice, unsigned depth);
  std::optional<Accumulator> findRegister(const Slice &slice,
                                          const Statement &owner,
                                          const Access &seed) const;
  AccumulateStep findRegisters(const Slice &slice, bool hasLoop);

  IslContext &context;
  /// The accesses that an enclosing step has taken.
  DenseSet<const Access *> taken;
};
} // namespace

/// The accesses to the element of `seed`, if that is one element which `seed`
/// touches whenever anything runs, and nothing else may touch.
std::optional<Accumulator>
SerialPlanner::findRegister(const Slice &slice, const Statement &owner,
                            const Access &seed) const {
  if (taken.contains(&seed) || seed.scope != owner.scope || !seed.isAffine() ||
      seed.isInOpaqueOp)
    return std::nullopt;
  isl::set element = getElements(slice.instances, seed);
  if (!element.is_singleton().is_true() ||
      !slice.instances.params().is_subset(element.params()).is_true())
    return std::nullopt;

  Accumulator found{&seed, {}, std::nullopt};
  Statements users;
  for (const Statement *statement : slice.statements) {
    for (const Access &other : statement->accesses) {
      if (other.buffer != seed.buffer || !(seed.isWrite || other.isWrite))
        continue;
      isl::set touched = getElements(slice.instances, other);
      if (touched.is_disjoint(element).is_true())
        continue;
      if (!seed.isWrite || !other.isAffine() || other.isInOpaqueOp ||
          taken.contains(&other) || !touched.is_subset(element).is_true())
        return std::nullopt;
      found.accesses.push_back(&other);
      users.push_back(statement);
    }
  }
  found.isOverwritten = !users.empty() && found.accesses.front() == &seed &&
                        slice.dependences.among(users)
                            .getPairs()
                            .intersect_range(owner.domain.space())
                            .subtract_domain(isl::union_set(owner.domain))
                            .is_empty()
                            .is_true();
  return found;
}

AccumulateStep SerialPlanner::findRegisters(const Slice &slice, bool hasLoop) {
  AccumulateStep step;
  for (const Statement *statement : slice.statements) {
    for (const Access &seed : statement->accesses) {
      std::optional<Accumulator> found;
      if (seed.isWrite || hasLoop)
        found = findRegister(slice, *statement, seed);
      if (!found)
        continue;
      if (!seed.isWrite) {
        taken.insert(&seed);
        step.invariants.push_back(&seed);
      } else if (found->isOverwritten ||
                 !llvm::all_of(found->accesses,
                               std::mem_fn(&Access::isWrite))) {
        taken.insert_range(found->accesses);
        step.accumulators.push_back(std::move(*found));
      }
    }
  }
  return step;
}

Plans SerialPlanner::planLoop(const Slice &slice, unsigned depth) {
  Index index = getSourceIndex(slice.statements, depth);
  if (slice.determines(index))
    return planSequence(slice, depth + 1);

  // A statement that has one of the iterations is better off outside the loop.
  if (llvm::any_of(slice.statements, [&](const Statement *statement) {
        return slice.among({statement}).determines(index);
      })) {
    SmallVector<Statements> groups =
        slice.dependences.distribute(slice.statements);
    if (groups.size() > 1) {
      Plans plans;
      for (const Statements &group : groups)
        llvm::append_range(plans, plan(slice.among(group), depth));
      return plans;
    }
  }

  LoopStep loop{{context.createId("d"), index}};
  Plans body = plan(slice.within(loop.dimension), depth + 1);
  loop.mayIdle =
      body.size() == 1 && std::holds_alternative<LoopStep>(body.front().step);
  return wrap(std::move(loop), slice.statements, std::move(body));
}

Plans SerialPlanner::planSequence(const Slice &slice, unsigned depth) {
  ArrayRef<const Statement *> rest = slice.statements;
  if (shareLoop(rest.front(), rest.back(), depth))
    return planLoop(slice, depth);
  if (rest.size() == 1)
    return wrap(RunStep(), slice.statements);

  Plans plans;
  while (!rest.empty()) {
    Statements run(rest.take_while([&](const Statement *statement) {
      return statement == rest.front() ||
             shareLoop(statement, rest.front(), depth);
    }));
    rest = rest.drop_front(run.size());
    llvm::append_range(plans, plan(slice.among(run), depth));
  }
  return plans;
}

Plans SerialPlanner::plan(const Slice &slice, unsigned depth) {
  const Statements &statements = slice.statements;
  // Reductions wait until their statement is alone.
  Slice inner = slice;
  AccumulateStep shared{{}, /*isShared=*/true};
  if (statements.size() == 1)
    std::swap(shared.accumulators, inner.reductions);
  for (const Accumulator &reduction : slice.reductions)
    taken.insert_range(reduction.accesses);

  bool hasLoop = llvm::any_of(statements, [&](const Statement *statement) {
    return !slice.getOpenLoops(context, statement).empty();
  });
  AccumulateStep registers;
  if (hasLoop || statements.size() > 1)
    registers = findRegisters(slice, hasLoop);

  Plans plans = planSequence(inner, depth);
  bool hasStep = false;
  for (AccumulateStep *step : {&registers, &shared}) {
    if (step->accumulators.empty() && step->invariants.empty())
      continue;
    plans = wrap(std::move(*step), statements, std::move(plans));
    hasStep = true;
  }
  if (!hasStep)
    return plans;
  return wrap(BranchStep{slice.instances.params().coalesce()}, statements,
              std::move(plans));
}

Plans poly::planSerially(IslContext &context, const Slice &slice) {
  return SerialPlanner(context).plan(slice, 0);
}
