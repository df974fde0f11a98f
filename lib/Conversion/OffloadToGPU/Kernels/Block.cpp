//===- Block.cpp - What a block of threads does ---------------------------===//
//
// All threads of a block must meet at each barrier, so the guards around a
// shared loop become conditions of the points. A loop with tiles runs in
// chunks, and fetches for the next while it computes:
//
//   fetched = fetch(first)
//   for chunk = first to end step size
//     tiles = fetched
//     fetched = fetch(chunk + size)
//     barrier
//     for k in chunk, for each of the thread's points: body, loading from tiles
//     barrier
//
//===----------------------------------------------------------------------===//

#include "Block.h"

#include "Combine.h"
#include "Lockstep.h"

#include "pare/Support/Speculation.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;
using offload::LaunchOp;

namespace {
class BlockEmitter {
public:
  BlockEmitter(KernelBuilder &builder, LaunchOp launch, const Mapping &mapping,
               ValueRange origin);

  void run();

private:
  void createPoints();
  void runBlock(Block &block);
  void runGuard(scf::IfOp guard);
  void runOuterLoop(scf::ForOp outer);
  void runInChunks();
  SmallVector<Value> runChunk(Value start, Value end, ValueRange sums);
  SmallVector<Value> runIteration(Value start, Value offset, int64_t lead,
                                  ValueRange sums, bool isInAllRanges);
  bool runsTogether(Operation &op) const;
  bool loadFromTile(Operation &op);

  /// Calls `visit` for each element of a tile that this thread copies.
  using ElementVisitor = function_ref<void(
      const SharedTile &, Value array, ValueRange coordinates, Value exists)>;
  void forEachOwnElement(ElementVisitor visit);
  SmallVector<Value> fetch(Value start);
  void fillTiles(ValueRange fetched);

  KernelBuilder &builder;
  LaunchOp launch;
  const Mapping &mapping;
  scf::ForOp loop;
  SmallVector<Value> origin;
  GridBox box;
  SmallVector<Value> arrays;
  SmallVector<Point, 0> points;
  /// How far into the block's span of each variable this thread starts.
  DenseMap<Value, Value> offsets;
};
} // namespace

static SmallVector<Value> getTileSizes(IndexBuilder &builder,
                                       const Mapping &mapping) {
  return llvm::map_to_vector<6>(mapping.axes, [&](const Axis &axis) {
    return builder.index(axis.getTile());
  });
}

BlockEmitter::BlockEmitter(KernelBuilder &builder, LaunchOp launch,
                           const Mapping &mapping, ValueRange origin)
    : builder(builder), launch(launch), mapping(mapping), loop(mapping.loop),
      origin(origin),
      box(builder, launch, origin, getTileSizes(builder, mapping)) {
  for (const SharedTile &tile : mapping.tiles)
    arrays.push_back(builder.addSharedArray(
        tile.buffer.getType().getElementType(), tile.size));
}

void BlockEmitter::createPoints() {
  Value thread = builder.getThread();
  SmallVector<Value> &common = points.emplace_back().conditions;
  if (mapping.getWorkingThreads() < mapping.threads)
    common.push_back(
        builder.less(thread, builder.index(mapping.getWorkingThreads())));
  if (mapping.lanes > 1)
    common.push_back(builder.less(builder.remainder(thread, mapping.lanes),
                                  builder.index(1)));

  Value rest = builder.quotient(thread, mapping.lanes);
  for (auto [index, extent, start, axis] : llvm::reverse(llvm::zip_equal(
           launch.getIndices(), launch.getExtents(), origin, mapping.axes))) {
    Value own = builder.scale(builder.remainder(rest, axis.threads), axis.run);
    rest = builder.quotient(rest, axis.threads);
    offsets[index] = own;
    Value first = builder.add(start, own);
    SmallVector<Point, 0> more;
    for (int64_t number : llvm::seq(axis.points)) {
      int64_t lead =
          number / axis.run * axis.run * axis.threads + number % axis.run;
      Value value = builder.add(first, builder.index(lead));
      Value isInGrid = builder.less(value, extent);
      for (Point point : points) {
        point.values.map(index, value);
        point.leads[index] = lead;
        if (axis.getTile() > 1)
          point.conditions.push_back(isInGrid);
        more.push_back(std::move(point));
      }
    }
    points = std::move(more);
  }
}

void BlockEmitter::forEachOwnElement(ElementVisitor visit) {
  for (auto [tile, array] : llvm::zip_equal(mapping.tiles, arrays)) {
    int64_t volume = tile.getVolume();
    for (int64_t first = 0; first < volume; first += mapping.threads) {
      Value rest = builder.add(builder.getThread(), builder.index(first));
      Value exists = first + mapping.threads <= volume
                         ? builder.flag(true)
                         : builder.less(rest, builder.index(volume));
      SmallVector<Value> coordinates(tile.shape.size());
      for (size_t dim : llvm::reverse(llvm::seq(tile.shape.size()))) {
        coordinates[dim] =
            dim == 0 ? rest : builder.remainder(rest, tile.shape[dim]);
        rest = builder.quotient(rest, tile.shape[dim]);
      }
      visit(tile, array, coordinates, exists);
    }
  }
}

