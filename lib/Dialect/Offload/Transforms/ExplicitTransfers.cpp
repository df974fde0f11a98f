//===- ExplicitTransfers.cpp - The transfers that other code needs --------===//
//
// Each mirror looks after itself. It is written back ahead of what may read its
// buffer, and emptied for what may write it. To it, a launch through another
// mirror is just such code. All of these transfers cost a test when there is
// nothing to move, so they go ahead of whole loops but into branches.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/Offload/Transforms/Passes.h"

#include "Accesses.h"
#include "Buffers.h"
#include "Slice.h"
#include "Transfers.h"
#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

/// The most slices that move for one loop, and the most checks in one loop that
/// get transfers on their failing paths. Past them, all goes back ahead of it.
static constexpr unsigned kMaxSlices = 8, kMaxChecks = 4;

namespace {
/// What one op needs of one mirror.
struct Needs {
  /// An op that needs all of the buffer on the host.
  Operation *reader = nullptr, *writer = nullptr;
  /// Memory that is read or written, and may overlap the buffer.
  SetVector<Value> readAliases, writtenAliases;
  SmallVector<Slice, 1> readSlices, writtenSlices;
  SmallVector<cf::AssertOp> checks;
};

class TransferPlacer {
public:
  TransferPlacer(PatternRewriter &rewriter, MapOp map);

  void run();

private:
  void visit(Operation *op, bool allowsSlices);
  void visit(ArrayRef<Operation *> ops, bool allowsSlices);
  bool isFreedBy(Operation *op) const {
    return isa<memref::DeallocOp>(op) &&
           getRoot(op->getOperand(0)) == getRoot(buffer);
  }
  bool isShared(Operation *op) const;
  bool isKnownApart(const Access &access, Operation *op) const;
  void addNeed(const Access &access, Operation *op, bool allowsSlices,
               Needs &needs);
  void meetNeeds(Operation *op, Needs &needs);
  Value testOverlap(Location loc, ArrayRef<Value> aliases);
  template <typename TransferOp>
  void transferSlice(Location loc, const Slice &slice);
  void evictOnFailure(cf::AssertOp check);
  void enterIf(Location loc, Value condition);
  void remarkOn(Operation *cause, Operation *op) const;
  bool isDeadAfter(Operation *op);

  PatternRewriter &rewriter;
  MapOp map;
  Value buffer;
  AccessFinder finder;
  /// The launches that use the mirror, and the ops around them.
  DenseSet<Operation *> holders;
  DenseSet<Block *> holderBlocks;
  /// Empty for memory that is apart from the buffer.
  DenseMap<Value, SmallVector<Value>> knownOrigins;
  /// What is known of the mirror ahead of the op being visited.
  enum class State { Unknown, WrittenBack, Empty } state = State::Unknown;
  bool isWritten = false;
  Operation *firstEscape = nullptr;
};
} // namespace

TransferPlacer::TransferPlacer(PatternRewriter &rewriter, MapOp map)
    : rewriter(rewriter), map(map), buffer(map.getBuffer()) {
  for (Operation *user : getMirrorUsers(map)) {
    if (!isa<LaunchOp, ToDeviceOp>(user))
      continue;
    if (auto launch = dyn_cast<LaunchOp>(user))
      for (Value written : launch.getWriteBuffers())
        isWritten |= llvm::is_contained(getMaps(written), map);
    while (user != map->getParentOp() && holders.insert(user).second) {
      holderBlocks.insert(user->getBlock());
      user = user->getParentOp();
    }
  }
}

/// Whether other functions may know the buffer by the end of `op`.
bool TransferPlacer::isShared(Operation *op) const {
  if (!firstEscape)
    return true;
  op = firstEscape->getBlock()->findAncestorOpInBlock(*op);
  return !op || !op->isBeforeInBlock(firstEscape);
}

