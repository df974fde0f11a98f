//===- ViewRules.cpp - What may be done with the view of an array ---------===//
//
// Views meet in selects and block arguments, so following each one by itself
// would take quadratic time. Instead the first view op of a function checks
// them all, and visits each derived memref once.
//
//===----------------------------------------------------------------------===//

#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::pare::rc;

namespace {
class ViewChecker {
public:
  /// Checks all that is derived from the result of `view`. Read-only views must
  /// come first, since what they reach is not visited again.
  LogicalResult check(Operation *view);

private:
  LogicalResult checkUse(OpOperand &use, Operation *view);
  LogicalResult follow(OpOperand &use);
  LogicalResult followRegionBranch(OpOperand &use, RegionBranchOpInterface op);
  LogicalResult verifyAhead(Operation *op);
  void reach(Value value);

  DenseSet<Value> reached;
  SmallVector<Value> worklist;
  DenseSet<Operation *> verified;
  DenseSet<Operation *> mapped;
  RegionBranchSuccessorMapping regionInputs;
};
} // namespace

static bool isView(Operation *op) {
  return isa<ArrayViewOp, ArrayMutableViewOp>(op);
}

void ViewChecker::reach(Value value) {
  if (isa<BaseMemRefType>(value.getType()) && reached.insert(value).second)
    worklist.push_back(value);
}

/// The verifier has not got to the users of a view yet, and the interfaces of a
/// malformed op are not safe to call.
LogicalResult ViewChecker::verifyAhead(Operation *op) {
  if (!op->isRegistered() || !verified.insert(op).second)
    return success();
  return op->getName().verifyInvariants(op);
}

LogicalResult ViewChecker::followRegionBranch(OpOperand &use,
                                              RegionBranchOpInterface op) {
  if (mapped.insert(op).second) {
    if (failed(verifyAhead(op)))
      return failure();
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        if (!block.mightHaveTerminator())
          return success();
        if (failed(verifyAhead(&block.back())))
          return failure();
      }
    if (failed(op->getName().verifyRegionInvariants(op)))
      return failure();
    op.getSuccessorOperandInputMapping(regionInputs);
  }
  for (Value input : regionInputs.lookup(&use))
    reach(input);
  return success();
}

LogicalResult ViewChecker::follow(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto branch = dyn_cast<RegionBranchOpInterface>(user))
    return followRegionBranch(use, branch);
  if (isa<RegionBranchTerminatorOpInterface>(user)) {
    auto parent = dyn_cast<RegionBranchOpInterface>(user->getParentOp());
    return parent ? followRegionBranch(use, parent) : success();
  }

  if (auto branch = dyn_cast<BranchOpInterface>(user)) {
    if (auto argument =
            branch.getSuccessorBlockArgument(use.getOperandNumber()))
      reach(*argument);
  } else if (isa<memref::DistinctObjectsOp>(user)) {
    reach(user->getResult(use.getOperandNumber()));
  } else if (auto viewLike = dyn_cast<ViewLikeOpInterface>(user)) {
    if (viewLike.getViewSource() == use.get())
      reach(viewLike.getViewDest());
  } else if (user->getNumRegions() == 0 && isMemoryEffectFree(user)) {
    for (Value result : user->getResults())
      reach(result);
  }
  return success();
}

LogicalResult ViewChecker::checkUse(OpOperand &use, Operation *view) {
  Operation *user = use.getOwner();
  Value memref = use.get();
  auto reject = [&](StringRef what) -> LogicalResult {
    InFlightDiagnostic error = user->emitOpError(what);
    error.attachNote(view->getLoc()) << "the view is taken here";
    return error;
  };
  auto holdsView = [&](Type type) {
    auto buffer = dyn_cast<BaseMemRefType>(type);
    return buffer && buffer.getElementType() == memref.getType();
  };

  if (user->hasTrait<OpTrait::ReturnLike>() &&
      isa<FunctionOpInterface>(user->getParentOp()))
    return reject("returns a view of an array; return the array instead");
  if (hasEffect<MemoryEffects::Write>(user) &&
      llvm::any_of(user->getOperandTypes(), holdsView))
    return reject("stores a view of an array, which may outlive the array");
  if (hasEffect<MemoryEffects::Free>(user, memref))
    return reject("frees a view of an array; release the array instead");
  // A transfer claims to write, but only puts there what a launch has written.
  bool isTransfer = user->getName().getDialectNamespace() == "offload" &&
                    user->getNumRegions() == 0;
  if (isa<ArrayViewOp>(view) && !isTransfer &&
      hasEffect<MemoryEffects::Write>(user, memref))
    return reject("writes through a read-only view; take an "
                  "'rc.array.mutable_view' instead");
  return success();
}

LogicalResult ViewChecker::check(Operation *view) {
  for (Value result : view->getResults())
    reach(result);
  while (!worklist.empty())
    for (OpOperand &use : worklist.pop_back_val().getUses())
      if (failed(verifyAhead(use.getOwner())) || failed(checkUse(use, view)) ||
          failed(follow(use)))
        return failure();
  return success();
}

static bool isIsolated(Operation *op) {
  return op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}

static bool containsView(Operation *root) {
  auto visit = [](Operation *op) {
    if (isView(op))
      return WalkResult::interrupt();
    return isIsolated(op) ? WalkResult::skip() : WalkResult::advance();
  };
  return root->walk<WalkOrder::PreOrder, ReverseIterator>(visit)
      .wasInterrupted();
}

/// Returns the function around `view`, or null if an earlier view op lies in
/// it. The search stops at the nearest one, so all searches together are
/// linear.
static Operation *getScopeIfFirst(Operation *view) {
  Operation *op = view;
  while (Operation *parent = op->getParentOp()) {
    for (Operation *it = op->getPrevNode(); it; it = it->getPrevNode())
      if (containsView(it))
        return nullptr;
    for (Block *it = op->getBlock()->getPrevNode(); it; it = it->getPrevNode())
      for (Operation &earlier : llvm::reverse(*it))
        if (containsView(&earlier))
          return nullptr;
    unsigned index = op->getParentRegion()->getRegionNumber();
    for (Region &region : llvm::reverse(parent->getRegions().take_front(index)))
      for (Operation &earlier : region.getOps())
        if (containsView(&earlier))
          return nullptr;
    op = parent;
    if (isIsolated(op))
      break;
  }
  return op;
}

static LogicalResult verifyViewRules(Operation *view) {
  if (isNative(cast<ArrayType>(view->getOperand(0).getType()).getElementType()))
    return view->emitOpError("cannot view an array of references");
  Operation *scope = getScopeIfFirst(view);
  if (!scope)
    return success();
  SmallVector<Operation *> readOnly, writable;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isView(op))
      (isa<ArrayViewOp>(op) ? readOnly : writable).push_back(op);
    return op != scope && isIsolated(op) ? WalkResult::skip()
                                         : WalkResult::advance();
  });

  ViewChecker checker;
  for (Operation *op : llvm::concat<Operation *>(readOnly, writable))
    if (failed(checker.check(op)))
      return failure();
  return success();
}

LogicalResult ArrayViewOp::verify() { return verifyViewRules(*this); }

LogicalResult ArrayMutableViewOp::verify() { return verifyViewRules(*this); }
