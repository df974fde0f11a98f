//===- HoistViews.cpp - An array becomes unique once, ahead of its loop ---===//
//
//   for i iter_args(a = first) {        if the loop runs {
//     b, view = mutable_view a     =>     b, view = mutable_view first
//     view[i] = x                         for i { view[i] = x }
//     yield b                           }
//   }
//
// A loop that retains nothing cannot share the array again, so only its first
// iteration may copy.
//
//===----------------------------------------------------------------------===//

#include "Preparation.h"

#include "Analysis/Polyhedral/LoopModel.h"
#include "Carried.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Loops.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using rc::ArrayMutableViewOp;
using Views = SetVector<Operation *>;

/// The most loops that a view leaves.
static constexpr unsigned kMaxDepth = 8;

/// Whether only mutable views change any count in `loop`.
static bool keepsCounts(Operation *loop) {
  auto visit = [](Operation *op) {
    bool isKnown =
        poly::isLoad(op) || poly::isStore(op) ||
        poly::isStructuredControlFlow(op) || isFunctionOfOperands(op) ||
        isa<ArrayMutableViewOp, rc::TagOp, rc::FieldOp, rc::ArrayGetOp,
            cf::AssertOp, scf::YieldOp, affine::AffineYieldOp>(op);
    return isKnown ? WalkResult::advance() : WalkResult::interrupt();
  };
  return !loop->walk(visit).wasInterrupted();
}

/// Whether `user` is done with its array once `consumer` runs.
static bool onlyLooks(Operation *user, Operation *consumer) {
  auto isEarlyRead = [&](Operation *read) {
    Operation *op = consumer->getBlock()->findAncestorOpInBlock(*read);
    return isa<memref::DimOp>(read) ||
           (poly::isLoad(read) && op && op->isBeforeInBlock(consumer));
  };
  return isa<rc::ArrayLengthOp>(user) ||
         (isa<rc::ArrayViewOp>(user) &&
          llvm::all_of(user->getUsers(), isEarlyRead));
}

/// The mutable views by which `array` becomes what its loop yields for it.
static SmallVector<ArrayMutableViewOp> findViews(BlockArgument array,
                                                 OpOperand &yielded) {
  SmallVector<ArrayMutableViewOp> views;
  Value current = yielded.get();
  OpOperand *consuming = &yielded;
  while (true) {
    for (OpOperand &use : current.getUses())
      if (&use != consuming &&
          !onlyLooks(use.getOwner(), consuming->getOwner()))
        return {};
    if (current == array)
      return views;
    auto view = current.getDefiningOp<ArrayMutableViewOp>();
    if (!view || view->getBlock() != array.getOwner())
      return {};
    views.push_back(view);
    consuming = &view.getArrayMutable();
    current = view.getArray();
    if (current.getParentBlock() != array.getOwner())
      return {};
  }
}

static bool hoistViews(LoopLikeOpInterface loop, Views &hoisted) {
  bool isChanged = false;
  for (BlockArgument array : loop.getRegionIterArgs()) {
    if (!isa<rc::ArrayType>(array.getType()))
      continue;
    SmallVector<ArrayMutableViewOp> views =
        findViews(array, *loop.getTiedLoopYieldedValue(array));
    if (views.empty() || !keepsCounts(loop))
      continue;
    auto once = cast<ArrayMutableViewOp>(OpBuilder(loop).clone(*views.back()));
    once.setUnshared(false);
    once.getArrayMutable().set(loop.getTiedLoopInit(array)->get());
    hoisted.insert(once);
    for (ArrayMutableViewOp view : views) {
      hoisted.remove(view);
      view->replaceAllUsesWith(once);
      view.erase();
    }
    // A view for reading would hide from the model that it is the same buffer.
    array.replaceAllUsesWith(once.getUnique());
    for (Operation *user : once.getUnique().getUsers())
      if (isa<rc::ArrayViewOp>(user))
        user->getResult(0).replaceAllUsesWith(once.getView());
    loop->getResult(array.getArgNumber() - 1)
        .replaceAllUsesWith(once.getUnique());
    isChanged = true;
  }
  return isChanged;
}

/// Keeps a loop without iterations from copying a shared array.
static void skipViewsOfEmptyLoop(LoopLikeOpInterface loop,
                                 const Views &hoisted) {
  SmallVector<Value> after(loop->getResults());
  SmallVector<Value> before(loop.getInits());
  SmallVector<Operation *> ops = {loop};
  while (hoisted.contains(ops.back()->getPrevNode())) {
    auto view = cast<ArrayMutableViewOp>(ops.back()->getPrevNode());
    ops.push_back(view);
    llvm::replace(before, view.getUnique(), view.getArray());
    after.push_back(view.getUnique());
    before.push_back(view.getArray());
  }
  if (ops.size() == 1)
    return;

  OpBuilder builder(loop);
  Location loc = loop.getLoc();
  auto choice = scf::IfOp::create(builder, loc, ValueRange(after).getTypes(),
                                  createTestThatLoopRuns(loop, builder),
                                  /*withElseRegion=*/true);
  Block *taken = choice.thenBlock();
  for (Operation *op : ops)
    op->moveBefore(taken, taken->begin());
  for (auto [value, result] : llvm::zip_equal(after, choice.getResults()))
    value.replaceUsesWithIf(result, [&](OpOperand &use) {
      return !choice->isAncestor(use.getOwner());
    });
  builder.setInsertionPointToEnd(taken);
  scf::YieldOp::create(builder, loc, after);
  builder.setInsertionPointToEnd(choice.elseBlock());
  scf::YieldOp::create(builder, loc, before);
}

static SmallVector<LoopLikeOpInterface> getCountedLoops(Operation *root) {
  SmallVector<LoopLikeOpInterface> loops;
  root->walk([&](LoopLikeOpInterface loop) {
    if (poly::isCountedLoop(loop))
      loops.push_back(loop);
  });
  return loops;
}

namespace {
struct HoistViews : PassWrapper<HoistViews, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(HoistViews)

  StringRef getArgument() const override { return "pare-hoist-views"; }
  StringRef getName() const override { return "HoistViews"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, scf::SCFDialect>();
  }

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      Views hoisted;
      for (unsigned depth = 0; depth < kMaxDepth; ++depth) {
        bool isChanged = false;
        for (LoopLikeOpInterface loop : getCountedLoops(function))
          isChanged |= hoistViews(loop, hoisted);
        if (!isChanged)
          break;
        eraseDeadValues(function);
      }
      for (LoopLikeOpInterface loop : getCountedLoops(function))
        skipViewsOfEmptyLoop(loop, hoisted);
    }
  }
};
} // namespace

std::unique_ptr<Pass> pare::createHoistViewsPass() {
  return std::make_unique<HoistViews>();
}