/// A launch promises that what it writes shares no element with its other
/// buffers. `op` is a launch, or a transfer right ahead of one.
bool TransferPlacer::isKnownApart(const Access &access, Operation *op) const {
  if (!access.map)
    return false;
  while (op && !isa<LaunchOp>(op) &&
         (isa<ToDeviceOp, MapOp>(op) || isMemoryEffectFree(op)))
    op = op->getNextNode();
  auto launch = dyn_cast_if_present<LaunchOp>(op);
  if (!launch)
    return false;
  auto lists = [](ValueRange buffers, MapOp it) {
    return llvm::is_contained(llvm::map_range(buffers, skipCasts),
                              it.getMirror());
  };
  auto groups = groupParts(launch);
  MapOp self = map, other = access.map;
  return groups.contains(self) && groups.contains(other) &&
         (lists(launch.getWriteBuffers(), self) ||
          lists(launch.getWriteBuffers(), other)) &&
         hasPoint(launch);
}

void TransferPlacer::addNeed(const Access &access, Operation *op,
                             bool allowsSlices, Needs &needs) {
  if (access.map == map || state == State::Empty ||
      (!access.writes && (!isWritten || state == State::WrittenBack)) ||
      isKnownApart(access, op))
    return;
  Operation *&whole = access.writes ? needs.writer : needs.reader;
  if (isFreedBy(access.op)) {
    whole = access.op;
    return;
  }
  if (!access.target) {
    if (!isShared(access.op))
      return;
    if (auto check = dyn_cast<cf::AssertOp>(access.op))
      needs.checks.push_back(check);
    else
      whole = access.op;
    return;
  }

  auto [entry, isNew] = knownOrigins.try_emplace(access.target);
  SmallVector<Value> &origins = entry->second;
  if (isNew && mayAlias(access.target, buffer))
    // To test an array is to load from it, and an origin may be gone by now.
    origins = isa<rc::ArrayType>(access.target.getType())
                  ? SmallVector<Value>{access.target}
                  : getOrigins(access.target);
  for (Value origin : origins) {
    if (origins.size() > 1 && !mayAlias(origin, buffer))
      continue;
    bool isSame = isSameBuffer(origin, buffer);
    if (isSame || isReshaping(origin, buffer)) {
      auto &slices = access.writes ? needs.writtenSlices : needs.readSlices;
      std::optional<Slice> slice = Slice::get(access, op);
      if (slice && allowsSlices && slices.size() < kMaxSlices &&
          (isSame || slice->isOneElement())) {
        slice->origin = origin;
        if (!llvm::is_contained(slices, *slice))
          slices.push_back(*slice);
        continue;
      }
      if (origins.size() > 1)
        origin = access.target;
      else if (isSame)
        origin = nullptr;
    }
    origin = findEnclosingBuffer(
        origin, [&](Value it) { return isDefinedOutside(it, op); });
    if (origin && (isOffloadBuffer(origin) ||
                   (isa<rc::ArrayType>(origin.getType()) && access.op == op)))
      (access.writes ? needs.writtenAliases : needs.readAliases).insert(origin);
    else
      whole = access.op;
  }
}

void TransferPlacer::enterIf(Location loc, Value condition) {
  auto branch =
      scf::IfOp::create(rewriter, loc, condition, /*withElseRegion=*/false);
  rewriter.setInsertionPoint(branch.thenYield());
}

Value TransferPlacer::testOverlap(Location loc, ArrayRef<Value> aliases) {
  Value any;
  for (Value alias : aliases) {
    if (isa<rc::ArrayType>(alias.getType()))
      alias = rc::ArrayViewOp::create(
          rewriter, loc,
          MemRefType::get(
              {ShapedType::kDynamic},
              cast<rc::ArrayType>(alias.getType()).getElementType()),
          alias);
    Value test = OverlapOp::create(rewriter, loc, buffer, alias);
    any = any ? arith::OrIOp::create(rewriter, loc, any, test) : test;
  }
  return any;
}