/// Where a tile sticks out of its buffer, it gets the last element instead. No
/// active point uses that, and it costs less than a branch.
SmallVector<Value> BlockEmitter::fetch(Value start) {
  // The counters of outer loops are the same for all points.
  Point corner;
  corner.values = points.front().values;
  corner.values.map(launch.getIndices(), origin);
  if (loop)
    corner.values.map(loop.getInductionVar(), start);

  SmallVector<Value> fetched;
  forEachOwnElement([&](const SharedTile &tile, Value, ValueRange coordinates,
                        Value) {
    SmallVector<Value> subscripts(tile.buffer.getType().getRank(),
                                  builder.index(0));
    for (auto [first, coordinate] : llvm::zip_equal(tile.corner, coordinates)) {
      Value sum = builder.index(first.constant);
      for (auto [variable, factor] : first.factors)
        sum = builder.add(builder.scale(corner[variable], factor), sum);
      sum = builder.add(sum, coordinate);
      for (Value stride : first.stride)
        sum = builder.mul(sum, stride);
      subscripts[first.dim] = builder.add(sum, subscripts[first.dim]);
    }
    for (auto [dim, subscript] : llvm::enumerate(subscripts)) {
      Value size = builder.createOrFold<memref::DimOp>(tile.buffer, dim);
      subscript = arith::MinUIOp::create(builder, subscript,
                                         builder.sub(size, builder.index(1)));
    }
    fetched.push_back(memref::LoadOp::create(builder, tile.buffer, subscripts));
  });
  return fetched;
}

void BlockEmitter::fillTiles(ValueRange fetched) {
  forEachOwnElement([&](const SharedTile &tile, Value array,
                        ValueRange coordinates, Value exists) {
    Value place = builder.index(0);
    for (auto [coordinate, stride] : llvm::zip_equal(coordinates, tile.strides))
      place = builder.add(builder.scale(coordinate, stride), place);
    builder.ifThen(exists, [&] {
      memref::StoreOp::create(builder, fetched.front(), array, place);
    });
    fetched = fetched.drop_front();
  });
}

bool BlockEmitter::loadFromTile(Operation &op) {
  for (auto [tile, array] : llvm::zip_equal(mapping.tiles, arrays)) {
    if (!tile.offsets.contains(&op))
      continue;
    // Loads at constant distances from one place can become vector loads.
    Value base = builder.index(0);
    for (auto [variable, step] : tile.steps)
      base = builder.add(builder.scale(offsets.at(variable), step), base);
    DenseMap<int64_t, Value> loaded;
    for (Point &point : points) {
      int64_t distance = tile.offsets.lookup(&op);
      for (auto [variable, step] : tile.steps)
        distance += point.leads.at(variable) * step;
      Value &element = loaded[distance];
      if (!element)
        element = memref::LoadOp::create(
            builder, array, builder.add(base, builder.index(distance)));
      point.values.map(op.getResult(0), element);
    }
    return true;
  }
  return false;
}

/// Runs iteration `offset + lead` of the chunk from `start`, and returns the
/// new sums. Unless `isInAllRanges`, it is not every point's.
SmallVector<Value> BlockEmitter::runIteration(Value start, Value offset,
                                              int64_t lead, ValueRange sums,
                                              bool isInAllRanges) {
  Value counter = builder.add(builder.add(start, offset), builder.index(lead));
  offsets[loop.getInductionVar()] = offset;
  scatter(points, loop.getRegionIterArgs(), sums);
  for (Point &point : points) {
    point.values.map(loop.getInductionVar(), counter);
    point.leads[loop.getInductionVar()] = lead;
    if (!isInAllRanges)
      point.conditions.push_back(
          builder.all({builder.atMost(point[loop.getLowerBound()], counter),
                       builder.less(counter, point[loop.getUpperBound()])}));
  }
  runBlock(*loop.getBody());
  SmallVector<Value> next = gather(points, loop.getYieldedValues());
  if (isInAllRanges)
    return next;
  for (auto [number, point] : llvm::enumerate(points)) {
    Value isInRange = point.conditions.pop_back_val();
    size_t count = loop.getNumResults();
    for (size_t sum : llvm::seq(number * count, (number + 1) * count))
      next[sum] =
          arith::SelectOp::create(builder, isInRange, next[sum], sums[sum]);
  }
  return next;
}

