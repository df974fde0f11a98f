//===- CPUPlanner.cpp - Tiles, threads and vectors for a schedule ---------===//
//
// Statements get loops of their own as soon as no cycle of dependences joins
// them. An innermost band becomes tile loops around point loops. The first
// parallel loop that is not a point loop goes to threads; where tiles depend on
// each other in every direction, their wavefronts do.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/Fusion.h"
#include "Analysis/Polyhedral/Interior.h"
#include "Analysis/Polyhedral/Payoff.h"
#include "Analysis/Polyhedral/PointPlans.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

namespace {
/// What the loops around a band have settled.
struct Surroundings {
  Dependences dependences;
  /// The indices whose value is fixed, which those of tiles are not.
  Indices fixed;
  bool mayThread;
  /// Those of the current tile, if the code is inside one.
  TileLoops tiles = {};

  bool isInsideTile() const { return !tiles.empty(); }
  Surroundings among(const Statements &statements) const {
    return {dependences.among(statements), fixed, mayThread, tiles};
  }
};

class CPUPlanner {
public:
  CPUPlanner(IslContext &context, const Processor &processor, CPUPlans &result)
      : context(context), processor(processor), result(result) {}

  std::vector<Band> schedule(const Statements &statements,
                             const Dependences &dependences);
  Plans planSequence(ArrayRef<Band> sequence, const Surroundings &around);
  /// Where the plan pays for any of the deepest of `statements`.
  isl::set getPayoff(const Statements &statements) const;

private:
  using BodyPlanner = function_ref<Plans(const Surroundings &)>;

  Plans planBand(const Band &band, const Surroundings &around);
  Plans planOuterLoop(Band band, const Surroundings &around);
  Plans planCacheTiles(const Band &band, const Surroundings &around);
  Plans planLoneStatement(const LoneStatement &lone, PointLoops loops,
                          const Surroundings &around);
  Plans planByDepth(const LoneStatement &lone, const PointLoops &loops,
                    const Surroundings &around);
  Plans planReduction(const LoneStatement &lone, const Accumulators &reductions,
                      const Surroundings &around);
  Plans planInterior(const Band &band, ArrayRef<IdealStatement> ideals,
                     const Surroundings &around);
  Plans planTileLoops(TileLoops tiles, const Statements &statements,
                      Surroundings around, BodyPlanner planBody);

  IslContext &context;
  const Processor &processor;
  CPUPlans &result;
  DenseMap<const Statement *, isl::set> payoffs;
};
} // namespace

Plans CPUPlanner::planTileLoops(TileLoops tiles, const Statements &statements,
                                Surroundings around, BodyPlanner planBody) {
  SmallVector<LoopStep, 0> steps;
  auto addLoop = [&](const Index &index, bool isThreaded) {
    steps.push_back({{context.createId("d"), index}, isThreaded});
    around.dependences = around.dependences.within(index);
    around.mayThread &= !isThreaded;
    return context.getParameter(steps.back().dimension.id);
  };
  auto takeLoop = [&](TileLoop *tile, bool isThreaded) {
    tile->number = addLoop(tile->getTileIndex(context), isThreaded);
    if (tile->size == 1)
      around.fixed.push_back(tile->index);
    else
      around.tiles.push_back(*tile);
    tiles.erase(tile);
  };
  auto findParallel = [&] {
    return llvm::find_if(tiles, [&](const TileLoop &tile) {
      return around.dependences.isParallel(tile.getTileIndex(context));
    });
  };

  while (!tiles.empty()) {
    TileLoop *parallel = around.mayThread ? findParallel() : tiles.end();
    if (parallel != tiles.end()) {
      takeLoop(parallel, /*isThreaded=*/true);
      if (TileLoop *second = findParallel(); second != tiles.end())
        takeLoop(second, /*isThreaded=*/true);
    } else if (around.mayThread && tiles.size() > 1 && tiles[0].size > 1 &&
               tiles[1].size > 1) {
      // No dependence runs backward along any index, so none joins two tiles of
      // one diagonal. A third index helps where the first has few tiles.
      Index diagonal =
          tiles[0].getTileIndex(context).add(tiles[1].getTileIndex(context));
      if (tiles.size() > 2 && tiles[2].size > 1)
        diagonal = diagonal.add(tiles[2].getTileIndex(context));
      addLoop(diagonal, /*isThreaded=*/false);
      // The last of its loops runs once, but gives isl simpler bounds.
      takeLoop(&tiles[1], /*isThreaded=*/true);
    } else {
      takeLoop(tiles.begin(), /*isThreaded=*/false);
    }
  }
  result.isTiled |= around.tiles.size() > 1;
  around.mayThread &= !around.isInsideTile();

  Plans plans = planBody(around);
  for (LoopStep &step : llvm::reverse(steps))
    plans = wrap(std::move(step), statements, std::move(plans));
  return plans;
}

