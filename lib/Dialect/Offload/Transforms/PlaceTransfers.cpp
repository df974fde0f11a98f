//===- PlaceTransfers.cpp - The --place-transfers pass --------------------===//

#include "pare/Dialect/Offload/Transforms/Passes.h"

#include "Buffers.h"
#include "Transfers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Support/Rewrites.h"
#include "pare/Support/TailCalls.h"

namespace mlir::pare {
#define GEN_PASS_DEF_PLACETRANSFERSPASS
#include "pare/Dialect/Offload/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

template <typename... Ops>
static SmallVector<Operation *> findAll(Operation *function) {
  return findOps(function, llvm::IsaPred<Ops...>);
}

static void apply(void (*populate)(RewritePatternSet &), Operation *function,
                  ArrayRef<Operation *> ops) {
  if (ops.empty())
    return;
  RewritePatternSet patterns(ops.front()->getContext());
  populate(patterns);
  rewriteWithoutFolding(ops, std::move(patterns), &function->getRegion(0));
}

static bool fitsBudget(Operation *function, ArrayRef<Operation *> maps,
                       uint64_t budget) {
  DenseSet<Value> buffers;
  for (Operation *map : maps)
    buffers.insert(cast<MapOp>(map).getBuffer());
  uint64_t cost = 0;
  function->walk([&](Operation *) { cost += buffers.size(); });
  if (cost > budget)
    kTransferRemarks.missed(function, "OverBudget",
                            "no data stays on the device, since the function "
                            "is past the budget");
  return cost <= budget;
}

bool offload::repeatsIn(Operation *op, Operation *scope) {
  for (; op != scope; op = op->getParentOp()) {
    auto branch = dyn_cast<RegionBranchOpInterface>(op->getParentOp());
    if (op->getBlock()->isReachable(op->getBlock()) ||
        (branch && branch != scope &&
         branch.isRepetitiveRegion(op->getParentRegion()->getRegionNumber())))
      return true;
  }
  return false;
}

/// Says how far an implicit mirror got, and returns whether it left a loop.
static bool explain(MapOp map, Operation *function) {
  auto launches = llvm::to_vector(
      llvm::make_filter_range(getMirrorUsers(map), llvm::IsaPred<LaunchOp>));
  if (!map.getImplicit() || launches.empty())
    return false;
  if (repeatsIn(map, function))
    kTransferRemarks.missed(
        map, "MovedInLoop",
        runsRegionsInOrder(map->getParentOp()) || map->getParentOp() == function
            ? "a buffer moves in each iteration of a loop, which defines it"
            : "a buffer moves in each iteration of a loop, which may run in "
              "parallel");
  bool isHoisted = llvm::any_of(launches, [&](Operation *launch) {
    return repeatsIn(launch, map->getParentOp());
  });
  if (isHoisted || launches.size() > 1)
    kTransferRemarks.passed(map, "KeptOnDevice",
                            isHoisted
                                ? "a buffer stays on the device across a loop"
                                : "a buffer stays on the device across " +
                                      Twine(launches.size()) + " launches");
  return isHoisted;
}

static void place(Operation *function, std::optional<uint64_t> budget,
                  TransferCounts &counts) {
  if (findAll<LaunchOp, MapOp, PrefetchOp>(function).empty())
    return;
  // There, a value may be defined by itself.
  IRRewriter rewriter(function->getContext());
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  if (budget)
    carryViews(function);

  size_t numGiven = findAll<MapOp>(function).size();
  SmallVector<Operation *> users = findAll<LaunchOp, PrefetchOp>(function);
  llvm::erase_if(users, [](Operation *op) {
    return llvm::none_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>);
  });
  apply(populateDeriveTransfersPatterns, function, users);
  SmallVector<Operation *> maps = findAll<MapOp>(function);
  counts.derived += maps.size() - numGiven;

  if (budget && fitsBudget(function, maps, *budget)) {
    apply(populateKeepOnDevicePatterns, function, maps);
    size_t numBefore = std::exchange(maps, findAll<MapOp>(function)).size();
    counts.cancelled += numBefore - maps.size();
    for (Operation *map : maps)
      counts.hoisted += explain(cast<MapOp>(map), function);
  }

  numGiven = findAll<EvictOp, ToHostOp>(function).size();
  apply(populateExplicitTransfersPatterns, function, maps);
  counts.writeBacks += findAll<EvictOp, ToHostOp>(function).size() - numGiven;
}

TransferCounts offload::placeTransfers(ModuleOp module,
                                       std::optional<uint64_t> budget) {
  if (budget)
    inlineSteps(module);
  TransferCounts counts;
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    // Nothing may be left to do after a marked tail call.
    bool jumps = function->hasAttr(kTailConventionAttrName);
    place(function, jumps ? std::nullopt : budget, counts);
    return WalkResult::skip();
  });
  return counts;
}

namespace {
struct PlaceTransfers : pare::impl::PlaceTransfersPassBase<PlaceTransfers> {
  using Base::Base;

  void runOnOperation() override {
    TransferCounts counts = placeTransfers(getOperation(), budget.getValue());
    numDerived += counts.derived;
    numCancelled += counts.cancelled;
    numHoisted += counts.hoisted;
    numWriteBacks += counts.writeBacks;
  }
};
} // namespace
