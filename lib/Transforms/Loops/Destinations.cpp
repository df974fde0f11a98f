//===- Destinations.cpp - Carried values live in elements -----------------===//
//
//   s = for k iter_args(t = 0) {        c[i] = 0
//     yield t + a[i][k]            =>   for k { c[i] = c[i] + a[i][k] }
//   }                                   c[i] = f(c[i])
//   c[i] = f(s)
//
// The left is one statement, and the right is three whose loops the planner is
// free to order. The results that hand a value on to the store form a *chain*.
// Which ones are chosen decides only how well the statements come apart: the
// rewrite follows what the element holds, and keeps any other value in SSA
// form.
//
//===----------------------------------------------------------------------===//

#include "Carried.h"
#include "Draft.h"

#include "Analysis/Polyhedral/Elements.h"

#include "mlir/Analysis/TopologicalSortUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// A loop of at most this many iterations in all is best left in its statement.
static constexpr uint64_t kMaxShortTripCount = 32;

namespace {
struct Chain {
  memref::StoreOp store;
  /// For each loop or branch of the chain, the result that is its link.
  llvm::MapVector<Operation *, OpResult> links = {};
  /// The earliest of those in the block of the store.
  Operation *first = nullptr;
  /// The element already has the value with which that starts.
  bool isInitialized = false;
};

class ChainFinder {
public:
  explicit ChainFinder(Elements &elements) : elements(elements) {}

  /// Finds the longest chain of results that no earlier chain has taken.
  Chain find(memref::StoreOp store);

private:
  OpResult findLink(Value value, Block *block, Type type,
                    function_ref<bool(Operation *)> isWanted) const;
  void addLink(OpResult link, Chain &chain);
  void addLinksIn(Block &block, Value first, Value last, Chain &chain);

  Elements &elements;
  DenseSet<Value> taken;
};

class ChainRewriter {
public:
  explicit ChainRewriter(const Chain &chain)
      : chain(chain), store(chain.store) {}

  void run();

private:
  void rewrite(Operation *begin, Operation *end, Value held, Value last,
               bool isStored);
  Value createLoad(OpBuilder builder);
  void loadForUsesIn(Operation *op, Value held);

  const Chain &chain;
  memref::StoreOp store;
};
} // namespace

static Value getYielded(Region &region, OpResult link) {
  return region.front().getTerminator()->getOperand(link.getResultNumber());
}

/// The value that `link` goes on from, if any.
static Value getInitial(OpResult link) {
  if (auto loop = dyn_cast<scf::ForOp>(link.getOwner()))
    return loop.getTiedLoopInit(link)->get();
  for (Region &arm : link.getOwner()->getRegions())
    if (Value kept = getYielded(arm, link); kept.getParentRegion() != &arm)
      return kept;
  return nullptr;
}

/// The ops of `block` that `value` is computed by, up to those with regions.
static SetVector<Operation *> getSlice(ValueRange values, Block *block) {
  SetVector<Operation *> slice;
  auto add = [&](ValueRange values) {
    for (Value value : values)
      if (Operation *op = value.getDefiningOp(); op && op->getBlock() == block)
        slice.insert(op);
  };
  add(values);
  for (unsigned next = 0; next < slice.size(); ++next)
    if (slice[next]->getNumRegions() == 0)
      add(slice[next]->getOperands());
  return slice;
}

/// The latest result in `block` that `value` is computed from.
OpResult ChainFinder::findLink(Value value, Block *block, Type type,
                               function_ref<bool(Operation *)> isWanted) const {
  if (!value)
    return {};
  SmallVector<Value> sources = {value};
  for (Operation *op : getSlice(value, block))
    if (op->getNumRegions() == 0)
      llvm::append_range(sources, op->getOperands());
  OpResult latest;
  for (Value source : sources) {
    Operation *op = source.getDefiningOp();
    if (op && op->getBlock() == block && isStructuredControlFlow(op) &&
        source.getType() == type && !taken.contains(source) && isWanted(op) &&
        (!latest || latest.getOwner()->isBeforeInBlock(op)) &&
        elements.isExact(op))
      latest = cast<OpResult>(source);
  }
  return latest;
}

