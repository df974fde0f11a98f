//===- PointPlans.cpp - The steps inside a tile ---------------------------===//
//
// With packed operands, a tile is
//
//   copy what the lanes of each row share
//   for each panel, as wide as the vectors of one iteration
//     copy what the rows share
//     for rows, for columns, for depth
//       statement
//
//===----------------------------------------------------------------------===//

#include "Analysis/Polyhedral/PointPlans.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

namespace {
class PointPlanner {
public:
  PointPlanner(IslContext &context, const Statement &statement,
               const PointLoops &loops)
      : context(context), statement(statement), loops(loops) {}

  Plans planBlock();
  Plans planPacks(ArrayRef<TileLoop> tiles, Plans block);
  Plans planOuterLoops(Plans body);

private:
  template <typename Step>
  Plans around(Step step, Plans body = {}) const {
    return wrap(std::move(step), {&statement}, std::move(body));
  }
  LoopStep loopOver(const Index &index) {
    return {{context.createId("d"), index}};
  }
  isl::pw_aff getOffset(const LoopStep &point, const TileLoop &tile) const {
    return context.getParameter(point.dimension.id)
        .sub(tile.number.scale(context.getValue(tile.size)));
  }
  bool isContiguous(const Operand &operand, const Axis &axis) const {
    return llvm::none_of(operand.reads, [&](const Access *read) {
      return isScattered(axis.strides[read - statement.accesses.data()]);
    });
  }
  SmallVector<const Access *> findInvariantGathers() const;
  SmallVector<const Access *> findUniformReads() const;
  Plans planDeepPack(const DeepOperand &deep, const TileLoop &panel,
                     Plans users);
  Plans planPack(const Operand &operand, std::array<const Axis *, 2> axes,
                 std::array<const LoopStep *, 2> points,
                 std::array<const TileLoop *, 2> tiles, Plans users);

  IslContext &context;
  const Statement &statement;
  const PointLoops &loops;
  LoopStep rows, columns, depth;
};
} // namespace

/// LLVM hoists other invariant loads, but not these.
SmallVector<const Access *> PointPlanner::findInvariantGathers() const {
  SmallVector<const Access *> reads;
  for (auto [position, access] : llvm::enumerate(statement.accesses))
    if (loops.vectorized && isScattered(loops.vectorized->strides[position]) &&
        access.scope == statement.scope && loops.inner.size() == 1 &&
        loops.inner.front().strides[position] == Stride::Zero &&
        llvm::none_of(loops.accumulators, [&](const Accumulator &accumulator) {
          return llvm::is_contained(accumulator.accesses, &access);
        }))
      reads.push_back(&access);
  return reads;
}

/// LLVM does not know that the stores of the vector loop leave these alone.
SmallVector<const Access *> PointPlanner::findUniformReads() const {
  DenseSet<const Buffer *> written;
  SmallVector<const Access *> reads;
  for (auto [position, access] : llvm::enumerate(statement.accesses)) {
    if (access.isWrite)
      written.insert(access.buffer);
    if (!written.contains(access.buffer) && access.scope == statement.scope &&
        loops.vectorized->strides[position] == Stride::Zero)
      reads.push_back(&access);
  }
  return reads;
}

Plans PointPlanner::planBlock() {
  Plans plans = around(RunStep());
  for (const Axis &axis : llvm::reverse(loops.inner)) {
    depth = loopOver(axis.index);
    plans = around(depth, std::move(plans));
  }
  if (!loops.accumulators.empty())
    plans = around(
        AccumulateStep{loops.accumulators, false, findInvariantGathers()},
        std::move(plans));
  if (loops.vectorized) {
    LoopStep step = columns = loopOver(loops.vectorized->index);
    step.lanes = loops.lanes;
    step.vectors = loops.vectors;
    plans = around(step, std::move(plans));
  }
  if (loops.vectorized && loops.inner.empty() && !statement.hasLoop)
    if (auto reads = findUniformReads(); !reads.empty())
      plans = around(AccumulateStep{{}, false, reads}, std::move(plans));
  if (loops.jammed) {
    LoopStep step = rows = loopOver(loops.jammed->index);
    step.jam = loops.jam;
    step.jamsOnlySums = statement.hasLoop && !loops.vectorized;
    plans = around(step, std::move(plans));
  }
  return plans;
}

