//===- Tuning.cpp - Choosing the kernels of a launch ----------------------===//
//
// The shape of a kernel follows from how the loads of the innermost loop move:
//
//   each is the same along one of two indices   register and shared tiles
//   along the loop, which may be reordered      many threads for each point
//   any other linear way                        shared tiles
//
// Without a loop, a load that runs across the rows goes through a shared tile.
// Any light body runs for a few points at once, so that loads overlap.
//
//===----------------------------------------------------------------------===//

#include "Mapping.h"

#include "pare/Support/Combiners.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;
using offload::LaunchOp;

/// About as many blocks as a large GPU has multiprocessors.
static constexpr int64_t kBlocksToFillDevice = 128;
/// Leaves room for the arrays through which threads combine values.
static constexpr int64_t kMaxTileBytes = kMaxSharedBytes - 8192;
/// The most elements that a thread fetches ahead, in words of 32 bits.
static constexpr int64_t kMaxFetchedWords = 32;
/// The most values that the threads of a block combine, or pass to each other.
static constexpr size_t kMaxExchanged = 4;
/// A thread holds at most so many copies of the body's ops.
static constexpr int64_t kMaxCopiedOps = 1024;
/// An op that becomes dozens of instructions counts as so many.
static constexpr int64_t kCostlyOp = 16;

static int64_t getWords(Type type) {
  return llvm::divideCeil(getElementBytes(type), 4);
}

/// Roughly the instructions in `root`, apart from those for subscripts.
static int64_t weigh(Operation *root) {
  int64_t weight = 0;
  root->walk([&](Operation *op) {
    if (isa<CallOpInterface, memref::AllocaOp>(op) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>) ||
        (op->getNumRegions() > 0 && !isa<LaunchOp, scf::ForOp, scf::IfOp>(op)))
      weight += kMaxCopiedOps;
    else if (isCostly(op))
      weight += kCostlyOp;
    else if (!op->hasTrait<OpTrait::IsTerminator>() &&
             !llvm::is_contained(op->getResultTypes(),
                                 IndexType::get(op->getContext())))
      ++weight;
  });
  return weight;
}

static bool hasVaryingControl(LaunchOp launch) {
  auto varies = [&](Value value) { return launch.isPrivate(value); };
  return launch.getBody()
      ->walk([&](RegionBranchOpInterface op) {
        return WalkResult(failure(
            llvm::any_of(op->getOperands().drop_back(
                             isa<scf::ForOp>(op) ? op->getNumResults() : 0),
                         varies)));
      })
      .wasInterrupted();
}

namespace {
class Planner {
public:
  explicit Planner(LaunchOp launch);

  SmallVector<Mapping, 0> plan();

  StringRef whyNoTiles;

private:
  bool findSharedLoop();
  /// Those that may go through shared memory. Returns whether all of them may.
  bool findLoads(Block &block, SmallVectorImpl<LinearLoad> &loads) const;
  bool addTiles(Mapping mapping, ArrayRef<LinearLoad> loads);
  bool planRegisterTiles(ArrayRef<LinearLoad> loads);
  bool planLanes(ArrayRef<LinearLoad> loads);
  bool planRows(ArrayRef<LinearLoad> loads);
  bool planTransposition();
  void planPlain();
  /// The index before the last along which most of `loads` stay in place.
  std::optional<size_t> findReuseAxis(ArrayRef<LinearLoad> loads) const;
  bool isAtLeast(size_t dim, int64_t extent) const;

  LaunchOp launch;
  Block::BlockArgListType indices;
  DenseSet<Value> written;
  SmallVector<scf::ForOp> innermostLoops;
  scf::ForOp loop;
  SmallVector<Mapping, 0> mappings;
};
} // namespace

Planner::Planner(LaunchOp launch)
    : launch(launch), indices(launch.getIndices()) {
  launch.walk([&](Operation *op) {
    if (isa<memref::StoreOp, memref::AtomicRMWOp>(op))
      written.insert(op->getOperand(1));
    // A loop comes right after those in it.
    if (auto inner = dyn_cast<scf::ForOp>(op);
        inner &&
        (innermostLoops.empty() || !op->isAncestor(innermostLoops.back())))
      innermostLoops.push_back(inner);
  });
}

bool Planner::isAtLeast(size_t dim, int64_t extent) const {
  return getConstantIntValue(LaunchOp(launch).getExtents()[dim])
             .value_or(extent) >= extent;
}

