//===- CPUPlanner.cpp - Tiles, threads and vectors for a schedule ---------===//
//
// An innermost band becomes tile loops around point loops. The first parallel
// loop that is not a point loop goes to threads; where tiles depend on each
// other in every direction, their wavefronts do. Inside a tile, statements get
// loops of their own as soon as no cycle of dependences joins them.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/PointLoops.h"

#include <cmath>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// A row of a tile is this long if it is contiguous, to keep prefetchers busy.
static constexpr int64_t kRowBytes = 2048;
static constexpr int64_t kSquareTileSize = 32;
/// The rows that are read at once when nothing but the sum is reused.
static constexpr int64_t kStreams = 8;
/// The pieces in which a lone parallel loop is handed to threads.
static constexpr int64_t kStripSize = 4096;
/// Panels per tile. Tiles are the unit of work for threads.
static constexpr int64_t kPanels = 4;

namespace {
/// A loop over the tiles along an index. Tiles of size one need no point loop.
struct TileLoop {
  Index index;
  int64_t size;
};
using TileLoops = SmallVector<TileLoop>;

/// What the loops around a band have settled.
struct Surroundings {
  Dependences dependences;
  /// The indices whose value is fixed, which those of tiles are not.
  Indices fixed;
  bool mayThread;

  void enter(const Index &index) {
    dependences = dependences.within(index);
    fixed.push_back(index);
  }
};

class CPUPlanner {
public:
  CPUPlanner(IslContext &context, const Processor &processor, CPUPlans &result)
      : context(context), processor(processor), result(result) {}

  Plans planBands(ArrayRef<Band> bands, const Surroundings &around);

private:
  using BodyPlanner = function_ref<Plans(const Surroundings &)>;

  Plans planBand(const Band &band, const Surroundings &around);
  Plans planLoneStatement(const Statement &statement, const Indices &band,
                          const Surroundings &around);
  Plans planTileLoops(TileLoops tiles, const Statements &statements,
                      Surroundings around, BodyPlanner planBody);
  Plans planInsideTile(const Statements &statements, const Indices &band,
                       const Surroundings &around);
  Plans planPointLoops(const Statement &statement, const PointLoops &loops);
  Plans planPanels(const Statement &statement, const PointLoops &loops);

  TileLoops chooseTiles(const Statement &statement, const PointLoops &loops,
                        const Surroundings &around) const;
  TileLoops chooseCacheTiles(const Statements &statements, const Indices &order,
                             bool isContiguous) const;
  int64_t getPanelDepth(const Statement &statement,
                        const PointLoops &loops) const;

  Dimension createDimension(const Index &index) {
    return {context.createId("d"), index};
  }
  Index getTileIndex(const Index &index, int64_t size) const {
    return isl::manage(isl_union_pw_aff_floor(isl_union_pw_aff_scale_down_val(
        index.copy(), context.getValue(size).release())));
  }

  IslContext &context;
  const Processor &processor;
  CPUPlans &result;
};
} // namespace

/// The iterations of the accumulating loop whose packed reads fit, with room to
/// spare, in the first cache.
int64_t CPUPlanner::getPanelDepth(const Statement &statement,
                                  const PointLoops &loops) const {
  int64_t bytesPerIteration =
      int64_t(loops.vectors) * processor.vectorBytes *
      std::max<int64_t>(static_cast<int64_t>(loops.packedReads.size()), 1);
  return std::max<int64_t>(
      llvm::alignDown(processor.firstCacheBytes * 2 / 3 / bytesPerIteration, 8),
      8);
}

