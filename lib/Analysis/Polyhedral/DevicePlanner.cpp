//===- DevicePlanner.cpp - Launches for a schedule ------------------------===//
//
// The parallel loops of the outermost band that has any become a grid. Loops
// above it run on the host, and loops below it in each thread.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/Axes.h"
#include "Analysis/Polyhedral/Plan.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxGridRank = 3;

/// The positions of the loops of `band` that make the grid. The last has the
/// best locality, so that neighbouring threads touch neighbouring elements.
static SmallVector<unsigned> chooseGrid(const Band &band, const Indices &outer,
                                        const Dependences &dependences) {
  SmallVector<unsigned> grid;
  for (auto [position, index] : llvm::enumerate(band.indices))
    if (dependences.isParallel(index))
      grid.push_back(position);
  SmallVector<int64_t> localities = getLocalities(band, outer);
  llvm::sort(grid, [&](unsigned lhs, unsigned rhs) {
    return std::pair(localities[lhs], lhs) < std::pair(localities[rhs], rhs);
  });
  return llvm::to_vector_of<unsigned>(ArrayRef(grid).take_back(kMaxGridRank));
}

/// `dependences` are absent below a launch, where all loops are sequential.
static Plans planBands(IslContext &context, ArrayRef<Band> bands,
                       const Indices &outer,
                       const std::optional<Dependences> &dependences) {
  Plans plans;
  for (const Band &band : bands) {
    if (band.indices.empty()) {
      llvm::append_range(plans, wrap(RunStep(), band.statements));
      continue;
    }

    std::optional<Dependences> inside;
    SmallVector<unsigned> grid;
    if (dependences) {
      inside = dependences->among(band.statements);
      grid = chooseGrid(band, outer, *inside);
    }
    if (!grid.empty())
      inside.reset();
    Indices fixed = outer;
    for (const Index &index : band.indices) {
      fixed.push_back(index);
      if (inside)
        inside = inside->within(index);
    }

    Plans body = planBands(context, band.children, fixed, inside);
    for (unsigned position :
         llvm::reverse(llvm::seq<unsigned>(band.indices.size())))
      if (!llvm::is_contained(grid, position))
        body = wrap(LoopStep{{context.createId("d"), band.indices[position]}},
                    band.statements, std::move(body));
    LaunchStep launch;
    for (unsigned position : grid)
      launch.grid.push_back({context.createId("d"), band.indices[position]});
    if (!grid.empty())
      body = wrap(std::move(launch), band.statements, std::move(body));
    llvm::append_range(plans, body);
  }
  return plans;
}

Plans poly::planForDevice(const LoopModel &model) {
  Dependences dependences(model);
  return planBands(model.getContext(),
                   computeSchedule(model.getContext(), getAllStatements(model),
                                   dependences, ScheduleGoal::OuterParallelism),
                   {}, dependences);
}
