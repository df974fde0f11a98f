//===- Slots.cpp - Scalars on the stack become values ---------------------===//
//
//   store 0, s                          s = for k iter_args(t = 0) {
//   for k { store f(load s), s }   =>     yield f(t)
//   use(load s)                         }
//                                       use(s)
//
// Upstream's mem2reg stops at any region. This passes through `for` and `if`,
// and goes by way of memory around all other control flow.
//
//===----------------------------------------------------------------------===//

#include "Carried.h"
#include "Normalize.h"

#include "Analysis/Polyhedral/LoopModel.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <map>

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxElements = 16;
/// The most regions between a slot and one of its accesses.
static constexpr unsigned kMaxDepth = 32;

namespace {
using Subscripts = SmallVector<int64_t, 2>;

/// Promotes one element of a stack buffer.
class Promoter {
public:
  Promoter(memref::AllocaOp slot, const Subscripts &subscripts,
           ArrayRef<Operation *> accesses);

  void run() { promoteIn(*slot->getParentRegion()); }

private:
  struct Contents {
    /// Null while only memory has them.
    Value value;
    bool isInMemory = true;
  };

  void promoteIn(Region &region);
  Contents promoteIn(Block &block, Contents contents);
  void carryThrough(Operation *op, Contents &contents);
  void load(Contents &contents, Operation *before);
  void store(Contents &contents, Operation *before);
  SmallVector<Value> createIndices(OpBuilder &builder) const;

  memref::AllocaOp slot;
  const Subscripts &subscripts;
  /// For each block, the ops that are or hold an access.
  DenseMap<Block *, SetVector<Operation *>> users;
  DenseSet<Operation *> writers;
  /// The ops that hold an access behind other control flow.
  DenseSet<Operation *> barriers;
};
} // namespace

Promoter::Promoter(memref::AllocaOp slot, const Subscripts &subscripts,
                   ArrayRef<Operation *> accesses)
    : slot(slot), subscripts(subscripts) {
  for (Operation *access : accesses) {
    bool isBarred = false;
    for (Operation *op = access; op != slot->getParentOp();
         op = op->getParentOp()) {
      users[op->getBlock()].insert(op);
      if (isStore(access))
        writers.insert(op);
      isBarred |= op != access && !isStructuredControlFlow(op);
      if (isBarred)
        barriers.insert(op);
    }
  }
}

SmallVector<Value> Promoter::createIndices(OpBuilder &builder) const {
  return llvm::map_to_vector(subscripts, [&](int64_t subscript) -> Value {
    return arith::ConstantIndexOp::create(builder, slot->getLoc(), subscript);
  });
}

void Promoter::load(Contents &contents, Operation *before) {
  OpBuilder builder(before);
  if (!contents.value)
    contents.value = memref::LoadOp::create(builder, before->getLoc(), slot,
                                            createIndices(builder));
}

void Promoter::store(Contents &contents, Operation *before) {
  OpBuilder builder(before);
  if (!std::exchange(contents.isInMemory, true))
    memref::StoreOp::create(builder, before->getLoc(), contents.value, slot,
                            createIndices(builder));
}

void Promoter::carryThrough(Operation *op, Contents &contents) {
  load(contents, op);
  bool writes = writers.erase(op);
  if (writes)
    op = addCarried(op, contents.value);
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      Value first = writes && isCountedLoop(op) ? block.getArguments().back()
                                                : contents.value;
      Value last = promoteIn(block, {first}).value;
      Operation *yield = block.getTerminator();
      if (writes)
        yield->insertOperands(yield->getNumOperands(), last);
    }
  }
  if (writes)
    contents = {op->getResults().back(), /*isInMemory=*/false};
}

Promoter::Contents Promoter::promoteIn(Block &block, Contents contents) {
  auto ops = users[&block].takeVector();
  llvm::sort(ops, [](Operation *lhs, Operation *rhs) {
    return lhs->isBeforeInBlock(rhs);
  });
  for (Operation *op : ops) {
    if (isLoad(op)) {
      load(contents, op);
      op->getResult(0).replaceAllUsesWith(contents.value);
      op->erase();
    } else if (isStore(op)) {
      contents = {op->getOperand(0), /*isInMemory=*/false};
      op->erase();
    } else if (!barriers.contains(op)) {
      carryThrough(op, contents);
    } else {
      store(contents, op);
      for (Region &region : op->getRegions())
        promoteIn(region);
      if (writers.contains(op))
        contents = {};
    }
  }
  return contents;
}