/// Tiles along all of `order` whose slices fit in the second cache.
TileLoops CPUPlanner::chooseCacheTiles(const Statements &statements,
                                       const Indices &order,
                                       bool isContiguous) const {
  DenseSet<const Buffer *> buffers;
  int64_t bytes = 1;
  for (const Statement *statement : statements) {
    bytes = std::max<int64_t>(bytes, getWidestElementBytes(*statement));
    for (const Access &access : statement->accesses)
      buffers.insert(access.buffer);
  }
  int64_t row = isContiguous ? kRowBytes / bytes : kSquareTileSize;
  double rows = static_cast<double>(processor.secondCacheBytes) / 2 /
                static_cast<double>(row * bytes * std::max(buffers.size(), 1U));
  // The outermost loop reuses what the others touch.
  double side =
      std::pow(rows, 1.0 / std::max(static_cast<int>(order.size()) - 2, 1));
  int64_t size = std::clamp<int64_t>(static_cast<int64_t>(side) / 4 * 4, 4,
                                     kSquareTileSize);

  TileLoops tiles;
  for (const Index &index : order)
    tiles.push_back({index, size});
  tiles.back().size = row;
  return tiles;
}

TileLoops CPUPlanner::chooseTiles(const Statement &statement,
                                  const PointLoops &loops,
                                  const Surroundings &around) const {
  TileLoops tiles;
  for (const Axis &axis : loops.outer)
    tiles.push_back({axis.index, 1});
  int64_t bytes = getWidestElementBytes(statement);
  int64_t width = int64_t(loops.lanes) * loops.vectors;

  if (loops.jammed && loops.vectorized) {
    // A tile's rows stay in the second cache while the panels pass them.
    int64_t depth = getPanelDepth(statement, loops);
    int64_t rows = processor.secondCacheBytes / 4 / (depth * bytes);
    rows = std::max<int64_t>(rows / loops.jam, kStreams) * loops.jam;
    tiles.push_back({loops.vectorized->index,
                     loops.accumulating ? width * kPanels : width});
    tiles.push_back({loops.jammed->index, rows});
    if (loops.accumulating)
      tiles.push_back({loops.accumulating->index, depth});
    return tiles;
  }
  if (loops.jammed) {
    tiles.push_back({loops.jammed->index, kSquareTileSize});
    return tiles;
  }
  if (loops.vectorized && loops.vectors > 1) {
    tiles.push_back({loops.vectorized->index, 2 * kRowBytes / bytes});
    if (loops.accumulating)
      tiles.push_back({loops.accumulating->index, kStreams});
    return tiles;
  }

  SmallVector<const Axis *> order = loops.getOrder();
  const Axis &innermost = *order.back();
  auto isParallel = [&](const Axis *axis) {
    return around.dependences.isParallel(axis->index);
  };
  bool isContiguous = !llvm::is_contained(innermost.strides, Stride::Other);
  bool hasOuterParallelLoop =
      llvm::any_of(ArrayRef(order).drop_back(), isParallel);
  bool isStreaming =
      isContiguous && llvm::all_of(ArrayRef(order).drop_back(), isParallel);
  if (order.size() > 1 && !isStreaming && !statement.hasLoop)
    return chooseCacheTiles(
        {&statement},
        llvm::map_to_vector(order, [](const Axis *it) { return it->index; }),
        isContiguous);

  // Nothing is gained by tiles, except something to give to threads.
  if (statement.hasLoop)
    return tiles;
  tiles.truncate(order.size() - 1);
  if (around.mayThread && !hasOuterParallelLoop && isParallel(&innermost))
    tiles.push_back({innermost.index, kStripSize});
  return tiles;
}