bool Planner::findSharedLoop() {
  auto refuse = [&](StringRef reason) {
    whyNoTiles = reason;
    return false;
  };
  if (innermostLoops.size() > 1)
    return refuse("the launch has several innermost loops");
  scf::ForOp candidate = innermostLoops.front();
  if (!isOneInteger(candidate.getStep()) || candidate.getUnsignedCmp() ||
      !isSmooth(candidate.getLowerBound(), launch) ||
      !isSmooth(candidate.getUpperBound(), launch))
    return refuse("neighbouring points may run the loop over different ranges");
  for (Operation *op = candidate->getParentOp(); op != launch;
       op = op->getParentOp()) {
    auto outer = dyn_cast<scf::ForOp>(op);
    // It runs also where no point passes a guard, and must end there too.
    if (outer ? outer.getUnsignedCmp() ||
                    launch.isPrivate(outer.getLowerBound()) ||
                    launch.isPrivate(outer.getUpperBound()) ||
                    getConstantIntValue(outer.getStep()).value_or(0) <= 0
              : !isGuard(op))
      return refuse("the threads of a block do not reach the loop together");
  }
  loop = candidate;
  return true;
}

bool Planner::findLoads(Block &block,
                        SmallVectorImpl<LinearLoad> &loads) const {
  bool areAll = true;
  for (auto op : block.getOps<memref::LoadOp>()) {
    auto coordinates = getCoordinates(op.getIndices(), launch);
    // A copy would miss later stores, and the copying would race with them.
    if (coordinates && !written.contains(op.getMemRef()) &&
        !LaunchOp(launch).isPrivate(op.getMemRef()))
      loads.push_back({op, std::move(*coordinates)});
    else
      areAll = false;
  }
  return areAll;
}

/// Halves the chunk until the tiles fit.
bool Planner::addTiles(Mapping mapping, ArrayRef<LinearLoad> loads) {
  constexpr int64_t kMinChunk = 4, kSmallTile = 16;
  // More points leave fewer registers.
  int64_t room = kMaxFetchedWords * kSmallTile /
                 std::max(mapping.getPointsPerThread(), kSmallTile);
  do {
    SmallVector<Span> spans;
    for (auto [index, axis] :
         llvm::reverse(llvm::zip_equal(indices, mapping.axes)))
      if (axis.getTile() > 1)
        spans.push_back({index, axis.getTile(), axis.run});
    if (mapping.loop)
      spans.push_back({loop.getInductionVar(), mapping.chunk});
    std::optional<SharedTiles> tiles = layOutTiles(loads, spans, kMaxTileBytes);
    auto getFetched = [&](const SharedTile &tile) {
      return llvm::divideCeilSigned(tile.getVolume(), mapping.threads) *
             getWords(tile.buffer.getType());
    };
    if (tiles && llvm::sum_of(llvm::map_range(*tiles, getFetched)) <= room) {
      mapping.tiles = std::move(*tiles);
      mapping.minIterations = mapping.loop ? mapping.chunk / 2 : 0;
      mapping.unroll = std::min(mapping.unroll, mapping.chunk);
      mappings.push_back(std::move(mapping));
      return true;
    }
  } while ((mapping.chunk /= 2) >= kMinChunk);
  return false;
}

std::optional<size_t> Planner::findReuseAxis(ArrayRef<LinearLoad> loads) const {
  std::optional<size_t> best;
  int64_t mostReused = 1;
  for (size_t dim : llvm::seq(indices.size() - 1)) {
    int64_t reused = llvm::count_if(loads, [&](const LinearLoad &load) {
      return load.variesWith(indices.back()) && !load.variesWith(indices[dim]);
    });
    if (reused >= mostReused && isAtLeast(dim, 4)) {
      best = dim;
      mostReused = reused;
    }
  }
  return best;
}