/// Copies `operand` to a matrix along `axes`, in the order in which it lies.
Plans PointPlanner::planPack(const Operand &operand,
                             std::array<const Axis *, 2> axes,
                             std::array<const LoopStep *, 2> points,
                             std::array<const TileLoop *, 2> tiles,
                             Plans users) {
  LoopStep outer = *points[0], inner = *points[1];
  if (isContiguous(operand, *axes[1]))
    inner.lanes = loops.lanes;
  else
    std::swap(outer, inner);
  SmallVector<isl::pw_aff> place = {getOffset(*points[0], *tiles[0]),
                                    getOffset(*points[1], *tiles[1])};
  Plans plans =
      around(outer, around(inner, around(CopyStep{operand, {}, place})));
  llvm::append_range(plans, users);
  return around(
      PackStep{operand.value, {tiles[0]->size, tiles[1]->size}, place},
      std::move(plans));
}

Plans PointPlanner::planDeepPack(const DeepOperand &deep, const TileLoop &panel,
                                 Plans users) {
  CopyStep copy{{deep.read->op->getResult(0), {}, {}}, {}, {}};
  copy.operand.reads.insert(deep.read);
  while (copy.coordinates.size() < deep.read->subscripts.size())
    copy.coordinates.push_back(context.createId("e"));
  isl::pw_aff column = getOffset(columns, panel);
  copy.subscripts = {
      context.getParameter(copy.coordinates[deep.dim]).sub(deep.first), column};
  Plans plans = around(columns, around(copy));
  llvm::append_range(plans, users);
  return around(
      PackStep{copy.operand.value,
               {loops.maxDepth, panel.size},
               {deep.read->subscripts[deep.dim].sub(deep.first), column}},
      std::move(plans));
}

Plans PointPlanner::planPacks(ArrayRef<TileLoop> tiles, Plans block) {
  auto getTile = [&](const Axis &axis) {
    return llvm::find_if(tiles, [&](const TileLoop &tile) {
      return tile.index.get() == axis.index.get();
    });
  };
  TileLoop panel{loops.vectorized->index, loops.getWidth()};
  LoopStep panels = loopOver(panel.getTileIndex(context));
  panel.number = context.getParameter(panels.dimension.id);

  for (const DeepOperand &deep : loops.deepOperands)
    block = planDeepPack(deep, panel, std::move(block));
  if (loops.inner.empty())
    return around(panels, std::move(block));

  const Axis &inner = loops.inner.front();
  for (const Operand &operand : loops.columnOperands)
    block = planPack(operand, {&inner, &*loops.vectorized}, {&depth, &columns},
                     {getTile(inner), &panel}, std::move(block));
  block = around(panels, std::move(block));
  for (const Operand &operand : loops.rowOperands)
    block =
        planPack(operand, {&*loops.jammed, &inner}, {&rows, &depth},
                 {getTile(*loops.jammed), getTile(inner)}, std::move(block));
  return block;
}

Plans PointPlanner::planOuterLoops(Plans body) {
  Indices indices = llvm::map_to_vector(
      loops.outer, [](const Axis &axis) { return axis.index; });
  // No dependence runs backward along either loop, so none joins two points of
  // one diagonal, and the processor overlaps them.
  if (loops.isDiagonal) {
    Index &rows = indices[indices.size() - 2];
    indices.back() = std::exchange(rows, rows.add(indices.back()));
  }
  for (const Index &index : llvm::reverse(indices))
    body = around(loopOver(index), std::move(body));
  return body;
}

Plans poly::planPointLoops(IslContext &context, const Statement &statement,
                           const PointLoops &loops, ArrayRef<TileLoop> tiles) {
  PointPlanner planner(context, statement, loops);
  Plans plans = planner.planBlock();
  if (loops.packs())
    plans = planner.planPacks(tiles, std::move(plans));
  return planner.planOuterLoops(std::move(plans));
}