Plans CPUPlanner::planTileLoops(TileLoops tiles, const Statements &statements,
                                Surroundings around, BodyPlanner planBody) {
  result.isTiled |=
      llvm::count_if(tiles, [](auto &tile) { return tile.size > 1; }) > 1;
  SmallVector<LoopStep, 0> steps;
  auto addLoop = [&](const Index &index, bool isThreaded) {
    steps.push_back({createDimension(index), isThreaded});
    around.dependences = around.dependences.within(index);
  };
  auto getIndex = [&](const TileLoop &tile) {
    return getTileIndex(tile.index, tile.size);
  };
  auto takeLoop = [&](TileLoop *tile, bool isThreaded) {
    addLoop(getIndex(*tile), isThreaded);
    if (tile->size == 1)
      around.fixed.push_back(tile->index);
    tiles.erase(tile);
  };
  auto findParallel = [&] {
    return llvm::find_if(tiles, [&](const TileLoop &tile) {
      return around.dependences.isParallel(getIndex(tile));
    });
  };

  while (!tiles.empty()) {
    TileLoop *parallel = around.mayThread ? findParallel() : tiles.end();
    if (parallel != tiles.end()) {
      takeLoop(parallel, /*isThreaded=*/true);
      if (TileLoop *second = findParallel(); second != tiles.end())
        takeLoop(second, /*isThreaded=*/true);
      around.mayThread = false;
    } else if (around.mayThread && tiles.size() > 1 && tiles[0].size > 1 &&
               tiles[1].size > 1) {
      // No dependence runs backward along either index, so none joins two
      // tiles of one diagonal.
      addLoop(getIndex(tiles[0]).add(getIndex(tiles[1])), /*isThreaded=*/false);
      tiles.erase(tiles.begin());
      takeLoop(tiles.begin(), /*isThreaded=*/true);
      around.mayThread = false;
    } else {
      takeLoop(tiles.begin(), /*isThreaded=*/false);
    }
  }

  Plans plans = planBody(around);
  for (LoopStep &step : llvm::reverse(steps))
    plans = wrap(std::move(step), statements, std::move(plans));
  return plans;
}

Plans CPUPlanner::planPointLoops(const Statement &statement,
                                 const PointLoops &loops) {
  Plans plans = wrap(RunStep(), {&statement});
  SmallVector<const Axis *> order = loops.getOrder();
  for (const Axis *axis : llvm::reverse(order)) {
    LoopStep step{createDimension(axis->index)};
    auto plays = [&](const std::optional<Axis> &role) {
      return role && axis == &*role;
    };
    if (plays(loops.accumulating))
      step.accumulators = loops.accumulators;
    if (plays(loops.jammed))
      step.jam = loops.jam;
    if (plays(loops.vectorized)) {
      step.lanes = loops.lanes;
      step.vectors = loops.vectors;
    }
    plans = wrap(std::move(step), {&statement}, std::move(plans));
  }
  return plans;
}

/// Splits a tile into panels as wide as the vectors of one iteration, and
/// copies what the rows share to where the panel reads it in order.
Plans CPUPlanner::planPanels(const Statement &statement,
                             const PointLoops &loops) {
  Plans plans = planPointLoops(statement, loops);
  const Plan &acrossPlan = plans.front().children.front();
  LoopStep across = std::get<LoopStep>(acrossPlan.step);
  LoopStep down{std::get<LoopStep>(acrossPlan.children.front().step).dimension};
  int64_t width = int64_t(loops.lanes) * loops.vectors;
  int64_t depth = getPanelDepth(statement, loops);

  // The second loop runs once. It only names the tile's depth.
  Dimension panel =
      createDimension(getTileIndex(across.dimension.index, width));
  Dimension layer = createDimension(getTileIndex(down.dimension.index, depth));
  auto getOffset = [&](const LoopStep &point, const Dimension &tile,
                       int64_t size) {
    return context.getParameter(point.dimension.id)
        .sub(context.getParameter(tile.id).scale(context.getValue(size)));
  };

  for (unsigned position : loops.packedReads) {
    const Access *access = &statement.accesses[position];
    Plans copy = wrap(CopyStep{access}, {&statement});
    if (loops.vectorized->strides[position] == Stride::Forward)
      copy = wrap(down, {&statement}, wrap(across, {&statement}, copy));
    else
      copy = wrap(LoopStep{across.dimension}, {&statement},
                  wrap(down, {&statement}, copy));
    llvm::append_range(copy, plans);
    plans = wrap(PackStep{access,
                          {depth, width},
                          {getOffset(down, layer, depth),
                           getOffset(across, panel, width)}},
                 {&statement}, std::move(copy));
  }
  return wrap(LoopStep{layer}, {&statement},
              wrap(LoopStep{panel}, {&statement}, std::move(plans)));
}

