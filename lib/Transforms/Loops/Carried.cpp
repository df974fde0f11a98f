//===- Carried.cpp - Values that pass through loops and branches ----------===//

#include "Carried.h"

#include "Analysis/Polyhedral/LoopModel.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "pare/Support/Forks.h"

using namespace mlir;
using namespace mlir::pare;
using poly::isCountedLoop;
using poly::isStructuredControlFlow;

static MutableOperandRange getInitials(Operation *loop) {
  auto forOp = dyn_cast<scf::ForOp>(loop);
  return forOp ? forOp.getInitArgsMutable()
               : cast<affine::AffineForOp>(loop).getInitsMutable();
}

Operation *pare::addCarried(Operation *op, Value initial) {
  if (isCountedLoop(op)) {
    getInitials(op).append(initial);
    op->getRegion(0).addArgument(initial.getType(), initial.getLoc());
  } else {
    fillEmptyArms(op);
  }
  auto types = llvm::to_vector_of<Type>(op->getResultTypes());
  types.push_back(initial.getType());
  return replaceResults(op, types);
}

/// The results of `op`, a loop or a branch, in place of the arguments of its
/// body, which are needed or not together with them.
static Value getRepresentative(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  Operation *owner = value.getParentBlock()->getParentOp();
  return argument && argument.getArgNumber() > 0 && isCountedLoop(owner)
             ? owner->getResult(argument.getArgNumber() - 1)
             : value;
}

static DenseSet<Value> findNeededValues(Operation *root) {
  SmallVector<Value> pending;
  root->walk([&](Operation *op) {
    if (op == root)
      return;
    if (isStructuredControlFlow(op))
      llvm::append_range(pending,
                         op->getOperands().drop_back(
                             isCountedLoop(op) ? op->getNumResults() : 0));
    else if (op->hasTrait<OpTrait::IsTerminator>()
                 ? !isStructuredControlFlow(op->getParentOp())
                 : op->getNumRegions() > 0 || !wouldOpBeTriviallyDead(op))
      llvm::append_range(pending, op->getOperands());
  });

  DenseSet<Value> needed;
  while (!pending.empty()) {
    auto result = dyn_cast<OpResult>(getRepresentative(pending.pop_back_val()));
    if (!result || !needed.insert(result).second ||
        !root->isProperAncestor(result.getOwner()))
      continue;
    Operation *op = result.getOwner();
    if (!isStructuredControlFlow(op)) {
      llvm::append_range(pending, op->getOperands());
      continue;
    }
    unsigned number = result.getResultNumber();
    if (isCountedLoop(op))
      pending.push_back(getInitials(op)[number].get());
    for (Region &region : op->getRegions())
      pending.push_back(region.front().getTerminator()->getOperand(number));
  }
  return needed;
}

void pare::eraseDeadValues(Operation *root) {
  DenseSet<Value> needed = findNeededValues(root);
  SmallVector<std::pair<Operation *, BitVector>> narrowed;
  SmallVector<Operation *> dead;
  root->walk([&](Operation *op) {
    BitVector isDead;
    for (Value result : op->getResults())
      isDead.push_back(!needed.contains(result));
    if (op == root)
      return;
    if (isStructuredControlFlow(op) && isDead.any())
      narrowed.emplace_back(op, isDead);
    else if (op->getNumRegions() == 0 && isDead.all() &&
             wouldOpBeTriviallyDead(op))
      dead.push_back(op);
  });

  // What is dead may use itself in a cycle, so all uses go first.
  for (auto &[op, isDead] : narrowed) {
    for (Region &region : op->getRegions())
      region.front().getTerminator()->eraseOperands(isDead);
    if (isCountedLoop(op))
      for (unsigned number : llvm::reverse(llvm::seq(isDead.size())))
        if (isDead[number])
          getInitials(op).erase(number);
  }
  for (Operation *op : dead)
    op->dropAllReferences();
  for (Operation *op : dead)
    op->erase();

  for (auto &[op, isDead] : narrowed) {
    SmallVector<Value> kept;
    for (OpResult result : op->getResults())
      if (!isDead[result.getResultNumber()])
        kept.push_back(result);
    if (isCountedLoop(op))
      op->getRegion(0).front().eraseArguments([&](BlockArgument argument) {
        unsigned number = argument.getArgNumber();
        return number > 0 && isDead[number - 1];
      });
    Operation *narrow = retype(op, ValueRange(kept).getTypes());
    for (auto [from, to] : llvm::zip_equal(kept, narrow->getResults()))
      from.replaceAllUsesWith(to);
    op->erase();
  }
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && isStructuredControlFlow(op) && isOpTriviallyDead(op))
      op->erase();
  });
}
