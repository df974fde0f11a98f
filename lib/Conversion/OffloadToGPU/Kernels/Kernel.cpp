//===- Kernel.cpp - From the body of a launch to kernels ------------------===//
//
// A launch gets a few kernels, and the host picks the first that suits the
// sizes. The last takes any: its blocks step through the grid.
//
//===----------------------------------------------------------------------===//

#include "Kernel.h"

#include "Block.h"
#include "Callees.h"
#include "Combine.h"
#include "Narrow.h"

#include "pare/Support/Combiners.h"
#include "pare/Support/Remarks.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;
using offload::LaunchOp;

static constexpr Remarks kRemarks("convert-offload-to-gpu");

/// The most blocks that CUDA takes along x, y and z.
static constexpr int64_t kMaxBlocks[] = {INT32_MAX, 65535, 65535};

/// Has the host compute the indices and conditions that all points agree on.
static void hoistInvariants(LaunchOp launch) {
  launch.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto isIndexOrFlag = [](Type type) {
      return type.isIndex() || type.isInteger(1);
    };
    if (!isSafeToHoist(op) ||
        !llvm::all_of(op->getResultTypes(), isIndexOrFlag) ||
        llvm::any_of(op->getOperands(),
                     [&](Value value) { return launch.isPrivate(value); }))
      return WalkResult::advance();
    // The host branches on these, also where the body would not get to them.
    dropPromises(op);
    op->moveBefore(launch);
    return WalkResult::skip();
  });
}

static void cleanUp(gpu::GPUFuncOp kernel) {
  IRRewriter rewriter(kernel);
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, kernel);
  (void)runRegionDCE(rewriter, kernel.getBody());
}

namespace {
class Outliner {
public:
  Outliner(ImplicitLocOpBuilder &builder, LaunchOp launch, SymbolTable &kernels)
      : host(launch.getLoc(), builder), launch(launch), kernels(kernels),
        extents(llvm::reverse(launch.getExtents())),
        combinations(host, launch.getRegion()) {
    auto function = launch->getParentOfType<FunctionOpInterface>();
    name = mangle("kernel", function ? function.getName() : "");
  }

  void run(ArrayRef<Mapping> mappings);

private:
  /// Whether the blocks are fewer than the tiles, and so step through them.
  bool isStrided(const Mapping &mapping) const {
    return !mapping.isNarrow || !combinations.empty();
  }
  void buildBody(KernelBuilder &builder, const Mapping &mapping,
                 SmallVector<Value> origin = {});
  SmallVector<Value> countBlocks(const Mapping &mapping);
  Value suits(const Mapping &mapping, ValueRange blocks);

  IndexBuilder host;
  LaunchOp launch;
  SymbolTable &kernels;
  /// Along x, y and z. The last index goes to x, along which a warp lies.
  SmallVector<Value> extents;
  Combinations combinations;
  std::string name;
};
} // namespace

void Outliner::buildBody(KernelBuilder &builder, const Mapping &mapping,
                         SmallVector<Value> origin) {
  size_t dim = origin.size();
  if (dim == extents.size())
    return runTile(builder, launch, mapping, origin);
  auto axis = static_cast<gpu::Dimension>(extents.size() - 1 - dim);
  int64_t tile = mapping.axes[dim].getTile();
  auto runFrom = [&](Value start, ValueRange) {
    origin.push_back(start);
    buildBody(builder, mapping, origin);
    return SmallVector<Value>();
  };
  Value first = builder.scale(gpu::BlockIdOp::create(builder, axis), tile);
  if (isStrided(mapping))
    builder.repeat(first, launch.getExtents()[dim],
                   builder.scale(gpu::GridDimOp::create(builder, axis), tile),
                   {}, runFrom);
  else
    runFrom(first, {});
}

SmallVector<Value> Outliner::countBlocks(const Mapping &mapping) {
  Value one = host.index(1);
  Value room = host.index(Combinations::kMaxBlocks);
  SmallVector<Value> blocks;
  for (auto [extent, axis, most] :
       llvm::zip(extents, llvm::reverse(mapping.axes), kMaxBlocks)) {
    // This rounds a positive extent up without overflow.
    Value count =
        host.add(host.quotient(host.sub(extent, one), axis.getTile()), one);
    if (!combinations.empty()) {
      count = host.createOrFold<arith::MinUIOp>(count, room);
      room = host.createOrFold<arith::DivUIOp>(room, count);
    } else if (isStrided(mapping)) {
      count = host.createOrFold<arith::MinUIOp>(count, host.index(most));
    }
    blocks.push_back(count);
  }
  blocks.resize(LaunchOp::kMaxGridRank, one);
  return blocks;
}

