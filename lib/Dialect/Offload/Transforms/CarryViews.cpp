//===- CarryViews.cpp - Arrays that take turns, as buffers that do --------===//
//
//   for iter_args(a = x, b = y) {        y', w = mutable_view y
//     b', w = mutable_view b             x', v = mutable_view x
//     launch reads(view a) writes(w) =>  for iter_args(a = x', b = y', v, w) {
//     yield b', a                          launch reads(v) writes(w)
//   }                                      yield b, a, w, v
//                                        }
//
// A loop that retains nothing cannot share an array again, so each is copied at
// most once. That may as well be ahead of the loop, where mirrors can begin.
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Transfers.h"
#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace mlir::pare;
using rc::ArrayMutableViewOp;

namespace {
/// What one iteration does with an array that the loop carries.
struct Turn {
  /// Its place among the carried values, now and in the next iteration.
  unsigned from, to;
  ArrayMutableViewOp mutation;
};
} // namespace

static bool isArray(Value value) { return isa<rc::ArrayType>(value.getType()); }

/// The use that gives `array` up in its own block, if all others only look.
static OpOperand *findConsumer(Value array) {
  OpOperand *consumer = nullptr;
  bool isViewed = false;
  for (OpOperand &use : array.getUses()) {
    Operation *user = use.getOwner();
    isViewed |= isa<rc::ArrayViewOp>(user);
    if (isa<rc::ArrayLengthOp, rc::ArrayViewOp>(user))
      continue;
    if (consumer || user->getBlock() != array.getParentBlock())
      return nullptr;
    consumer = &use;
  }
  // A view that outlives a copy shows the old elements.
  return consumer && isViewed && isa<ArrayMutableViewOp>(consumer->getOwner())
             ? nullptr
             : consumer;
}

/// Empty unless the arrays only change places, and nothing else changes counts.
static SmallVector<Turn> findTurns(LoopLikeOpInterface loop) {
  Operation *yield = loop.getLoopRegions().front()->front().getTerminator();
  SmallVector<Turn> turns;
  DenseSet<Operation *> known = {loop, yield};
  for (auto [from, array] : llvm::enumerate(loop.getRegionIterArgs())) {
    if (isa<BaseMemRefType>(array.getType()))
      return {};
    if (!isArray(array))
      continue;
    OpOperand *use = findConsumer(array);
    auto mutation = dyn_cast_if_present<ArrayMutableViewOp>(
        use ? use->getOwner() : nullptr);
    if (mutation) {
      known.insert(mutation);
      use = findConsumer(mutation.getUnique());
    }
    if (!use || use->getOwner() != yield)
      return {};
    turns.push_back(
        {static_cast<unsigned>(from), use->getOperandNumber(), mutation});
  }
  if (turns.empty())
    return {};

  bool launches = false;
  WalkResult result = loop->walk([&](Operation *op) {
    launches |= isa<offload::LaunchOp>(op);
    return WalkResult(success(known.contains(op) ||
                              isa<rc::ArrayLengthOp, rc::ArrayViewOp>(op) ||
                              llvm::none_of(op->getOperands(), isArray)));
  });
  return launches && !result.wasInterrupted() ? turns : SmallVector<Turn>();
}

/// Whether some iteration mutates the array that `first` starts with.
static bool isEverMutated(const Turn &first, ArrayRef<Turn> turns) {
  const Turn *turn = &first;
  while (!turn->mutation && turn->to != first.from)
    turn = llvm::find_if(turns,
                         [&](const Turn &it) { return it.from == turn->to; });
  return turn->mutation != nullptr;
}

/// Whether `view`, or a memref made from it, may be used once `loop` has begun.
static bool outlivesStart(Value view, Operation *loop) {
  Block *block = view.getParentBlock();
  Operation *start = block->findAncestorOpInBlock(*loop);
  SetVector<Value> derived;
  derived.insert(view);
  for (unsigned next = 0; next < derived.size(); ++next) {
    for (Operation *user : derived[next].getUsers()) {
      Operation *top = block->findAncestorOpInBlock(*user);
      if (!start || !top || !top->isBeforeInBlock(start))
        return true;
      for (Value result : top->getResults())
        if (isa<BaseMemRefType>(result.getType()))
          derived.insert(result);
    }
  }
  return false;
}

/// An earlier view would notice which array is copied, and when.
static bool hasLiveView(LoopLikeOpInterface loop, ArrayRef<Turn> turns,
                        ArrayRef<Value> views, const DominanceInfo &dominance) {
  return llvm::any_of(views, [&](Value view) {
    return dominance.properlyDominates(view, loop) &&
           outlivesStart(view, loop) &&
           llvm::any_of(turns, [&](const Turn &turn) {
             return isEverMutated(turn, turns) &&
                    offload::mayAlias(view, loop.getInits()[turn.from]);
           });
  });
}

static Value buildFirstView(RewriterBase &rewriter, OpOperand &init,
                            bool isMutable) {
  Location loc = init.getOwner()->getLoc();
  auto type = cast<rc::ArrayType>(init.get().getType());
  auto viewType =
      MemRefType::get({ShapedType::kDynamic}, type.getElementType());
  if (!isMutable)
    return rc::ArrayViewOp::create(rewriter, loc, viewType, init.get());
  auto once = ArrayMutableViewOp::create(rewriter, loc, type, viewType,
                                         init.get(), /*unshared=*/false);
  init.set(once.getUnique());
  return once.getView();
}

static void carry(LoopLikeOpInterface loop, ArrayRef<Turn> turns) {
  IRRewriter rewriter(loop);
  SmallVector<Value> firstViews =
      llvm::map_to_vector(turns, [&](const Turn &turn) {
        return buildFirstView(rewriter, loop.getInitsMutable()[turn.from],
                              isEverMutated(turn, turns));
      });
  auto yieldViews = [&](OpBuilder &, Location, ArrayRef<BlockArgument> views) {
    return llvm::map_to_vector(turns, [&](const Turn &next) -> Value {
      const Turn *turn = llvm::find_if(
          turns, [&](const Turn &it) { return it.to == next.from; });
      return views[turn - turns.begin()];
    });
  };
  loop = *loop.replaceWithAdditionalYields(
      rewriter, firstViews, /*replaceInitOperandUsesInLoop=*/false, yieldViews);

  auto carried = loop.getRegionIterArgs();
  for (auto [turn, view] :
       llvm::zip_equal(turns, carried.take_back(turns.size()))) {
    Value array = carried[turn.from];
    if (turn.mutation)
      rewriter.replaceOp(turn.mutation, {array, view});
    for (Operation *user : llvm::to_vector(array.getUsers())) {
      rewriter.setInsertionPoint(user);
      if (isa<rc::ArrayViewOp>(user))
        rewriter.replaceOp(user, view);
      else if (isa<rc::ArrayLengthOp>(user))
        rewriter.replaceOpWithNewOp<memref::DimOp>(user, view, 0);
    }
  }
}

void offload::carryViews(Operation *function) {
  function->walk([&](LoopLikeOpInterface loop) {
    if (!isa<affine::AffineForOp, scf::ForOp>(loop))
      return;
    SmallVector<Turn> turns = findTurns(loop);
    if (turns.empty())
      return;
    SmallVector<Value> views;
    function->walk([&](Operation *op) {
      if (isa<rc::ArrayViewOp, ArrayMutableViewOp>(op))
        views.push_back(op->getResults().back());
    });
    if (!hasLiveView(loop, turns, views, DominanceInfo(function)))
      carry(loop, turns);
  });
}