bool Planner::planRegisterTiles(ArrayRef<LinearLoad> loads) {
  constexpr int64_t kProductWeight = 6;
  constexpr int64_t kSide = 16, kMaxSums = 64, kVectorBytes = 16;
  std::optional<size_t> rows = findReuseAxis(loads);
  if (!rows || !isAtLeast(*rows, kSide) ||
      !isAtLeast(indices.size() - 1, kSide))
    return false;
  int64_t widest = 1, sumWords = 0;
  for (LinearLoad load : loads) {
    if (load.variesWith(indices[*rows]) && load.variesWith(indices.back()))
      return false;
    widest = std::max<int64_t>(widest, getElementBytes(load.op.getType()));
  }
  for (Type type : loop.getResultTypes())
    sumWords += type.isIntOrIndexOrFloat() ? getWords(type) : 16;

  bool isStraight = llvm::all_of(loop.getOps(), [](Operation &op) {
    return isa<memref::LoadOp, scf::YieldOp>(op) || isSafeToHoist(&op);
  });
  bool isProduct = isStraight && weigh(loop) <= kProductWeight;
  auto add = [&](int64_t height, int64_t width, int64_t chunk) {
    Mapping mapping{.axes = SmallVector<Axis>(indices.size()),
                    .threads = kSide * kSide,
                    .loop = loop,
                    .chunk = chunk};
    int64_t vector = std::clamp<int64_t>(kVectorBytes / widest, 1, 4);
    mapping.axes[*rows] = {kSide, height, std::min(height, vector)};
    mapping.axes.back() = {kSide, width, std::min(width, vector)};
    mapping.minLastExtent = kSide / 2;
    // The next iteration's loads then overlap this one's arithmetic.
    if (isStraight)
      mapping.unroll = isProduct ? 8 : weigh(loop) < kCostlyOp ? 2 : 1;
    return addTiles(std::move(mapping), loads);
  };
  int64_t most = std::min(kMaxSums / std::max<int64_t>(sumWords, 1),
                          kMaxCopiedOps / weigh(launch));
  // The largest tiles need most of the registers, and a large grid.
  if (most >= 32 && isProduct && loads.size() <= 2 &&
      add(8, most >= 64 ? 8 : 4, /*chunk=*/8)) {
    Mapping &large = mappings.back();
    large.minPoints =
        kBlocksToFillDevice * large.threads * large.getPointsPerThread();
    large.minLastExtent = large.axes.back().getTile();
    auto outer = loop->getParentOfType<scf::ForOp>();
    bool isInOuterLoop = outer && launch->isAncestor(outer);
    auto isFlat = [](const SharedTile &tile) {
      return std::ssize(tile.shape) > tile.buffer.getType().getRank();
    };
    // Any more than a plain product of `f32`s would then spill.
    large.fitsTwice =
        llvm::none_of(large.tiles, isFlat) && widest <= 4 &&
        llvm::all_of(loop.getResultTypes(), std::mem_fn(&Type::isF32)) &&
        !isInOuterLoop && !hasVaryingControl(launch);
  }
  int64_t side = most >= 16 ? 4 : most >= 4 ? 2 : 1;
  return add(side, side, /*chunk=*/16);
}

bool Planner::planLanes(ArrayRef<LinearLoad> loads) {
  auto isReduction = [&](BlockArgument argument) {
    Operation *update = getUpdate(loop, argument);
    return update && findCombiner(update, argument) &&
           argument.getType().isIntOrIndexOrFloat();
  };
  auto isReadOnly = [&](Operation *op) {
    auto load = dyn_cast<memref::LoadOp>(op);
    return WalkResult(success(
        !isa<memref::StoreOp, memref::AtomicRMWOp, memref::AllocaOp>(op) &&
        !(load && (written.contains(load.getMemRef()) ||
                   launch.isPrivate(load.getMemRef())))));
  };
  SetVector<Value> used;
  getUsedValuesDefinedAbove(loop.getRegion(), used);
  used.remove_if([&](Value value) { return !launch.isPrivate(value); });
  if (loop.getNumResults() == 0 || loop.getNumResults() > kMaxExchanged ||
      !llvm::all_of(loop.getRegionIterArgs(), isReduction) ||
      loop.walk(isReadOnly).wasInterrupted() ||
      used.size() > 4 * kMaxExchanged || !llvm::all_of(used, [](Value value) {
        return value.getType().isIntOrIndexOrFloat();
      }))
    return false;

  auto add = [&](int64_t lanes, std::optional<int64_t> maxPoints) {
    Mapping &mapping = mappings.emplace_back(
        spreadThreads(launch, kMaxThreads, kMaxThreads / lanes));
    mapping.threads *= lanes;
    mapping.loop = loop;
    mapping.lanes = lanes;
    mapping.minIterations = 2 * lanes;
    mapping.maxPoints = maxPoints;
  };
  add(kMaxThreads, /*maxPoints=*/kBlocksToFillDevice * 8);
  // Otherwise points that are neighbours load neighbouring elements already.
  bool isCoalesced = llvm::all_of(loads, [&](const LinearLoad &load) {
    return !load.variesWith(indices.back()) ||
           !load.variesWith(loop.getInductionVar()) ||
           load.isContiguousAlong(loop.getInductionVar());
  });
  if (isCoalesced)
    add(kWarp, std::nullopt);
  return isCoalesced;
}

