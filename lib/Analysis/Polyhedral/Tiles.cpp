//===- Tiles.cpp - Tiles that fit the caches ------------------------------===//

#include "Analysis/Polyhedral/Tiles.h"

#include "Analysis/Polyhedral/Costs.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// A row of a tile is this long if it is contiguous, to keep prefetchers busy.
static constexpr int64_t kRowBytes = 2048;
/// The least side of a tile that is read by rows and written by columns.
static constexpr int64_t kTransposeBytes = 256;
static constexpr int64_t kMaxDepth = 512;
static constexpr int64_t kMinCubeSide = 64;
static constexpr int64_t kScalarDepth = 128;
/// Panels per tile. Each tile packs its rows anew, but is a task for a thread.
static constexpr int64_t kPanelsForOneThread = 64;
static constexpr int64_t kPanelsForThreads = 12;

Index TileLoop::getTileIndex(const IslContext &context) const {
  return isl::manage(isl_union_pw_aff_floor(isl_union_pw_aff_scale_down_val(
      index.copy(), context.getValue(size).release())));
}

TileLoops poly::chooseCacheTiles(const Statements &statements,
                                 const Indices &order, bool isContiguous,
                                 const Processor &processor) {
  DenseSet<const Buffer *> buffers;
  int64_t bytes = 1;
  bool hasOnlyLines = true;
  for (const Statement *statement : statements) {
    bytes = std::max<int64_t>(bytes, getWidestElementBytes(*statement));
    for (const Access &access : statement->accesses) {
      buffers.insert(access.buffer);
      hasOnlyLines &= access.subscripts.size() <= 1;
    }
  }
  int64_t row = isContiguous ? kRowBytes / bytes : kSquareTileSize;
  // Such a tile is a single row that is passed again and again, so it may fill
  // half of the first cache.
  if (isContiguous && hasOnlyLines && order.size() == 2)
    row = std::max(row, static_cast<int64_t>(llvm::bit_floor<uint64_t>(
                            processor.firstCacheBytes / 2 /
                            (bytes * std::max(buffers.size(), 1U)))));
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

/// A panel of columns stays in the first cache while the rows pass it, and the
/// rows stay in the second while the panels pass them.
static void addProductTiles(const Statement &statement, const PointLoops &loops,
                            const Processor &processor, bool mayThread,
                            TileLoops &tiles) {
  auto count = [](const Operands &operands) {
    return std::max<int64_t>(std::ssize(operands), 1);
  };
  int64_t bytes = getWidestElementBytes(statement);
  int64_t depth = processor.firstCacheBytes /
                  (loops.getWidth() * bytes * count(loops.columnOperands));
  depth = std::clamp<int64_t>(depth / 8 * 8, 8, kMaxDepth);
  int64_t rows = processor.secondCacheBytes / (mayThread ? 4 : 2) /
                 (depth * bytes * count(loops.rowOperands));
  rows = std::max<int64_t>(rows / loops.jam, kStreams) * loops.jam;
  int64_t panels = loops.rowOperands.empty() ? 1
                   : mayThread               ? kPanelsForThreads
                                             : kPanelsForOneThread;
  tiles.push_back({loops.vectorized->index, loops.getWidth() * panels});
  tiles.push_back({loops.jammed->index, rows});
  if (loops.inner.size() == 1 &&
      (loops.packs() || loops.inner[0].extent > depth))
    tiles.push_back({loops.inner.front().index, depth});
}

TileLoops poly::chooseTiles(const Statement &statement, const PointLoops &loops,
                            const Dependences &dependences,
                            const Processor &processor, bool mayThread) {
  TileLoops tiles;
  for (const Axis &axis : loops.outer)
    tiles.push_back({axis.index, 1});

  if (loops.jammed && loops.vectorized) {
    addProductTiles(statement, loops, processor, mayThread, tiles);
    return tiles;
  }
  if (loops.jammed) {
    tiles.push_back({loops.jammed->index, kSquareTileSize});
    return tiles;
  }
  if (loops.vectorized && (!loops.inner.empty() || statement.hasLoop)) {
    int64_t row = 2 * kRowBytes / getWidestElementBytes(statement);
    tiles.push_back(
        {loops.vectorized->index, statement.hasLoop ? row / 4 : row});
    // Unless each step of the sum starts a stream, it stays within a row.
    if (loops.inner.size() == 1)
      tiles.push_back(
          {loops.inner.front().index,
           llvm::is_contained(loops.inner.front().strides, Stride::Other)
               ? kStreams
               : row});
    return tiles;
  }
  if (statement.hasLoop || !loops.inner.empty())
    return tiles;

  SmallVector<const Axis *> order = loops.getOrder();
  const Axis &innermost = *order.back();
  auto isParallel = [&](const Axis *axis) {
    return dependences.isParallel(axis->index);
  };
  bool isContiguous = !llvm::is_contained(innermost.strides, Stride::Other);
  bool isStreaming =
      isContiguous && llvm::all_of(ArrayRef(order).drop_back(), isParallel);
  // One sweep over an array reuses only the last few rows, which stay in the
  // cache anyway. But threads need a wavefront, and diagonals few rows.
  bool isOneSweep =
      isContiguous && !loops.isDiagonal &&
      llvm::all_of(statement.accesses, [&](const Access &access) {
        return !access.isWrite || access.subscripts.size() >= order.size();
      });
  if (order.size() > 1 && !isStreaming && (!isOneSweep || mayThread)) {
    TileLoops cacheTiles = chooseCacheTiles(
        {&statement},
        llvm::map_to_vector(order, [](const Axis *it) { return it->index; }),
        isContiguous, processor);
    for (auto [tile, axis] : llvm::zip_equal(cacheTiles, order)) {
      if (isContiguous)
        tile.size *= isOneSweep && axis == &innermost ? 2 : 1;
      else if (llvm::count(axis->strides, Stride::Other) ==
               std::ssize(axis->strides))
        tile.size = axis == &innermost ? tile.size : 1;
      else
        tile.size = std::max<int64_t>(
            tile.size, kTransposeBytes / getWidestElementBytes(statement));
    }
    return cacheTiles;
  }

  // The statement streams, so tiles are only something to give to threads.
  tiles.truncate(order.size() - 1);
  if (mayThread && tiles.empty() && isParallel(&innermost))
    tiles.push_back({innermost.index, kStripSize});
  return tiles;
}

int64_t poly::chooseInteriorSize(const PointLoops &loops, unsigned position) {
  if (!loops.vectorized)
    return position == loops.jammed->position ? loops.jam : kScalarDepth;
  return static_cast<int64_t>(llvm::alignTo(
      kMinCubeSide, std::lcm<int64_t>(loops.getWidth(), loops.jam)));
}