void Promoter::promoteIn(Region &region) {
  for (Block &block : region) {
    if (!users.contains(&block))
      continue;
    Contents contents;
    if (&block == slot->getBlock()) {
      // Any value will do for a slot that was never written.
      OpBuilder builder(slot);
      contents.value = arith::ConstantOp::create(
          builder, slot.getLoc(),
          builder.getZeroAttr(slot.getType().getElementType()));
    }
    contents = promoteIn(block, contents);
    if (&region != slot->getParentRegion() || block.getNumSuccessors() > 0)
      store(contents, block.getTerminator());
  }
}

/// The subscripts of `access`, if they are constants within the shape of
/// `type`.
static std::optional<Subscripts> getSubscripts(Operation *access,
                                               MemRefType type) {
  auto [map, operands] = getSubscriptMap(access);
  SmallVector<Attribute> known(operands.size()), results;
  for (auto [operand, attribute] : llvm::zip_equal(operands, known))
    matchPattern(operand, m_Constant(&attribute));
  bool hasPoison = false;
  if (map.getNumResults() > 0 &&
      (!llvm::all_of(
           known,
           [](Attribute it) { return isa_and_present<IntegerAttr>(it); }) ||
       failed(map.constantFold(known, results, &hasPoison)) || hasPoison))
    return std::nullopt;
  Subscripts subscripts;
  for (auto [result, size] : llvm::zip_equal(results, type.getShape())) {
    subscripts.push_back(cast<IntegerAttr>(result).getInt());
    if (subscripts.back() < 0 || subscripts.back() >= size)
      return std::nullopt;
  }
  return subscripts;
}

/// Whether only sequential control flow lies between `slot` and `access`.
static bool isInReach(Operation *access, memref::AllocaOp slot,
                      const DominanceInfo &dominance) {
  Operation *op = access;
  for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
    // Where control never comes, a value may be used ahead of its definition.
    if (!dominance.isReachableFromEntry(op->getBlock()))
      return false;
    op = op->getParentOp();
    if (op == slot->getParentOp())
      return true;
    if (!isStructuredControlFlow(op) &&
        !isa<scf::WhileOp, scf::ExecuteRegionOp, scf::IndexSwitchOp>(op))
      return false;
  }
  return false;
}

static bool promote(memref::AllocaOp slot, const DominanceInfo &dominance) {
  MemRefType type = slot.getType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
      !type.getElementType().isSignlessIntOrIndexOrFloat() ||
      mayBeGraphRegion(*slot->getParentRegion()))
    return false;
  std::map<Subscripts, SmallVector<Operation *>> elements;
  for (OpOperand &use : slot->getUses()) {
    Operation *user = use.getOwner();
    if ((!isLoad(user) && !isStore(user)) || &use != &getBufferOperand(user) ||
        !isInReach(user, slot, dominance))
      return false;
    std::optional<Subscripts> subscripts = getSubscripts(user, type);
    if (!subscripts)
      return false;
    elements[*subscripts].push_back(user);
  }
  if (elements.size() > kMaxElements)
    return false;

  for (const auto &[subscripts, accesses] : elements)
    Promoter(slot, subscripts, accesses).run();
  return true;
}

void pare::promoteSlots(Operation *root) {
  llvm::MapVector<Operation *, SmallVector<memref::AllocaOp>> scopes;
  root->walk([&](memref::AllocaOp slot) {
    Operation *function = slot->getParentOfType<FunctionOpInterface>();
    if (function)
      scopes[root->isAncestor(function) ? function : root].push_back(slot);
  });
  for (auto &[scope, slots] : scopes) {
    DominanceInfo dominance;
    llvm::erase_if(slots, [&](memref::AllocaOp slot) {
      return !promote(slot, dominance);
    });
    if (slots.empty())
      continue;
    for (memref::AllocaOp slot : slots) {
      if (llvm::any_of(slot->getUsers(), isLoad))
        continue;
      for (Operation *store : llvm::make_early_inc_range(slot->getUsers()))
        store->erase();
    }
    eraseDeadValues(scope);
  }
}
