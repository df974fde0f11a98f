//===- KeepOnDevice.cpp - Longer lives for implicit mirrors ---------------===//
//
// An implicit mirror agrees with its buffer whatever else runs, so these
// patterns need only see to it that the buffer is defined.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/Offload/Transforms/Passes.h"

#include "Buffers.h"
#include "Transfers.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

static SmallVector<UnmapOp> getUnmaps(MapOp map) {
  SmallVector<UnmapOp> unmaps;
  for (Operation *user : map->getUsers())
    if (auto unmap = dyn_cast<UnmapOp>(user))
      unmaps.push_back(unmap);
  return unmaps;
}

/// The unmap of an implicit mirror whose life ends in the block of its map.
static UnmapOp getLocalUnmap(MapOp map) {
  SmallVector<UnmapOp> unmaps = getUnmaps(map);
  if (!map.getImplicit() || unmaps.size() != 1 || unmaps.front().getDiscard() ||
      unmaps.front()->getBlock() != map->getBlock())
    return nullptr;
  return unmaps.front();
}

/// Whether an implicit mirror lives on until control leaves its region.
static bool livesToExits(MapOp map) {
  return map.getImplicit() && llvm::all_of(getUnmaps(map), [&](UnmapOp unmap) {
           return unmap->getBlock() != map->getBlock() && !unmap.getDiscard() &&
                  unmap->getBlock()->hasNoSuccessors();
         });
}

/// Moves `map` ahead of `next`, with the ops that define its buffer.
static LogicalResult moveMapUp(PatternRewriter &rewriter, MapOp map,
                               Operation *next,
                               function_ref<bool(Value)> isAvailable) {
  std::optional<SetVector<Operation *>> ops =
      getDefinition(map.getBuffer(), isAvailable);
  if (!ops)
    return failure();
  ops->insert(map);
  for (Operation *op : *ops)
    rewriter.moveOpBefore(op, next);
  return success();
}

///   for { map; launch; unmap }   =>   map; for { launch }; unmap
static LogicalResult hoistFromRegion(MapOp map, PatternRewriter &rewriter) {
  Operation *parent = map->getParentOp();
  UnmapOp unmap = getLocalUnmap(map);
  if (!unmap || !runsRegionsInOrder(parent) ||
      parent->hasTrait<OpTrait::IsTerminator>() ||
      failed(moveMapUp(rewriter, map, parent, [&](Value value) {
        return isDefinedOutside(value, parent);
      })))
    return failure();
  rewriter.moveOpAfter(unmap, parent);
  return success();
}

/// The blocks that run after `start`, if it runs once and ahead of all of them.
static std::optional<SetVector<Block *>>
getBlocksAfter(Block *start, DominanceInfo &dominance) {
  SetVector<Block *> blocks(llvm::from_range, start->getSuccessors());
  for (size_t next = 0; next < blocks.size(); ++next) {
    if (!dominance.properlyDominates(start, blocks[next]))
      return std::nullopt;
    blocks.insert_range(blocks[next]->getSuccessors());
  }
  return blocks;
}

/// Loops of branches have no op to leave. So a map moves to the end of the
/// entry block, or else of its buffer's block, and its unmap to each exit.
static LogicalResult hoistFromBlock(MapOp map, PatternRewriter &rewriter) {
  UnmapOp unmap = getLocalUnmap(map);
  Region *region = map->getParentRegion();
  if (!unmap || region->hasOneBlock())
    return failure();
  DominanceInfo dominance;
  for (Block *start :
       {&region->front(), getRoot(map.getBuffer()).getParentBlock()}) {
    if (start->getParent() != region || start == map->getBlock())
      continue;
    std::optional<SetVector<Block *>> later = getBlocksAfter(start, dominance);
    if (!later || !later->contains(map->getBlock()) ||
        failed(moveMapUp(rewriter, map, &start->back(), [&](Value value) {
          return dominance.properlyDominates(value, &start->back());
        })))
      continue;
    for (Block *block : *later) {
      if (!block->hasNoSuccessors())
        continue;
      rewriter.setInsertionPoint(&block->back());
      rewriter.clone(*unmap);
    }
    rewriter.eraseOp(unmap);
    return success();
  }
  return failure();
}