void ChainFinder::addLink(OpResult link, Chain &chain) {
  taken.insert(link);
  chain.links[link.getOwner()] = link;
  auto loop = dyn_cast<scf::ForOp>(link.getOwner());
  Value first =
      loop ? loop.getRegionIterArg(link.getResultNumber()) : getInitial(link);
  if (first)
    for (Region &region : link.getOwner()->getRegions())
      addLinksIn(region.front(), first, getYielded(region, link), chain);
}

/// Adds the links by which `first` becomes `last`.
void ChainFinder::addLinksIn(Block &block, Value first, Value last,
                             Chain &chain) {
  SetVector<Operation *> dependents;
  auto add = [&](auto users) {
    for (Operation *user : users)
      if (Operation *op = block.findAncestorOpInBlock(*user))
        dependents.insert(op);
  };
  add(first.getUsers());
  for (unsigned next = 0; next < dependents.size(); ++next)
    add(dependents[next]->getUsers());
  while (OpResult link =
             findLink(last, &block, last.getType(),
                      [&](Operation *op) { return dependents.contains(op); })) {
    addLink(link, chain);
    last = getInitial(link);
    if (!last)
      break;
  }
}

Chain ChainFinder::find(memref::StoreOp store) {
  Chain chain{store};
  Value value = store.getValueToStore();
  Type type = value.getType();
  auto getOpsBetween = [](Operation *first, Operation *end) {
    return llvm::make_range(first->getIterator(), end->getIterator());
  };
  while (OpResult link =
             findLink(value, store->getBlock(), type, hasCountedLoop)) {
    if (!elements.isAffine(store) ||
        elements.mayTouch(getOpsBetween(link.getOwner(), store), store,
                          Elements::Touch::ReadOrWrite))
      break;
    addLink(link, chain);
    chain.first = link.getOwner();
    value = getInitial(link);
  }
  auto load = value ? value.getDefiningOp<memref::LoadOp>() : nullptr;
  chain.isInitialized = chain.first && isa<scf::ForOp>(chain.first) && load &&
                        load->getBlock() == store->getBlock() &&
                        elements.areSame(load, store) &&
                        !elements.mayTouch(getOpsBetween(load, chain.first),
                                           store, Elements::Touch::Write);
  return chain;
}

Value ChainRewriter::createLoad(OpBuilder builder) {
  return memref::LoadOp::create(builder, store.getLoc(), store.getMemRef(),
                                store.getIndices());
}

void ChainRewriter::loadForUsesIn(Operation *op, Value held) {
  if (!held)
    return;
  op->walk([&](Operation *user) {
    if (llvm::is_contained(user->getOperands(), held))
      user->replaceUsesOfWith(held, createLoad(OpBuilder(user)));
  });
}

/// Rewrites the ops from `begin` up to `end`. The element has the value `held`
/// before them, and `last` after them; either may be null. With `isStored`, it
/// has what the first link needs.
void ChainRewriter::rewrite(Operation *begin, Operation *end, Value held,
                            Value last, bool isStored) {
  auto storeBefore = [&](Operation *op, Value value) {
    OpBuilder builder(op);
    if (value && value != held && !isStored)
      memref::StoreOp::create(builder, store.getLoc(), value, store.getMemRef(),
                              store.getIndices());
  };
  auto isUsedAfter = [&](Operation *op) {
    return held && llvm::any_of(held.getUsers(), [&](Operation *user) {
             user = op->getBlock()->findAncestorOpInBlock(*user);
             return user && op->isBeforeInBlock(user);
           });
  };
  auto ops = llvm::to_vector(llvm::make_pointer_range(
      llvm::make_range(begin->getIterator(), end->getIterator())));
  auto isLink = [&](Operation *op) { return chain.links.contains(op); };

  for (auto [position, op] : llvm::enumerate(ops)) {
    if (!isLink(op)) {
      loadForUsesIn(op, held);
      // An early store keeps the update clear of the statements after it.
      if (last && last.getDefiningOp() == op && !isUsedAfter(op) &&
          llvm::none_of(ArrayRef(ops).drop_front(position), isLink)) {
        storeBefore(op->getNextNode(), last);
        return;
      }
      continue;
    }
    OpResult link = chain.links.lookup(op);
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      storeBefore(op, getInitial(link));
      held = loop.getRegionIterArg(link.getResultNumber());
    }
    for (Region &region : op->getRegions())
      rewrite(&region.front().front(), region.front().getTerminator(), held,
              getYielded(region, link), /*isStored=*/false);
    held = link;
    isStored = false;
  }
  if (end != store)
    storeBefore(end, last);
  else if (store.getValueToStore() != held)
    loadForUsesIn(store, held);
}