Value Outliner::suits(const Mapping &mapping, ValueRange blocks) {
  SmallVector<Value> tests;
  auto requireAtLeast = [&](Value value, int64_t least) {
    if (least > 0)
      tests.push_back(host.atMost(host.index(least), value));
  };
  for (auto [count, most] : llvm::zip_equal(blocks, kMaxBlocks))
    tests.push_back(host.atMost(count, host.index(most)));
  for (const SharedTile &tile : mapping.tiles)
    for (int64_t dim : llvm::seq(tile.buffer.getType().getRank()))
      requireAtLeast(host.createOrFold<memref::DimOp>(tile.buffer, dim), 1);

  // These only choose among right kernels, so they may wrap.
  Value points = host.index(1);
  for (Value extent : extents)
    points = host.mul(extent, points);
  requireAtLeast(points, mapping.minPoints);
  if (mapping.maxPoints)
    tests.push_back(host.atMost(points, host.index(*mapping.maxPoints)));
  requireAtLeast(extents.front(), mapping.minLastExtent);
  if (scf::ForOp loop = mapping.loop) {
    GridBox grid(host, launch,
                 SmallVector<Value>(extents.size(), host.index(0)),
                 launch.getExtents());
    Value end = grid.getGreatest(loop.getUpperBound());
    requireAtLeast(host.sub(end, grid.getLeast(loop.getLowerBound())),
                   mapping.minIterations);
  }
  return host.all(tests);
}

void Outliner::run(ArrayRef<Mapping> mappings) {
  OpBuilder::InsertPoint end = host.saveInsertionPoint();
  for (const Mapping &mapping : mappings) {
    SmallVector<Value> blocks = countBlocks(mapping);
    Value isChosen =
        mapping.isNarrow ? suits(mapping, blocks) : host.flag(true);
    if (matchPattern(isChosen, m_Zero()))
      continue;

    KernelBuilder builder(launch.getLoc(), name, kernels, mapping.threads);
    buildBody(builder, mapping);
    combinations.lowerIn(builder);
    builder.closeBarrierRegions();
    // No memref outlives the block that makes it, so a thread needs each once.
    gpu::GPUFuncOp kernel = builder.getKernel();
    kernel.walk([&](memref::AllocaOp alloca) {
      if (alloca->getBlock() != &kernel.front())
        alloca->moveBefore(&kernel.front().front());
    });
    cleanUp(kernel);
    // Without this, ptxas spills registers to make room for more blocks.
    kernel->setAttr(NVVM::NVVMDialect::getMinctasmAttrName(),
                    builder.getI32IntegerAttr(mapping.fitsTwice ? 2 : 1));

    scf::IfOp choice;
    if (mapping.isNarrow) {
      auto tiles = llvm::map_to_vector(llvm::reverse(mapping.axes),
                                       std::mem_fn(&Axis::getTile));
      Value fits = narrowIndices(builder, host, extents, tiles);
      cleanUp(kernel);
      choice = scf::IfOp::create(host, host.all({fits, isChosen}),
                                 /*withElseRegion=*/true);
      host.setInsertionPointToStart(choice.thenBlock());
    }
    builder.launch(host, {blocks[0], blocks[1], blocks[2]});
    combinations.join(host, blocks, name, kernels);
    if (choice)
      host.setInsertionPointToStart(choice.elseBlock());
  }
  host.restoreInsertionPoint(end);
  combinations.release(host);
}

LogicalResult pare::outlineAndLaunch(ImplicitLocOpBuilder &builder,
                                     LaunchOp launch, SymbolTable &kernels,
                                     const KernelOptions &options) {
  if (failed(copyCallees(launch, kernels)))
    return failure();
  hoistInvariants(launch);
  if (launch.getParameterBytes() > LaunchOp::kMaxParameterBytes)
    return emitError(launch.getLoc(),
                     "the launch uses more buffers and values than fit the ")
           << LaunchOp::kMaxParameterBytes << " bytes of a kernel's parameters";
  SmallVector<Mapping, 0> mappings;
  if (options.tune) {
    StringRef whyNoTiles;
    mappings = getTunedMappings(launch, whyNoTiles);
    if (!whyNoTiles.empty())
      kRemarks.missed(launch, "NoTiles",
                      "the kernel uses no shared memory: " + whyNoTiles);
    for (const Mapping &mapping : mappings)
      kRemarks.passed(launch, "Kernel", mapping.describe());
  }
  mappings.push_back(getGeneralMapping(launch));
  Outliner(builder, launch, kernels).run(mappings);
  return success();
}
