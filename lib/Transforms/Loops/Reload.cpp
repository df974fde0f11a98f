//===- Reload.cpp - Parting what shares only loaded values ----------------===//
//
// A value from a buffer that the nest writes joins all ops up to its last use
// into one statement. Where the element has not changed, a second load does
// just as well:
//
//   a[i][k] = f                         a[i][k] = f
//   for j { a[i][j] -= f * b }     =>   for j { a[i][j] -= a[i][k] * b }
//
//===----------------------------------------------------------------------===//

#include "Carried.h"
#include "Draft.h"
#include "Nests.h"

#include "Analysis/Polyhedral/Elements.h"
#include "pare/Support/Speculation.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The most ops that are copied for one value, and for the sake of a loop.
static constexpr unsigned kMaxCopiedOps = 48;
static constexpr unsigned kMaxOpsCopiedIntoLoop = 4;

/// The ops in `loop` that `seeds` depend on, with the loops and branches that
/// hold them.
static SetVector<Operation *> getSliceIn(Operation *loop,
                                         ArrayRef<Operation *> seeds) {
  SetVector<Operation *> slice(llvm::from_range, seeds);
  for (unsigned next = 0; next < slice.size(); ++next) {
    Operation *op = slice[next];
    if (op->getParentOp() != loop)
      slice.insert(op->getParentOp());
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && loop->isProperAncestor(source))
        slice.insert(source);
    if (op->getNumResults() > 0)
      for (Region &region : op->getRegions())
        for (Block &block : region)
          slice.insert(block.getTerminator());
  }
  return slice;
}

static SmallVector<Operation *> getStores(Operation *op) {
  SmallVector<Operation *> stores;
  op->walk([&](memref::StoreOp store) { stores.push_back(store); });
  return stores;
}

static bool areStoresIndependent(scf::ForOp loop, Elements &elements) {
  SmallVector<Operation *> stores = getStores(loop);
  auto isCarried = [&](Value value) {
    return llvm::is_contained(loop.getRegionIterArgs(), value);
  };
  if (stores.empty() || llvm::any_of(getSliceIn(loop, stores), [&](auto *op) {
        return llvm::any_of(op->getOperands(), isCarried);
      }))
    return false;
  for (Operation *op : getSliceIn(loop, loop.getBody()->getTerminator()))
    if (isLoad(op) && llvm::any_of(stores, [&](Operation *store) {
          return elements.mayMeet(op, store, loop->getBlock());
        }))
      return false;
  return true;
}

void pare::distributeCarryingLoops(Operation *body, IslContext &context) {
  Elements elements(context, body);
  SmallVector<scf::ForOp> loops;
  body->walk<WalkOrder::PreOrder>([&](scf::ForOp loop) {
    if (loop.getNumResults() == 0)
      return WalkResult::advance();
    if (elements.isExact(loop) && areStoresIndependent(loop, elements))
      loops.push_back(loop);
    return WalkResult::skip();
  });
  for (scf::ForOp loop : loops) {
    OpBuilder(loop).clone(*loop);
    for (Operation *store : getStores(loop))
      store->erase();
  }
  eraseDeadValues(body);
}

namespace {
class Reloader {
public:
  Reloader(Operation *body, IslContext &context);

  void reloadAcrossLoops(Block &block);
  /// Moves `store` with a copy of its operands to where no statement has it.
  void isolate(memref::StoreOp store);

private:
  /// A copy of `value` before `op` that reads memory afresh, or null.
  Value reload(Value value, Operation *op, bool isInLoop);
  Value copy(Value value);
  bool isUnchanged(Operation *access);

  Elements elements;
  /// The values that follow from a buffer that the nest writes.
  DenseSet<Value> changing;

  // Of the current `reload`.
  Operation *target = nullptr;
  bool mustBeCheap = false;
  unsigned opsLeft = 0;
  IRMapping copies;
};
} // namespace

Reloader::Reloader(Operation *body, IslContext &context)
    : elements(context, body) {
  DenseSet<Value> written;
  for (Operation *store : getStores(body))
    written.insert(getBufferOperand(store).get());
  body->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto loop = dyn_cast<scf::ForOp>(op))
      changing.insert_range(loop.getRegionIterArgs());
    if (op->getNumRegions() > 0 ||
        llvm::any_of(op->getOperands(), [&](Value operand) {
          return changing.contains(operand) ||
                 (isLoad(op) && written.contains(operand));
        }))
      changing.insert_range(op->getResults());
  });
}

/// Whether the element of `access` has the same value at the target.
bool Reloader::isUnchanged(Operation *access) {
  Operation *other = access->getBlock()->findAncestorOpInBlock(*target);
  if (!other || (isStore(access) && !access->isBeforeInBlock(other)))
    return false;
  auto between =
      access->isBeforeInBlock(other)
          ? llvm::make_range(std::next(access->getIterator()),
                             std::next(other->getIterator(), other != target))
          : llvm::make_range(other->getIterator(), access->getIterator());
  return !elements.mayTouch(between, access, Elements::Touch::Write);
}