/// Drops the outer loops that have become loops around the tile.
static void dropFixedLoops(PointLoops &loops, const Indices &fixed) {
  llvm::erase_if(loops.outer, [&](const Axis &axis) {
    return llvm::any_of(fixed, [&](const Index &index) {
      return index.get() == axis.index.get();
    });
  });
  loops.isDiagonal &= loops.outer.size() > 1;
}

Plans CPUPlanner::planLoneStatement(const LoneStatement &lone, PointLoops loops,
                                    const Surroundings &around) {
  const Statement &statement = *lone.statement;
  result.isInterchanged |= isInterchanged(statement, loops);
  payoffs[&statement] = findPayoff(context, statement, loops);
  result.isPacked |= loops.packs();
  TileLoops tiles;
  if (!around.isInsideTile())
    tiles = chooseTiles(statement, loops, around.dependences, processor,
                        around.mayThread);
  return planTileLoops(
      tiles, {&statement}, around, [&](const Surroundings &inside) {
        dropFixedLoops(loops, inside.fixed);
        return planPointLoops(context, statement, loops, inside.tiles);
      });
}

/// Packs the deep operands of `loops` where they fit, and does without if not.
Plans CPUPlanner::planByDepth(const LoneStatement &lone,
                              const PointLoops &loops,
                              const Surroundings &around) {
  isl::set tooDeep = context.getEmptySet();
  for (const DeepOperand &deep : loops.deepOperands)
    tooDeep = tooDeep.unite(
        deep.last.sub(deep.first).ge_set(context.getConstant(loops.maxDepth)));
  PointLoops unpacked =
      choosePointLoops(lone, around.dependences, processor, /*mayPack=*/false);
  Plans plans = wrap(BranchStep{tooDeep.complement()}, {lone.statement},
                     planLoneStatement(lone, loops, around));
  llvm::append_range(plans, wrap(BranchStep{tooDeep}, {lone.statement},
                                 planLoneStatement(lone, unpacked, around)));
  return plans;
}

/// All instances update the same elements, in any order. LLVM vectorizes that.
Plans CPUPlanner::planReduction(const LoneStatement &lone,
                                const Accumulators &reductions,
                                const Surroundings &around) {
  const Statement &statement = *lone.statement;
  PointLoops loops;
  llvm::append_range(loops.outer,
                     llvm::concat<const Axis>(lone.free, lone.ordered));
  sortByLocality(loops.outer);
  result.isInterchanged |= isInterchanged(statement, loops);

  // Each tile ends in an atomic update.
  TileLoops tiles;
  if (around.mayThread)
    tiles.push_back(
        {loops.outer.front().index, loops.outer.size() + statement.hasLoop > 1
                                        ? kSquareTileSize
                                        : kStripSize});
  Surroundings relaxed = around;
  relaxed.dependences = around.dependences.none();
  return planTileLoops(tiles, {&statement}, relaxed, [&](const Surroundings &) {
    return wrap(AccumulateStep{reductions, around.mayThread}, {&statement},
                planPointLoops(context, statement, loops, {}));
  });
}

