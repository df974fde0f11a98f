//===- InlineSteps.cpp - Launches come into the loop that calls them ------===//
//
// A mirror does not outlive its function. So where a loop passes the same
// buffers to a function that launches, the function's body takes the call's
// place, however large its versions for the host have made it.
//
//===----------------------------------------------------------------------===//

#include "Buffers.h"
#include "Transfers.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Forks.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Loops.h"
#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

/// The most ops that are copied into one function.
static constexpr int64_t kMaxInlinedOps = 20000;
/// The most calls between a loop and a launch.
static constexpr unsigned kMaxDepth = 4;

namespace {
class StepInliner {
public:
  void inlineInto(FunctionOpInterface function);
  void eraseUnused();

private:
  func::FuncOp getCallee(func::CallOp call) {
    return symbols.lookupNearestSymbolFrom<func::FuncOp>(call,
                                                         call.getCalleeAttr());
  }
  bool launches(func::FuncOp function, unsigned depth);

  SymbolTableCollection symbols;
  DenseMap<std::pair<Operation *, unsigned>, bool> knownToLaunch;
  SetVector<Operation *> inlined;
};
} // namespace

bool StepInliner::launches(func::FuncOp function, unsigned depth) {
  if (!function || depth == kMaxDepth)
    return false;
  std::pair<Operation *, unsigned> key(function, depth);
  if (!knownToLaunch.contains(key)) {
    WalkResult result = function.walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      return isa<LaunchOp>(op) || (call && launches(getCallee(call), depth + 1))
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    });
    knownToLaunch[key] = result.wasInterrupted();
  }
  return knownToLaunch[key];
}

/// Whether a loop may run `call` on the same buffer again.
static bool reusesBuffer(func::CallOp call, Operation *function) {
  for (Operation *op = call->getParentOp(); op != function;
       op = op->getParentOp())
    if (!runsRegionsInOrder(op))
      return false;
  bool takesBuffer = false;
  for (Value operand : call.getOperands()) {
    if (!isa<MemRefType>(operand.getType()))
      continue;
    takesBuffer = true;
    Value origin = getRoot(getOrigins(getRoot(operand)).front());
    Operation *source = origin.getDefiningOp();
    if (source && isSafeToHoist(source))
      return repeatsIn(call, function);
    if (origin.getParentBlock() != call->getBlock() &&
        repeatsIn(call, origin.getParentRegion()->getParentOp()))
      return true;
  }
  return !takesBuffer && repeatsIn(call, function);
}

/// Whether `op` allocates what would die with `function`.
static bool allocatesInFrame(Operation *op, Operation *function) {
  return allocatesOnStack(op) &&
         op->getParentWithTrait<OpTrait::AutomaticAllocationScope>() ==
             function;
}

/// Takes the ops of `callee` from `opsLeft`, if nothing is in the way.
static StringRef findObstacle(func::CallOp call, func::FuncOp callee,
                              int64_t &opsLeft) {
  if (call.getNoInline() || callee.getNoInline())
    return "it is marked 'no_inline'";
  if (mayBeReplaced(callee))
    return "the linker may replace it";
  if (!rc::countAlike(call, callee.getBody()))
    return "only one of it and its caller has counts";
  StringRef obstacle = callee->isAncestor(call) ? "it is recursive" : "";
  int64_t size = 0;
  callee.walk([&](Operation *op) {
    if (auto inner = dyn_cast<func::CallOp>(op);
        inner && inner.getCallee() == callee.getName())
      obstacle = "it is recursive";
    // One slot of the caller's must serve for all runs.
    if (allocatesInFrame(op, callee) &&
        (!isa<memref::AllocaOp>(op) || op->getNumOperands() > 0 ||
         repeatsIn(op, callee)))
      obstacle = "its stack has no fixed size";
    if (op->getParentOp() == callee && op->hasTrait<OpTrait::ReturnLike>() &&
        !isa<func::ReturnOp>(op))
      obstacle = "it returns in an unknown way";
    return WalkResult(success(++size <= opsLeft));
  });
  if (size > opsLeft)
    return "it is past the budget for inlining";
  if (obstacle.empty())
    opsLeft -= size;
  return obstacle;
}

/// Puts the body of `copy` in the place of `call`, within `caller`.
static void replaceCall(func::CallOp call, func::FuncOp copy,
                        FunctionOpInterface caller) {
  copy.walk([&](memref::AllocaOp alloca) {
    if (allocatesInFrame(alloca, copy))
      alloca->moveBefore(&caller.front(), caller.front().begin());
  });
  IRRewriter rewriter(call);
  Block &entry = copy.front();
  rewriter.replaceAllUsesWith(entry.getArguments(), call.getOperands());
  entry.eraseArguments(0, entry.getNumArguments());
  if (copy.getBody().hasOneBlock() && isa<func::ReturnOp>(entry.back()))
    return pare::replaceByBlock(rewriter, call, entry);
  auto holder = scf::ExecuteRegionOp::create(rewriter, call.getLoc(),
                                             call.getResultTypes());
  holder.getRegion().takeBody(copy.getBody());
  for (Block &block : holder.getRegion()) {
    if (auto exit = dyn_cast<func::ReturnOp>(block.back())) {
      rewriter.setInsertionPoint(exit);
      rewriter.replaceOpWithNewOp<scf::YieldOp>(exit, exit.getOperands());
    }
  }
  rewriter.replaceOp(call, holder);
}

void StepInliner::inlineInto(FunctionOpInterface function) {
  int64_t opsLeft = kMaxInlinedOps;
  SmallVector<std::pair<func::CallOp, unsigned>> calls;
  function.walk([&](func::CallOp call) { calls.emplace_back(call, 0); });
  for (size_t next = 0; next < calls.size(); ++next) {
    auto [call, depth] = calls[next];
    func::FuncOp callee = getCallee(call);
    if (!launches(callee, depth) || !reusesBuffer(call, function))
      continue;
    StringRef obstacle = findObstacle(call, callee, opsLeft);
    OwningOpRef<func::FuncOp> copy =
        obstacle.empty() ? callee.clone() : nullptr;
    // What is a symbol in a function need not be one in a loop.
    if (copy && failed(lowerAffineOps(*copy)))
      obstacle = "it has an affine op that cannot move";
    if (!obstacle.empty()) {
      kTransferRemarks.missed(call, "StepNotInlined",
                              "the callee moves its data in each iteration, "
                              "since " +
                                  obstacle);
      continue;
    }
    kTransferRemarks.passed(call, "StepInlined",
                            "the callee was inlined, so that its data can stay "
                            "on the device");
    copy->walk([&](func::CallOp it) { calls.emplace_back(it, depth + 1); });
    replaceCall(call, *copy, function);
    inlined.insert(callee);
  }
}

void StepInliner::eraseUnused() {
  for (Operation *callee : inlined)
    if (cast<func::FuncOp>(callee).isPrivate() &&
        SymbolTable::symbolKnownUseEmpty(callee, callee->getParentOp()))
      callee->erase();
}

void offload::inlineSteps(ModuleOp module) {
  StepInliner inliner;
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    inliner.inlineInto(function);
    return WalkResult::skip();
  });
  inliner.eraseUnused();
}