Value Reloader::copy(Value value) {
  Operation *op = value.getDefiningOp();
  bool isChanging = changing.contains(value);
  Operation *other =
      op ? op->getBlock()->findAncestorOpInBlock(*target) : nullptr;
  if (!isChanging && (!other || op->isBeforeInBlock(other)))
    return value;
  if (Value known = copies.lookupOrNull(value))
    return known;
  if (opsLeft == 0)
    return nullptr;
  --opsLeft;

  OpBuilder builder(target);
  auto finish = [&](Value result) {
    copies.map(value, result);
    if (isChanging)
      changing.insert(result);
    return result;
  };
  for (Operation *user : value.getUsers())
    if (auto store = dyn_cast<memref::StoreOp>(user);
        store && store.getValueToStore() == value && elements.isAffine(store) &&
        isUnchanged(store))
      return finish(memref::LoadOp::create(
          builder, store.getLoc(), store.getMemRef(), store.getIndices()));

  if (!op || !(isLoad(op) ? isUnchanged(op) : isFunctionOfOperands(op)))
    return nullptr;
  if ((mustBeCheap && isCostly(op)) ||
      !llvm::all_of(op->getOperands(), [&](Value it) { return copy(it); }))
    return nullptr;
  return finish(builder.clone(*op, copies)
                    ->getResult(cast<OpResult>(value).getResultNumber()));
}

Value Reloader::reload(Value value, Operation *op, bool isInLoop) {
  target = op;
  mustBeCheap = isInLoop;
  opsLeft = isInLoop ? kMaxOpsCopiedIntoLoop : kMaxCopiedOps;
  copies.clear();
  return copy(value);
}

void Reloader::reloadAcrossLoops(Block &block) {
  auto isSplittable = [&](Operation *op) {
    return op->getNumResults() == 0 && elements.isExact(op);
  };
  Operation *lastLoop = nullptr;
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (isSplittable(op) && hasCountedLoop(op))
      lastLoop = op;
    if (!lastLoop)
      continue;
    SmallVector<OpOperand *> uses;
    op->walk([&](Operation *user) {
      for (OpOperand &use : user->getOpOperands())
        if (Operation *source = use.get().getDefiningOp();
            source && source->getBlock() == &block &&
            changing.contains(use.get()) && source->isBeforeInBlock(lastLoop))
          uses.push_back(&use);
    });

    // One value that stays holds the statement together anyway.
    SmallVector<Value> reloaded;
    for (OpOperand *use : uses) {
      // An op that stays in one statement needs the value only once.
      Operation *place = use->getOwner();
      while (place != op && !isSplittable(place->getParentOp()))
        place = place->getParentOp();
      reloaded.push_back(reload(use->get(), place, place != op));
    }
    if (llvm::is_contained(reloaded, Value()))
      continue;
    for (auto [use, value] : llvm::zip_equal(uses, reloaded))
      use->set(value);
  }
}

void Reloader::isolate(memref::StoreOp store) {
  Block *block = store->getBlock();
  SetVector<Operation *> slice =
      getSliceIn(block->getParentOp(), store.getOperation());
  bool isShared = llvm::any_of(slice, [&](Operation *op) {
    return op->getNumResults() > 0 && changing.contains(op->getResult(0)) &&
           llvm::any_of(op->getUsers(),
                        [&](Operation *user) { return !slice.contains(user); });
  });
  if (!isShared)
    return;
  // Nothing else may see when the buffer changes.
  SetVector<Operation *> dependents;
  for (Operation *user : store.getMemRef().getUsers())
    if (block->findAncestorOpInBlock(*user))
      dependents.insert(user);
  for (unsigned next = 0; next < dependents.size(); ++next) {
    Operation *op = dependents[next];
    if (!slice.contains(op) || op->getBlock() != block)
      return;
    dependents.insert_range(op->getUsers());
  }

  // With the store out of the way, the buffer is unchanged all along.
  Value value = store.getValueToStore();
  Operation *place = store->getNextNode();
  store->remove();
  store->setOperand(0, store.getMemRef());
  for (Operation *end : {block->getTerminator(), &block->front()}) {
    if (Value reloaded = reload(value, end, /*isInLoop=*/false)) {
      value = reloaded;
      place = end;
      break;
    }
  }
  store->setOperand(0, value);
  OpBuilder(place).insert(store);
}

void pare::reloadValues(Operation *body, IslContext &context,
                        const BufferNotes &notes) {
  SmallVector<Block *> blocks;
  body->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getNumResults() > 0)
      return WalkResult::skip();
    for (Region &region : op->getRegions())
      llvm::append_range(blocks, llvm::make_pointer_range(region));
    return WalkResult::advance();
  });
  {
    Reloader reloader(body, context);
    for (Block *block : blocks)
      reloader.reloadAcrossLoops(*block);
  }
  eraseDeadValues(body);
  for (Operation *op : getStores(body)) {
    auto store = cast<memref::StoreOp>(op);
    if (!notes.scratch.contains(store.getMemRef()))
      continue;
    Reloader(body, context).isolate(store);
    eraseDeadValues(body);
  }
}
