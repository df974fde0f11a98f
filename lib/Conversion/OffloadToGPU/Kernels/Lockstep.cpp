//===- Lockstep.cpp - One thread runs several points ----------------------===//

#include "Lockstep.h"

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;

SmallVector<Value> kernel::gather(Points points, ValueRange values) {
  SmallVector<Value> gathered;
  for (const Point &point : points)
    for (Value value : values)
      gathered.push_back(point[value]);
  return gathered;
}

void kernel::scatter(Points points, ValueRange values, ValueRange gathered) {
  for (auto [number, point] : llvm::enumerate(points))
    point.values.map(values,
                     gathered.slice(number * values.size(), values.size()));
}

static bool agreeOn(const Point &lhs, const Point &rhs, ValueRange values) {
  return llvm::all_of(values,
                      [&](Value value) { return lhs[value] == rhs[value]; });
}

SmallVector<Value> kernel::repeatForAll(IndexBuilder &builder, scf::ForOp loop,
                                        Value lower, Value upper, Value step,
                                        ValueRange initials, Points points,
                                        function_ref<void()> buildBody) {
  return builder.repeat(lower, upper, step, initials,
                        [&](Value counter, ValueRange carried) {
                          scatter(points, loop.getRegionIterArgs(), carried);
                          for (Point &point : points)
                            point.values.map(loop.getInductionVar(), counter);
                          buildBody();
                          return gather(points, loop.getYieldedValues());
                        });
}

void kernel::runForAll(IndexBuilder &builder, Operation &op, Points points) {
  const Point &first = points.front();
  auto loop = dyn_cast<scf::ForOp>(op);
  if (loop && !loop.getUnsignedCmp() &&
      llvm::all_of(points, [&](const Point &point) {
        return agreeOn(
            point, first,
            op.getOperands().take_front(loop.getNumControlOperands()));
      })) {
    SmallVector<Value> results = repeatForAll(
        builder, loop, first[loop.getLowerBound()], first[loop.getUpperBound()],
        first[loop.getStep()], gather(points, loop.getInitArgs()), points, [&] {
          for (Operation &inner : loop.getBody()->without_terminator())
            runForAll(builder, inner, points);
        });
    return scatter(points, loop.getResults(), results);
  }

  bool mayShare = isa<memref::LoadOp>(op) || isFunctionOfOperands(&op);
  for (Point &point : points) {
    Point *twin = std::find_if(points.begin(), &point, [&](const Point &other) {
      return mayShare && agreeOn(point, other, op.getOperands());
    });
    if (twin == &point)
      builder.clone(op, point.values);
    else
      scatter(point, op.getResults(), gather(*twin, op.getResults()));
  }
}

void kernel::runForActive(IndexBuilder &builder, ArrayRef<Operation *> ops,
                          Points points) {
  if (ops.empty())
    return;
  SmallPtrSet<Operation *, 16> inside(llvm::from_range, ops);
  SmallVector<Value> usedLater;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), [&](Operation *user) {
            return !inside.contains(
                op->getBlock()->findAncestorOpInBlock(*user));
          }))
        usedLater.push_back(result);

  auto runIfActive = [&](Points group, IndexBuilder::ArmBuilder otherwise) {
    SetVector<Value> conditions;
    for (const Point &point : group)
      conditions.insert_range(point.conditions);
    return builder.choose(
        builder.all(conditions.getArrayRef()),
        [&] {
          for (Operation *op : ops)
            runForAll(builder, *op, group);
          return gather(group, usedLater);
        },
        otherwise);
  };
  auto skip = [&] {
    return llvm::map_to_vector<6>(usedLater, [&](Value value) -> Value {
      return arith::ConstantOp::create(builder,
                                       builder.getZeroAttr(value.getType()));
    });
  };
  auto runOneByOne = [&] {
    SmallVector<Value> results;
    for (Point &point : points)
      results.append(runIfActive(point, skip));
    return results;
  };
  scatter(points, usedLater,
          points.size() == 1 ? runOneByOne()
                             : runIfActive(points, runOneByOne));
}