/// Plans nothing unless the band has an interior.
Plans CPUPlanner::planInterior(const Band &band,
                               ArrayRef<IdealStatement> ideals,
                               const Surroundings &around) {
  const PointLoops &first = ideals.front().loops;
  TileLoops tiles;
  for (auto [position, index] : llvm::enumerate(band.indices)) {
    bool hasRole = llvm::any_of(ideals, [&](const IdealStatement &ideal) {
      return llvm::any_of(
          llvm::drop_begin(ideal.loops.getOrder(), ideal.loops.outer.size()),
          [&](const Axis *axis) { return axis->position == position; });
    });
    tiles.push_back({index, hasRole ? chooseInteriorSize(first, position) : 1});
  }

  // A wavefront would interrupt the rows that scalar code streams through.
  Surroundings outside = around;
  outside.mayThread &= first.vectorized.has_value();
  bool hasInterior = false;
  CPUPlans before = result;
  Plans plans = planTileLoops(
      tiles, band.statements, outside, [&](const Surroundings &inside) {
        isl::set border = findBorderTiles(context, band.statements, ideals,
                                          inside.tiles, inside.dependences);
        Plans branches;
        for (IdealStatement ideal : ideals) {
          const Statement &statement = *ideal.statement;
          isl::set interior = findTiles(context, statement.domain, inside.tiles)
                                  .subtract(border)
                                  .coalesce();
          if (!interior.is_empty().is_false())
            continue;
          hasInterior = true;
          result.isPacked |= ideal.loops.packs();
          dropFixedLoops(ideal.loops, inside.fixed);
          llvm::append_range(branches,
                             wrap(BranchStep{interior}, {&statement},
                                  planPointLoops(context, statement,
                                                 ideal.loops, inside.tiles)));
        }
        if (hasInterior)
          llvm::append_range(branches, wrap(BranchStep{border}, band.statements,
                                            planSequence(band, inside)));
        return branches;
      });
  if (hasInterior)
    return plans;
  result = before;
  return {};
}

Plans CPUPlanner::planCacheTiles(const Band &band, const Surroundings &around) {
  SmallVector<int64_t> localities = getLocalities(band, around.fixed);
  auto best = std::max_element(localities.rbegin(), localities.rend());
  Indices order = band.indices;
  Index *innermost = order.begin() + (localities.rend() - best - 1);
  std::rotate(innermost, innermost + 1, order.end());
  return planTileLoops(
      chooseCacheTiles(band.statements, order, /*isContiguous=*/*best > 0,
                       processor),
      band.statements, around,
      [&](const Surroundings &inside) { return planSequence(band, inside); });
}

/// Enters the loop that frees the most statements from each other. Among equals
/// it takes the one that would make the worst inner loop.
Plans CPUPlanner::planOuterLoop(Band band, const Surroundings &around) {
  Index *worst = band.indices.begin();
  if (band.indices.size() > 1) {
    SmallVector<int64_t> localities = getLocalities(band, around.fixed);
    SmallVector<std::pair<int64_t, int64_t>> costs;
    for (auto [index, locality] : llvm::zip_equal(band.indices, localities))
      costs.emplace_back(
          -std::ssize(
              around.dependences.within(index).distribute(band.statements)),
          locality);
    worst += llvm::min_element(costs) - costs.begin();
  }
  TileLoop loop{*worst, 1};
  band.indices.erase(worst);
  return planTileLoops(
      {loop}, band.statements, around, [&](const Surroundings &inside) {
        return band.indices.empty() ? planSequence(band.children, inside)
                                    : planSequence(band, inside);
      });
}