template <typename TransferOp>
void TransferPlacer::transferSlice(Location loc, const Slice &slice) {
  OpBuilder::InsertionGuard guard(rewriter);
  if (slice.origin != slice.buffer)
    enterIf(loc, SameOp::create(rewriter, loc, slice.buffer, slice.origin));
  BufferPart part = isSameBuffer(slice.origin, buffer)
                        ? slice.buildPart(rewriter, loc)
                        : slice.buildPartOf(buffer, rewriter, loc);
  TransferOp::create(rewriter, loc, map, part.offsets, part.sizes);
}

void TransferPlacer::evictOnFailure(cf::AssertOp check) {
  auto branch = dyn_cast_if_present<scf::IfOp>(check->getPrevNode());
  if (branch && matchPattern(branch.getCondition(),
                             m_Op<arith::XOrIOp>(
                                 matchers::m_Val(check.getArg()), m_One()))) {
    rewriter.setInsertionPoint(branch.thenYield());
  } else {
    rewriter.setInsertionPoint(check);
    Location loc = check.getLoc();
    enterIf(loc, arith::XOrIOp::create(
                     rewriter, loc, check.getArg(),
                     arith::ConstantIntOp::create(rewriter, loc, 1, 1)));
  }
  EvictOp::create(rewriter, check.getLoc(), map, /*discard=*/false);
}

/// Speaks of what runs as often as the launches of a loop do.
void TransferPlacer::remarkOn(Operation *cause, Operation *op) const {
  if (holderBlocks.contains(op->getBlock()) &&
      repeatsIn(op, map->getParentOp()))
    kTransferRemarks.missed(
        cause, "BackToHost",
        "data leaves the device in each iteration, since '" +
            cause->getName().getStringRef() + "' may need all of its buffer");
}

/// Whether one thread at a time runs `op` within `root`.
static bool runsInOrder(Operation *op, Operation *root) {
  while (op != root && runsRegionsInOrder(op->getParentOp()))
    op = op->getParentOp();
  return op == root;
}

void TransferPlacer::meetNeeds(Operation *op, Needs &needs) {
  Location loc = op->getLoc();
  rewriter.setInsertionPoint(op);
  // The launch may use this mirror too, and it has been written back already.
  if (isa<LaunchOp>(op) && !needs.reader && needs.readAliases.empty())
    rewriter.setInsertionPointAfter(op);
  if (needs.writer) {
    EvictOp::create(rewriter, loc, map, /*discard=*/isFreedBy(op));
    state = State::Empty;
    return remarkOn(needs.writer, op);
  }
  if (Value overlaps = testOverlap(loc, needs.writtenAliases.getArrayRef())) {
    OpBuilder::InsertionGuard guard(rewriter);
    enterIf(loc, overlaps);
    EvictOp::create(rewriter, loc, map, /*discard=*/false);
  }

  // A failing check must not write back over what the loop has stored.
  if (!needs.reader && !needs.checks.empty() &&
      (needs.checks.size() > kMaxChecks || !needs.writtenSlices.empty() ||
       !llvm::all_of(needs.checks,
                     [&](Operation *it) { return runsInOrder(it, op); })))
    needs.reader = needs.checks.front();
  if (needs.reader) {
    ToHostOp::create(rewriter, loc, map, ValueRange(), ValueRange());
    state = State::WrittenBack;
    remarkOn(needs.reader, op);
  } else {
    needs.readAliases.set_subtract(needs.writtenAliases);
    if (Value overlaps = testOverlap(loc, needs.readAliases.getArrayRef())) {
      OpBuilder::InsertionGuard guard(rewriter);
      enterIf(loc, overlaps);
      ToHostOp::create(rewriter, loc, map, ValueRange(), ValueRange());
    }
    // All of a slice is sent afterwards, whether or not it is stored.
    for (const Slice &slice : needs.writtenSlices)
      if (isWritten && (op->getNumRegions() > 0 || !slice.isOneElement()) &&
          !llvm::is_contained(needs.readSlices, slice))
        needs.readSlices.push_back(slice);
    for (const Slice &slice : needs.readSlices)
      transferSlice<ToHostOp>(loc, slice);
    for (cf::AssertOp check : needs.checks)
      evictOnFailure(check);
  }
  rewriter.setInsertionPointAfter(op);
  for (const Slice &slice : needs.writtenSlices)
    transferSlice<UpdateOp>(loc, slice);
}