Plans CPUPlanner::planLoneStatement(const Statement &statement,
                                    const Indices &band,
                                    const Surroundings &around) {
  SmallVector<Axis, 0> axes = findAxes(statement, around.fixed, band);
  if (axes.empty())
    return wrap(RunStep(), {&statement});
  PointLoops loops = choosePointLoops(statement, axes, around.dependences,
                                      processor, /*mayPack=*/true);
  result.isInterchanged |=
      loops.getOrder().back()->position != axes.back().position;

  TileLoops tiles = chooseTiles(statement, loops, around);
  llvm::erase_if(loops.outer, [&](const Axis &axis) {
    return llvm::any_of(tiles, [&](const TileLoop &tile) {
      return tile.size == 1 && tile.index.get() == axis.index.get();
    });
  });
  return planTileLoops(tiles, {&statement}, around, [&](const Surroundings &) {
    return loops.jammed && loops.vectorized && loops.accumulating
               ? planPanels(statement, loops)
               : planPointLoops(statement, loops);
  });
}

Plans CPUPlanner::planInsideTile(const Statements &statements,
                                 const Indices &band,
                                 const Surroundings &around) {
  Plans plans;
  for (const Statements &group : around.dependences.distribute(statements)) {
    Surroundings inside{around.dependences.among(group), around.fixed, false};
    if (group.size() == 1 || band.empty()) {
      assert((group.size() == 1 || context.failed()) &&
             "the schedule orders the statements of one iteration");
      const Statement &statement = *group.front();
      PointLoops loops =
          choosePointLoops(statement, findAxes(statement, inside.fixed, band),
                           inside.dependences, processor, /*mayPack=*/false);
      llvm::append_range(plans, planPointLoops(statement, loops));
      continue;
    }
    SmallVector<int> localities = getLocalities(group, inside.fixed, band);
    Indices rest = band;
    Index *worst =
        rest.begin() + (llvm::min_element(localities) - localities.begin());
    Dimension dimension = createDimension(*worst);
    rest.erase(worst);
    inside.enter(dimension.index);
    llvm::append_range(plans, wrap(LoopStep{dimension}, group,
                                   planInsideTile(group, rest, inside)));
  }
  return plans;
}

Plans CPUPlanner::planBand(const Band &band, const Surroundings &around) {
  if (band.indices.empty())
    return wrap(RunStep(), band.statements);
  if (band.isInnermost() && band.statements.size() == 1)
    return planLoneStatement(*band.statements.front(), band.indices, around);

  if (!band.isInnermost() || band.indices.size() == 1) {
    TileLoops loops;
    for (const Index &index : band.indices)
      loops.push_back({index, 1});
    return planTileLoops(loops, band.statements, around,
                         [&](const Surroundings &inside) {
                           return planBands(band.children, inside);
                         });
  }

  SmallVector<int> localities =
      getLocalities(band.statements, around.fixed, band.indices);
  auto best = std::max_element(localities.rbegin(), localities.rend());
  Indices order = band.indices;
  Index *innermost = order.begin() + (localities.rend() - best - 1);
  std::rotate(innermost, innermost + 1, order.end());
  return planTileLoops(
      chooseCacheTiles(band.statements, order, /*isContiguous=*/*best > 0),
      band.statements, around, [&](const Surroundings &inside) {
        return planInsideTile(band.statements, band.indices, inside);
      });
}

Plans CPUPlanner::planBands(ArrayRef<Band> bands, const Surroundings &around) {
  Plans plans;
  for (const Band &band : bands)
    llvm::append_range(
        plans, planBand(band, {around.dependences.among(band.statements),
                               around.fixed, around.mayThread}));
  return plans;
}

CPUPlans poly::planForCPU(const LoopModel &model, const Processor &processor,
                          bool useThreads) {
  Dependences dependences(model);
  CPUPlans result;
  result.plans = CPUPlanner(model.getContext(), processor, result)
                     .planBands(computeSchedule(model, dependences,
                                                ScheduleGoal::Locality),
                                {dependences, {}, useThreads});
  return result;
}
