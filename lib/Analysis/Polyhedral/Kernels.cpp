//===- Kernels.cpp - Statements that share a launch -----------------------===//

#include "Analysis/Polyhedral/Kernels.h"

#include "Analysis/Polyhedral/Axes.h"
#include "Analysis/Polyhedral/Costs.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxGridRank = 3;
/// A block has so many threads along the last index and along the one before.
/// A smaller extent would leave some of them idle.
static constexpr std::array<int64_t, 2> kBlockShape = {32, 8};

Slice poly::enterGrid(IslContext &context, Slice slice, const Indices &grid) {
  for (const Index &index : grid)
    slice = slice.within({context.createId("d"), index});
  return slice;
}

/// How many accesses are the same along `rows`, though not along `columns`.
static int64_t countShared(const Axis &rows, const Axis &columns) {
  return llvm::count_if(llvm::seq(rows.strides.size()), [&](size_t access) {
    return rows.strides[access] == Stride::Zero &&
           columns.strides[access] != Stride::Zero;
  });
}

Stage poly::makeKernel(IslContext &context, const Slice &slice,
                       const Indices &parallel) {
  Stage kernel{slice.statements, parallel, slice.reductions};
  if (parallel.size() < 2)
    return kernel;

  Slice point = enterGrid(context, slice, parallel);
  SmallVector<Axes, 0> axes;
  SmallVector<int64_t> weights, localities(parallel.size());
  for (const Statement *statement : slice.statements) {
    Band inner{{statement}, {}, {}};
    for (unsigned depth : point.getOpenLoops(context, statement))
      inner.indices.push_back(getSourceIndex({statement}, depth));
    weights.push_back(int64_t(1)
                      << (2 * (inner.indices.size() + statement->hasLoop)));
    axes.push_back(
        findAxes(*statement, slice.fixed, {{statement}, parallel, {inner}}));
    llvm::erase_if(axes.back(), [&](const Axis &axis) {
      return axis.position >= parallel.size();
    });
    for (const Axis &axis : axes.back())
      localities[axis.position] += weights.back() * axis.locality;
  }
  auto order = llvm::to_vector(llvm::seq<unsigned>(parallel.size()));
  llvm::sort(order, [&](unsigned lhs, unsigned rhs) {
    return std::pair(localities[lhs], lhs) < std::pair(localities[rhs], rhs);
  });

  // The other indices keep the order of the input, unless a loop shares loads.
  SmallVector<int64_t> shared(parallel.size());
  for (auto [own, weight] : llvm::zip_equal(axes, weights))
    for (const Axis &columns : own)
      if (columns.position == order.back() && weight > 1)
        for (const Axis &rows : own)
          if (rows.extent >= kBlockShape[1])
            shared[rows.position] += weight * countShared(rows, columns);
  llvm::sort(order.begin(), order.end() - 1, [&](unsigned lhs, unsigned rhs) {
    return std::pair(shared[lhs], lhs) < std::pair(shared[rhs], rhs);
  });
  kernel.grid =
      llvm::map_to_vector(order, [&](unsigned it) { return parallel[it]; });
  return kernel;
}

/// Gives each dimension an index of the grid. They share one where there are
/// too many, or where one alone would not fill a block.
static LaunchStep collapse(ArrayRef<Dimension> dimensions,
                           const isl::union_set &instances) {
  LaunchStep launch;
  auto &grid = launch.grid;
  int64_t extent = 1;
  for (const Dimension &dimension : llvm::reverse(dimensions)) {
    if (grid.empty() || (grid.size() < kMaxGridRank &&
                         extent >= kBlockShape[grid.size() - 1])) {
      grid.emplace_back();
      extent = 1;
    }
    grid.back().insert(grid.back().begin(), dimension);
    extent = std::min(Axis::kUnbounded,
                      extent * getExtent(instances, dimension.index));
  }
  if (grid.size() == 2 && extent < kBlockShape[1]) {
    llvm::append_range(grid.back(), grid.front());
    grid.erase(grid.begin());
  }
  std::reverse(grid.begin(), grid.end());
  return launch;
}

Plans poly::planStage(IslContext &context, const Slice &slice,
                      const Stage &stage, bool mayUseHost) {
  if (!stage.hostLoop.empty())
    return stage.hostLoop;
  const Statements &statements = stage.statements;
  Slice whole = slice.among(statements);
  if (stage.grid.empty() && mayUseHost)
    return planSerially(context, whole);
  // Only a launch combines updates: the host makes them one by one.
  whole.reductions = stage.reductions;

  Slice point = whole;
  SmallVector<Dimension> dimensions;
  for (const Index &index : stage.grid) {
    dimensions.push_back({context.createId("d"), index});
    point = point.within(dimensions.back());
  }
  auto whereNotEmpty = [&](const Slice &part, Plans plans) {
    return wrap(BranchStep{part.instances.params().coalesce()}, statements,
                std::move(plans));
  };
  Plans body = whereNotEmpty(point, planSerially(context, point));
  return whereNotEmpty(whole,
                       wrap(collapse(dimensions, getInstances(statements)),
                            statements, std::move(body)));
}
