//===- Neighbours.cpp - Consecutive nests as one --------------------------===//
//
// A nest that passes over a buffer once gains only from a neighbour that passes
// over it too. Nests that reuse their data are left to themselves, where they
// are planned much faster.
//
//===----------------------------------------------------------------------===//

#include "Nests.h"
#include "Normalize.h"

#include "Analysis/Polyhedral/LoopModel.h"
#include "pare/Support/Speculation.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxNests = 4;
static constexpr unsigned kMaxDepth = 4;

Operation *pare::getGuardedNest(Operation *op) {
  auto choice = dyn_cast<scf::IfOp>(op);
  if (!choice || choice.getNumResults() > 0 || !choice.elseBlock())
    return nullptr;
  auto getOnlyNest = [](Block *arm) -> Operation * {
    auto rest =
        llvm::make_filter_range(arm->without_terminator(), [](Operation &op) {
          return !isSafeToHoist(&op);
        });
    return llvm::hasSingleElement(rest) ? &*rest.begin() : nullptr;
  };
  Operation *first = getOnlyNest(choice.thenBlock());
  Operation *second = getOnlyNest(choice.elseBlock());
  if (!first || !second)
    return nullptr;
  // Canonicalization swaps the arms of a negated guard.
  if (first->hasAttr(kFinalAttrName))
    return second;
  return second->hasAttr(kFinalAttrName) ? first : nullptr;
}

/// The buffers that have a dimension for each level of the nest in `op`.
static DenseSet<Value> findStreams(Operation *op) {
  Operation *nest = getGuardedNest(op) ? getGuardedNest(op) : op;
  if (!isCountedLoop(nest) || isOffLimits(nest) || nest->getNumResults() > 0 ||
      findUnmodelledOp(nest))
    return {};
  DenseSet<Value> buffers;
  unsigned deepest = 0;
  nest->walk([&](Operation *access) {
    if (!isLoad(access) && !isStore(access))
      return;
    buffers.insert(getBufferOperand(access).get());
    unsigned depth = 0;
    for (Operation *it = access; it != nest; it = it->getParentOp())
      depth += isCountedLoop(it->getParentOp());
    deepest = std::max(deepest, depth);
  });
  DenseSet<Value> streams;
  for (Value buffer : buffers)
    if (deepest <= kMaxDepth &&
        cast<MemRefType>(buffer.getType()).getRank() >= deepest)
      streams.insert(buffer);
  return streams;
}

using Group = SmallVector<Operation *, kMaxNests>;

static void findGroups(Block &block, SmallVectorImpl<Group> &groups) {
  Group group;
  DenseSet<Value> shared;
  auto finish = [&] {
    if (group.size() > 1)
      groups.push_back(group);
    group.clear();
    shared.clear();
  };
  for (Operation &op : block) {
    if (isSafeToHoist(&op))
      continue;
    DenseSet<Value> streams = findStreams(&op);
    if (group.size() == kMaxNests ||
        llvm::none_of(streams, [&](Value it) { return shared.contains(it); }))
      finish();
    if (!streams.empty())
      group.push_back(&op);
    shared.insert_range(streams);
  }
  finish();
}

void pare::forEachGroup(Operation *root,
                        function_ref<void(Operation *group)> transform) {
  SmallVector<Group> groups;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isOffLimits(op) || isLoop(op) || isParallelLoop(op))
      return WalkResult::skip();
    for (Region &region : op->getRegions())
      if (!mayBeGraphRegion(region))
        for (Block &block : region)
          findGroups(block, groups);
    return WalkResult::advance();
  });

  for (const Group &group : groups) {
    // This leaves the ops between the nests ahead of them all.
    OpBuilder builder(group.back());
    Location loc = group.front()->getLoc();
    auto holder = scf::ExecuteRegionOp::create(builder, loc, TypeRange());
    builder.createBlock(&holder.getRegion());
    Operation *end = scf::YieldOp::create(builder, loc);
    for (Operation *nest : group)
      nest->moveBefore(end);
    transform(holder);
    for (Operation *nest : group)
      nest->moveBefore(holder);
    holder.erase();
  }
}