/// Makes `first` serve for `second` too, and live as long as either did.
static void merge(PatternRewriter &rewriter, MapOp first, MapOp second) {
  bool reachesExits = livesToExits(first) || livesToExits(second);
  DenseMap<Block *, UnmapOp> lastUnmaps;
  for (MapOp map : {first, second}) {
    for (UnmapOp unmap : getUnmaps(map)) {
      if (reachesExits && unmap->getBlock() == map->getBlock()) {
        rewriter.eraseOp(unmap);
        continue;
      }
      auto [last, isNew] = lastUnmaps.try_emplace(unmap->getBlock(), unmap);
      if (isNew)
        continue;
      if (last->second->isBeforeInBlock(unmap))
        std::swap(last->second, unmap);
      rewriter.eraseOp(unmap);
    }
  }
  // A third map of the buffer may be waiting for it.
  rewriter.modifyOpInPlace(first, [&] { rewriter.replaceOp(second, first); });
}

///   map; launch; unmap; map; launch; unmap   =>   map; launch; launch; unmap
static LogicalResult cancel(MapOp map, PatternRewriter &rewriter) {
  auto canMerge = [](MapOp it) {
    return getLocalUnmap(it) || livesToExits(it);
  };
  auto isTwin = [&](Operation *op) {
    auto other = dyn_cast_if_present<MapOp>(op);
    return other && other.getType() == map.getType() &&
           isSameBuffer(other.getBuffer(), map.getBuffer()) && canMerge(other);
  };
  if (!canMerge(map))
    return failure();
  // Either may be the last to arrive in this block.
  Operation *before = map, *after = map;
  while (before || after) {
    before = before ? before->getPrevNode() : nullptr;
    after = after ? after->getNextNode() : nullptr;
    if (isTwin(before)) {
      merge(rewriter, cast<MapOp>(before), map);
      return success();
    }
    if (isTwin(after)) {
      merge(rewriter, map, cast<MapOp>(after));
      return success();
    }
  }
  return failure();
}

bool offload::isBranch(Operation *op) {
  return runsRegionsInOrder(op) && !cast<RegionBranchOpInterface>(op).hasLoop();
}

void offload::shortenLife(RewriterBase &rewriter, MapOp map) {
  SetVector<Operation *> users = getMirrorUsers(map);
  UnmapOp unmap = getLocalUnmap(map);
  if (!unmap)
    return;
  users.remove(unmap);
  Block *block = map->getBlock();
  do {
    Operation *first = nullptr, *last = nullptr;
    for (Operation *user : users) {
      Operation *op = block->findAncestorOpInBlock(*user);
      if (!op || op->hasTrait<OpTrait::IsTerminator>())
        return;
      first = first && first->isBeforeInBlock(op) ? first : op;
      last = last && op->isBeforeInBlock(last) ? last : op;
    }
    if (!first)
      return;
    // Nothing may come between a launch and its transfers.
    while (isa_and_present<ToDeviceOp>(first->getPrevNode()))
      first = first->getPrevNode();
    rewriter.moveOpBefore(map, first);
    rewriter.moveOpAfter(unmap, last);
    if (first != last || !isBranch(first))
      return;
    block = users.front()->getBlock();
    while (block->getParentOp() != first)
      block = block->getParentOp()->getBlock();
  } while (block->getParent()->hasOneBlock());
}

void offload::populateKeepOnDevicePatterns(RewritePatternSet &patterns) {
  patterns.add(cancel, /*benefit=*/3)
      .add(hoistFromRegion, /*benefit=*/2)
      .add(hoistFromBlock);
}