void ChainRewriter::run() {
  for (Operation *op :
       topologicalSort(getSlice(store.getIndices(), store->getBlock())))
    if (chain.first->isBeforeInBlock(op))
      op->moveBefore(chain.first);
  rewrite(chain.first, store, nullptr, nullptr, chain.isInitialized);
  // Only a result that the element still holds is left as the stored value.
  Value stored = store.getValueToStore();
  bool isNeedless = chain.links.lookup(stored.getDefiningOp()) == stored;

  // For other uses, the element no longer has the value.
  for (auto [op, link] : chain.links) {
    OpBuilder builder(op->getNextNode());
    link.replaceAllUsesWith(createLoad(builder));
    if (auto loop = dyn_cast<scf::ForOp>(op))
      loop.getRegionIterArg(link.getResultNumber())
          .replaceAllUsesWith(
              createLoad(OpBuilder::atBlockBegin(loop.getBody())));
  }
  if (isNeedless)
    store.erase();
}

void pare::carryInElement(memref::StoreOp store, Operation *body,
                          IslContext &context) {
  Elements elements(context, body);
  Chain chain = ChainFinder(elements).find(store);
  if (chain.first)
    ChainRewriter(chain).run();
}

/// Whether the loops in `op` have few iterations in all.
static bool isShort(Operation *op) {
  uint64_t product = 1;
  op->walk([&](scf::ForOp loop) {
    std::optional<APInt> count = loop.getStaticTripCount();
    product = llvm::SaturatingMultiply(product, count ? count->getLimitedValue()
                                                      : UINT64_MAX);
  });
  return product <= kMaxShortTripCount;
}

/// Whether `link` grows by a constant. The model reads that as a number, which
/// it could not do in memory.
static bool isCounter(OpResult link) {
  return isCountedLoop(link.getOwner()) &&
         findCarried(link.getOwner())[link.getResultNumber()].step.has_value();
}

void pare::carryInDestinations(Operation *body, IslContext &context,
                               const BufferNotes &notes) {
  // A store of a result itself has the first choice.
  SmallVector<memref::StoreOp> stores;
  for (bool isDirect : {true, false})
    body->walk([&](memref::StoreOp store) {
      if (!notes.scratch.contains(store.getMemRef()) &&
          isDirect == isa_and_present<scf::ForOp>(
                          store.getValueToStore().getDefiningOp()))
        stores.push_back(store);
    });

  Elements elements(context, body);
  ChainFinder finder(elements);
  SmallVector<Chain, 0> chains;
  for (memref::StoreOp store : stores)
    if (Chain chain = finder.find(store);
        chain.first && !isShort(chain.first) &&
        llvm::none_of(chain.links.values(), isCounter))
      chains.push_back(std::move(chain));

  // A loop that still carries anything stays in one statement, and is faster
  // with all its values in registers.
  for (size_t before = 0;
       std::exchange(before, chains.size()) != chains.size();) {
    DenseMap<Operation *, unsigned> numLinks;
    for (const Chain &chain : chains)
      for (Operation *op : chain.links.keys())
        ++numLinks[op];
    auto staysInStatement = [&](Operation *op) {
      for (; op != body; op = op->getParentOp())
        if (numLinks.lookup(op) < op->getNumResults())
          return true;
      return false;
    };
    llvm::erase_if(chains, [&](const Chain &chain) {
      return llvm::any_of(chain.links.keys(), staysInStatement);
    });
  }
  for (const Chain &chain : chains)
    ChainRewriter(chain).run();
  eraseDeadValues(body);
}
