//===- DeriveTransfers.cpp - From the parts of a launch to transfers ------===//
//
//   launch writes(%a[o][s])   =>   if the grid has a point {
//                                    %d = map implicit %a
//                                    to_device %d[o][s]
//                                    launch writes(%d[o][s])
//                                    unmap %d
//                                  }
//
// A value in which buffers take turns gets a choice between their mirrors,
// which can outlive the loop that swaps them.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/Offload/Transforms/Passes.h"

#include "Buffers.h"
#include "Transfers.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

/// Whether `condition` holds only if `extent` is positive.
static bool testsExtent(Value condition, Value extent) {
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  if (!test || test.getPredicate() != arith::CmpIPredicate::sgt ||
      !isZeroInteger(test.getRhs()))
    return false;
  Value smallest = test.getLhs();
  for (unsigned step = 0; step < LaunchOp::kMaxGridRank; ++step) {
    auto min = smallest.getDefiningOp<arith::MinSIOp>();
    if (smallest == extent || (min && min.getRhs() == extent))
      return true;
    if (min)
      smallest = min.getLhs();
  }
  return false;
}

static bool isPositiveAt(LaunchOp launch, Value extent) {
  auto parent = dyn_cast<scf::IfOp>(launch->getParentOp());
  return getConstantIntValue(extent).value_or(0) > 0 ||
         (parent && parent.thenBlock() == launch->getBlock() &&
          testsExtent(parent.getCondition(), extent));
}

bool offload::hasPoint(LaunchOp launch) {
  return llvm::all_of(launch.getExtents(), [&](Value extent) {
    return isPositiveAt(launch, extent);
  });
}

void offload::skipEmptyGrid(RewriterBase &rewriter, LaunchOp launch) {
  Location loc = launch.getLoc();
  rewriter.setInsertionPoint(launch);
  if (hasPoint(launch))
    return;
  Value smallest = launch.getExtents().front();
  for (Value extent : launch.getExtents().drop_front())
    smallest = arith::MinSIOp::create(rewriter, loc, smallest, extent);
  Value isPositive =
      arith::CmpIOp::create(rewriter, loc, arith::CmpIPredicate::sgt, smallest,
                            arith::ConstantIndexOp::create(rewriter, loc, 0));
  auto guard =
      scf::IfOp::create(rewriter, loc, isPositive, /*withElseRegion=*/false);
  rewriter.moveOpBefore(launch, guard.thenYield());
  rewriter.setInsertionPoint(launch);
}

/// Values of which `buffer` equals one. For a view of buffers that take turns,
/// these are the same views of each.
static SmallVector<Value> buildCandidates(OpBuilder &builder, Value buffer) {
  Value root = getRoot(buffer);
  SmallVector<Value> origins = getOrigins(root);
  if (origins.front() == root)
    return {buffer};
  // What does not depend on the root need not be copied, but does no harm.
  std::optional<SetVector<Operation *>> ops =
      getDefinition(buffer, [&](Value value) {
        Operation *op = value.getDefiningOp();
        return value == root || !op || !mayRunAnywhere(op) ||
               op->hasTrait<ImmutableRead>();
      });
  if (!ops)
    return {buffer};
  // The last match counts, since a buffer may take the address of a freed one.
  DominanceInfo dominance;
  llvm::sort(origins, [&](Value lhs, Value rhs) {
    Operation *earlier = getRoot(lhs).getDefiningOp();
    Operation *later = getRoot(rhs).getDefiningOp();
    return later && (!earlier || dominance.properlyDominates(earlier, later));
  });
  return llvm::map_to_vector(origins, [&](Value origin) {
    IRMapping mapping;
    mapping.map(root, origin);
    for (Operation *op : *ops)
      builder.clone(*op, mapping);
    return mapping.lookupOrDefault(buffer);
  });
}

/// Maps `buffer` around `user`.
static Value mapAround(PatternRewriter &rewriter, Operation *user,
                       Value buffer) {
  Location loc = user->getLoc();
  Value chosen;
  rewriter.setInsertionPoint(user);
  for (Value origin : buildCandidates(rewriter, buffer)) {
    rewriter.setInsertionPoint(user);
    Value mirror = MapOp::create(
        rewriter, loc,
        isOffloadBuffer(skipCasts(origin)) ? skipCasts(origin) : origin,
        /*implicit=*/true);
    Value typed = mirror;
    if (mirror.getType() != buffer.getType())
      typed = memref::CastOp::create(rewriter, loc, buffer.getType(), mirror);
    chosen = chosen ? arith::SelectOp::create(
                          rewriter, loc,
                          SameOp::create(rewriter, loc, buffer, origin), typed,
                          chosen)
                    : typed;
    rewriter.setInsertionPointAfter(user);
    UnmapOp::create(rewriter, loc, mirror, /*discard=*/false);
  }
  rewriter.setInsertionPoint(user);
  return skipCasts(chosen);
}

static LogicalResult deriveMirrors(LaunchOp launch, PatternRewriter &rewriter) {
  SmallVector<Value> buffers;
  for (const auto &[buffer, parts] : groupParts(launch))
    if (getMaps(buffer).empty())
      buffers.push_back(buffer);
  if (buffers.empty())
    return failure();

  skipEmptyGrid(rewriter, launch);
  DenseMap<Value, Value> mirrors;
  for (Value buffer : buffers)
    mirrors[buffer] = mapAround(rewriter, launch, buffer);
  rewriter.modifyOpInPlace(launch, [&] {
    launch->walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (Value mirror = mirrors.lookup(skipCasts(use.get())))
          use.set(mirror);
    });
  });
  return success();
}

static LogicalResult deriveToDevice(LaunchOp launch,
                                    PatternRewriter &rewriter) {
  auto groups = groupParts(launch);
  if (llvm::any_of(llvm::make_first_range(groups),
                   [](Value buffer) { return getMaps(buffer).empty(); }))
    return failure();
  groups.remove_if([](const auto &group) {
    return llvm::none_of(getMaps(group.first),
                         [](MapOp map) { return map.getImplicit(); });
  });
  if (llvm::all_of(llvm::make_second_range(groups), [&](const auto &parts) {
        return followsToDevice(launch, parts);
      }))
    return failure();

  skipEmptyGrid(rewriter, launch);
  for (const auto &parts : llvm::make_second_range(groups))
    ToDeviceOp::create(rewriter, launch.getLoc(), parts, /*discard=*/false);
  return success();
}

static LogicalResult derivePrefetch(PrefetchOp prefetch,
                                    PatternRewriter &rewriter) {
  BufferPart part = prefetch.getPart();
  if (getMaps(part.buffer).empty())
    part.buffer = mapAround(rewriter, prefetch, part.buffer);
  rewriter.replaceOpWithNewOp<ToDeviceOp>(prefetch, part,
                                          prefetch.getDiscard());
  return success();
}

void offload::populateDeriveTransfersPatterns(RewritePatternSet &patterns) {
  patterns.add(deriveMirrors).add(deriveToDevice).add(derivePrefetch);
}