void TransferPlacer::visit(Operation *op, bool allowsSlices) {
  // A block with no launch may be the body of an inner loop.
  if (Block *block = op->getBlock(); !block->isEntryBlock())
    allowsSlices &= holderBlocks.contains(block);
  if (runsRegionsInOrder(op) && (holders.contains(op) || isBranch(op))) {
    for (Region &region : op->getRegions())
      visit(llvm::to_vector(llvm::make_pointer_range(region.getOps())),
            allowsSlices);
    return;
  }
  // The transfers for one launch count as one op.
  auto continues = [](Operation *it) {
    return isa_and_present<ToDeviceOp>(it) &&
           isa_and_present<ToDeviceOp>(it->getPrevNode());
  };
  if (continues(op))
    return;
  Needs needs;
  for (Operation *it = op; it == op || continues(it); it = it->getNextNode())
    for (const Access &access : finder.find(it))
      addNeed(access, it, allowsSlices, needs);
  meetNeeds(op, needs);
}

void TransferPlacer::visit(ArrayRef<Operation *> ops, bool allowsSlices) {
  // Only the ops that hold a launch lose what is known.
  State outer = state;
  Block *block = nullptr;
  for (Operation *op : ops) {
    if (std::exchange(block, op->getBlock()) != op->getBlock())
      state = outer;
    if (holders.contains(op))
      state = State::Unknown;
    visit(op, allowsSlices);
    if (holders.contains(op))
      state = State::Unknown;
  }
  state = outer;
}

/// Whether the buffer is freed or forgotten before anything can load it.
bool TransferPlacer::isDeadAfter(Operation *op) {
  while (true) {
    if (Operation *next = op->getNextNode()) {
      op = next;
      if (isFreedBy(op))
        return true;
      for (const Access &access : finder.find(op))
        if (access.target ? mayAlias(access.target, buffer)
                          : isShared(access.op))
          return false;
      continue;
    }
    if (op->getBlock() == getRoot(buffer).getParentBlock())
      return endsWithBlock(buffer);
    // Otherwise another region of the branch may run next.
    if (!isa<scf::IfOp, scf::IndexSwitchOp>(op->getParentOp()))
      return false;
    op = op->getParentOp();
  }
}

void TransferPlacer::run() {
  firstEscape = findFirstEscape(buffer);
  visit(getLifetime(map), /*allowsSlices=*/true);
  if (isWritten)
    for (Operation *user : map->getUsers())
      if (auto unmap = dyn_cast<UnmapOp>(user); unmap && isDeadAfter(unmap))
        rewriter.modifyOpInPlace(unmap, [&] { unmap.setDiscard(true); });
}

static LogicalResult makeExplicit(MapOp map, PatternRewriter &rewriter) {
  if (!map.getImplicit())
    return failure();
  // What is only prefetched need not move at all.
  SmallVector<Operation *> users(map->getUsers());
  if (llvm::all_of(users, isTransfer)) {
    for (Operation *user : users)
      rewriter.eraseOp(user);
    rewriter.eraseOp(map);
    return success();
  }
  shortenLife(rewriter, map);
  TransferPlacer(rewriter, map).run();
  rewriter.modifyOpInPlace(map, [&] { map.setImplicit(false); });
  return success();
}

void offload::populateExplicitTransfersPatterns(RewritePatternSet &patterns) {
  patterns.add(makeExplicit);
}