Plans CPUPlanner::planBand(const Band &band, const Surroundings &around) {
  if (band.indices.empty())
    return wrap(RunStep(), band.statements);

  std::optional<LoneStatement> lone;
  std::optional<PointLoops> loops;
  if (band.statements.size() == 1) {
    const Statement &statement = *band.statements.front();
    lone.emplace(statement, band, around.fixed);
    if (lone->free.empty() && lone->ordered.empty())
      return wrap(RunStep(), band.statements);
    if (Accumulators reductions =
            findReductions(statement, getPairsWithin(statement, around.fixed));
        !reductions.empty())
      return planReduction(*lone, reductions, around);
    if (lone->ordered.empty() ||
        !findAccumulators(statement, lone->getPairsAlong({})).empty())
      loops = choosePointLoops(*lone, around.dependences, processor,
                               /*mayPack=*/!around.isInsideTile());
  }

  bool mayTile =
      band.isInnermost() && band.indices.size() > 1 && !around.isInsideTile();
  if (mayTile && !(loops && loops->jammed && loops->vectorized)) {
    SmallVector<IdealStatement, 0> ideals;
    for (const Statement *statement : band.statements) {
      std::optional<PointLoops> ideal = chooseIdealLoops(
          lone ? *lone : LoneStatement(*statement, band, around.fixed),
          processor);
      if (!ideal || (loops && ideal->rating <= loops->rating))
        continue;
      // Statements with fewer loops have little work, so the border takes them.
      auto getDepth = [](const PointLoops &it) { return it.getOrder().size(); };
      if (getDepth(*ideal) == band.indices.size())
        ideals.push_back({statement, std::move(*ideal)});
    }
    if (!ideals.empty())
      if (Plans plans = planInterior(band, ideals, around); !plans.empty())
        return plans;
  }
  if (loops && !loops->deepOperands.empty())
    return planByDepth(*lone, *loops, around);
  if (loops)
    return planLoneStatement(*lone, std::move(*loops), around);
  return mayTile ? planCacheTiles(band, around) : planOuterLoop(band, around);
}

Plans CPUPlanner::planSequence(ArrayRef<Band> sequence,
                               const Surroundings &around) {
  std::vector<Band> bands;
  for (const Band &band : sequence) {
    for (const Statements &group :
         around.dependences.distribute(band.statements)) {
      Band &part = bands.emplace_back(band.restrictTo(group));
      if (!part.isInnermost())
        part.deepen(around.dependences.among(group));
    }
  }

  Plans plans;
  for (ArrayRef<Band> rest = bands; !rest.empty();) {
    std::optional<Fusion> fusion;
    if (!around.isInsideTile())
      fusion =
          findFusion(rest, around.dependences, around.fixed, around.mayThread);
    ArrayRef<Band> taken = rest.take_front(fusion ? fusion->count : 1);
    rest = rest.drop_front(taken.size());
    Statements statements;
    for (const Band &band : taken)
      llvm::append_range(statements, band.statements);
    if (!fusion) {
      llvm::append_range(plans,
                         planBand(taken.front(), around.among(statements)));
      continue;
    }
    result.isFused = true;
    llvm::append_range(plans, planTileLoops({fusion->strips}, statements,
                                            around.among(statements),
                                            [&](const Surroundings &inside) {
                                              return planSequence(taken,
                                                                  inside);
                                            }));
  }
  return plans;
}

isl::set CPUPlanner::getPayoff(const Statements &statements) const {
  auto getDepth = [](const Statement *statement) {
    return statement->scope->counters.size() + statement->hasLoop;
  };
  size_t depth = *llvm::max_element(llvm::map_to_vector(statements, getDepth));
  isl::set payoff = context.getEmptySet();
  for (const Statement *statement : statements)
    if (getDepth(statement) == depth)
      payoff =
          payoff.unite(payoffs.lookup_or(statement, context.getUniverse()));
  return payoff.coalesce();
}

/// isl's scheduler is slow, and one statement seldom needs it.
std::vector<Band> CPUPlanner::schedule(const Statements &statements,
                                       const Dependences &dependences) {
  if (statements.size() == 1) {
    const Statement &statement = *statements.front();
    Band band = getSourceLoops(statement);
    band.deepen(dependences);
    if (band.isInnermost() ||
        !findAccumulators(statement, getPairsWithin(statement, band.indices))
             .empty())
      return {std::move(band)};
  }
  return computeSchedule(context, statements, dependences,
                         ScheduleGoal::Locality);
}

CPUPlans poly::planForCPU(const LoopModel &model, const Processor &processor,
                          bool useThreads) {
  Dependences dependences(model);
  CPUPlans result;
  CPUPlanner planner(model.getContext(), processor, result);
  std::vector<Band> bands;
  for (const Statements &group :
       dependences.distribute(getAllStatements(model)))
    llvm::append_range(bands,
                       planner.schedule(group, dependences.among(group)));
  result.plans = planner.planSequence(bands, {dependences, {}, useThreads});
  result.worthwhile = planner.getPayoff(getAllStatements(model));
  return result;
}