bool Planner::planRows(ArrayRef<LinearLoad> loads) {
  if (loads.empty() || !isAtLeast(indices.size() - 1, kWarp / 2))
    return false;
  // Where no element is loaded twice, what counts is to have many loads under
  // way. So a block takes few points, and all of its threads fetch for them.
  bool isStreaming = llvm::any_of(loads, [&](const LinearLoad &load) {
    Value counter = loop.getInductionVar();
    return load.variesWith(indices.back()) && load.variesWith(counter) &&
           llvm::none_of(load.coordinates, [&](const Linear &subscript) {
             return subscript.factors.contains(indices.back()) &&
                    subscript.factors.contains(counter);
           });
  });
  bool isNarrowTile = isStreaming && weigh(loop) < 2 * kCostlyOp;
  Mapping mapping{.axes = SmallVector<Axis>(indices.size()),
                  .threads = kMaxThreads,
                  .loop = loop,
                  .chunk = isStreaming ? 64 : kMaxThreads};
  mapping.axes.back().threads = isNarrowTile ? kWarp : kMaxThreads;
  mapping.minLastExtent = mapping.axes.back().threads / 4;
  return addTiles(std::move(mapping), loads);
}

bool Planner::planTransposition() {
  SmallVector<LinearLoad, 0> loads;
  for (Block *block = launch.getBody(); block;) {
    findLoads(*block, loads);
    auto guard = llvm::find_if(*block, [](auto &op) { return isGuard(&op); });
    block = guard == block->end() ? nullptr : &guard->getRegion(0).front();
  }
  for (size_t dim : llvm::reverse(llvm::seq(indices.size() - 1))) {
    auto across = llvm::filter_to_vector<0>(loads, [&](const LinearLoad &load) {
      return load.isContiguousAlong(indices[dim]) &&
             load.variesWith(indices.back());
    });
    if (across.empty() || weigh(launch) > kMaxCopiedOps / 8)
      continue;
    Mapping mapping{.axes = SmallVector<Axis>(indices.size()),
                    .threads = kMaxThreads};
    mapping.axes[dim] = {kMaxThreads / kWarp, 4};
    mapping.axes.back().threads = kWarp;
    return addTiles(std::move(mapping), across);
  }
  return false;
}

void Planner::planPlain() {
  Mapping mapping = spreadThreads(launch, 2 * kWarp);
  if (indices.size() > 1)
    mapping.minLastExtent =
        std::min(mapping.axes.back().threads / 2, kWarp / 2);
  // Consecutive rows share the loads of a stencil.
  std::optional<size_t> dim = 0;
  if (!innermostLoops.empty()) {
    SmallVector<LinearLoad, 0> loads;
    findLoads(*innermostLoops.front().getBody(), loads);
    dim = findReuseAxis(loads);
  }
  int64_t weight = weigh(launch);
  int64_t points = weight <= 40 ? 4 : weight <= 80 ? 2 : 1;
  if (dim && isAtLeast(*dim, mapping.axes[*dim].threads * points)) {
    mapping.axes[*dim].points = points;
    mapping.axes[*dim].run = indices.size() > 1 ? points : 1;
  }
  mappings.push_back(std::move(mapping));
}

SmallVector<Mapping, 0> Planner::plan() {
  if (innermostLoops.empty() && planTransposition())
    return mappings;
  if (!innermostLoops.empty() && findSharedLoop()) {
    SmallVector<LinearLoad, 0> loads;
    bool areAllLinear = findLoads(*loop.getBody(), loads);
    if (!(areAllLinear && planRegisterTiles(loads)) && !planLanes(loads) &&
        !planRows(loads) && !areAllLinear)
      whyNoTiles = "the loop's subscripts are not linear, or it loads from "
                   "buffers that the launch writes";
  }
  planPlain();
  return mappings;
}

SmallVector<Mapping, 0> kernel::getTunedMappings(LaunchOp launch,
                                                 StringRef &whyNoTiles) {
  // One thread gains nothing from narrow indices.
  if (llvm::all_of(launch.getExtents(), isOneInteger) &&
      launch.getOps<scf::ForOp>().empty())
    return {};
  Planner planner(launch);
  SmallVector<Mapping, 0> mappings = planner.plan();
  whyNoTiles = planner.whyNoTiles;
  return mappings;
}