/// Runs the iterations from `start` up to `end`, or a chunk of them.
SmallVector<Value> BlockEmitter::runChunk(Value start, Value end,
                                          ValueRange sums) {
  Value zero = builder.index(0), size = builder.index(mapping.chunk);
  Value lower = loop.getLowerBound(), upper = loop.getUpperBound();
  auto runWhole = [&] {
    return builder.repeat(zero, size, builder.index(mapping.unroll), sums,
                          [&](Value first, ValueRange carried) {
                            SmallVector<Value> current = carried;
                            for (int64_t copy : llvm::seq(mapping.unroll))
                              current =
                                  runIteration(start, first, copy, current,
                                               /*isInAllRanges=*/true);
                            return current;
                          });
  };
  auto runPart = [&] {
    bool areRangesEqual = !launch.isPrivate(lower) && !launch.isPrivate(upper);
    Value count =
        arith::MinSIOp::create(builder, builder.sub(end, start), size);
    return builder.repeat(zero, count, builder.index(1), sums,
                          [&](Value offset, ValueRange carried) {
                            return runIteration(start, offset, 0, carried,
                                                areRangesEqual);
                          });
  };
  Value isWhole = builder.all(
      {builder.atMost(box.getGreatest(lower), start),
       builder.atMost(builder.add(start, size), box.getLeast(upper))});
  return builder.choose(isWhole, runWhole, runPart);
}

void BlockEmitter::runInChunks() {
  Value first = box.getLeast(loop.getLowerBound());
  Value end = box.getGreatest(loop.getUpperBound());
  Value size = builder.index(mapping.chunk);
  Value isWorking =
      mapping.getWorkingThreads() == mapping.threads
          ? builder.flag(true)
          : builder.less(builder.getThread(),
                         builder.index(mapping.getWorkingThreads()));
  SmallVector<Value> initials = gather(points, loop.getInitArgs());
  size_t numSums = initials.size();
  initials.append(fetch(first));
  SmallVector<Value> results = builder.repeat(
      first, end, size, initials, [&](Value start, ValueRange carried) {
        fillTiles(carried.drop_front(numSums));
        // The barrier keeps LLVM from sinking these loads to their use.
        SmallVector<Value> fetched = fetch(builder.add(start, size));
        builder.waitForBlock();
        SmallVector<Value> sums = carried.take_front(numSums);
        sums = builder.choose(
            isWorking, [&] { return runChunk(start, end, sums); },
            [&] { return sums; });
        builder.waitForBlock();
        sums.append(fetched);
        return sums;
      });
  scatter(points, loop.getResults(), results);
}

void BlockEmitter::runOuterLoop(scf::ForOp outer) {
  scatter(points, outer.getResults(),
          repeatForAll(builder, outer, outer.getLowerBound(),
                       outer.getUpperBound(), outer.getStep(),
                       gather(points, outer.getInitArgs()), points,
                       [&] { runBlock(*outer.getBody()); }));
}

void BlockEmitter::runGuard(scf::IfOp guard) {
  Value condition = guard.getCondition();
  bool varies = launch.isPrivate(condition);
  if (varies)
    for (Point &point : points)
      point.conditions.push_back(point[condition]);
  // Bounds on the block's indices may wrap in the general kernel.
  Value mayHold =
      mapping.isNarrow || !varies ? box.mayHold(condition) : nullptr;
  builder.ifThen(mayHold ? mayHold : builder.flag(true),
                 [&] { runBlock(*guard.thenBlock()); });
  if (varies)
    for (Point &point : points)
      point.conditions.pop_back();
}

/// Whether all threads go through `op` side by side, active or not.
bool BlockEmitter::runsTogether(Operation &op) const {
  if (loop)
    return op.isAncestor(loop);
  return isGuard(&op) && (points.size() > 1 || !mapping.tiles.empty());
}

void BlockEmitter::runBlock(Block &block) {
  bool isHot = loop && &block == loop.getBody();
  SetVector<Operation *> pending;
  auto flush = [&] { runForActive(builder, pending.takeVector(), points); };
  for (Operation &op : block.without_terminator()) {
    if (loadFromTile(op))
      continue;
    if (runsTogether(op)) {
      flush();
      if (&op == loop && mapping.lanes > 1)
        runInLanes(builder, loop, points.front(), mapping.lanes);
      else if (&op == loop)
        runInChunks();
      else if (auto outer = dyn_cast<scf::ForOp>(op))
        runOuterLoop(outer);
      else
        runGuard(cast<scf::IfOp>(op));
      continue;
    }
    // It is cheaper to run some ops for nothing than to branch around them.
    bool isHarmless =
        isa<memref::AllocaOp>(op) ||
        (isSafeToHoist(&op) &&
         (isHot ||
          llvm::all_of(op.getResultTypes(), std::mem_fn(&Type::isIntOrIndex))));
    if (isHarmless && llvm::none_of(op.getOperands(), [&](Value operand) {
          return pending.contains(operand.getDefiningOp());
        }))
      runForAll(builder, op, points);
    else
      pending.insert(&op);
  }
  flush();
}

void BlockEmitter::run() {
  createPoints();
  if (!loop && !mapping.tiles.empty()) {
    fillTiles(fetch(nullptr));
    builder.waitForBlock();
  }
  runBlock(*launch.getBody());
}

void kernel::runTile(KernelBuilder &builder, LaunchOp launch,
                     const Mapping &mapping, ValueRange origin) {
  BlockEmitter(builder, launch, mapping, origin).run();
}
