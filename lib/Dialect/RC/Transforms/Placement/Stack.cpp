//===- Stack.cpp - Objects that do not escape -----------------------------===//

#include "pare/Dialect/RC/Transforms/Passes.h"

#include "Unpack.h"
#include "pare/Support/Actions.h"
#include "pare/Support/Forks.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Remarks.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare {
#define GEN_PASS_DEF_RCUSESTACKPASS
#include "pare/Dialect/RC/Transforms/Passes.h.inc"
} // namespace mlir::pare

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

static constexpr Remarks remarks("rc-use-stack");
static constexpr size_t kMaxNames = 64;
static constexpr unsigned kMaxBytes = 1024;

/// Whether `object` is only ever looked at, lent and released. A closure's code
/// does no more than load its captures.
static bool staysLocal(Value object, Operation *root, Usages &usages) {
  llvm::SmallSetVector<Value, 4> names;
  names.insert(object);
  for (size_t next = 0; next < names.size(); ++next) {
    if (names.size() > kMaxNames)
      return false;
    for (OpOperand &use : names[next].getUses()) {
      Operation *user = use.getOwner();
      if (isa<TagOp, FieldOp, ApplyOp, CellGetOp, CellSetOp, KeepAliveOp,
              ReleaseOp>(user) &&
          use.getOperandNumber() == 0)
        continue;
      if (auto unpack = dyn_cast<UnpackOp>(user);
          unpack && !unpack.getToken() && use.getOperandNumber() == 0)
        continue;
      auto call = dyn_cast<CallOpInterface>(user);
      FunctionOpInterface callee = call ? usages.getTarget(call) : nullptr;
      if (!callee || callee.isExternal() || mayBeReplaced(callee) ||
          !root->isAncestor(callee) || isImplicit(callee))
        return false;
      unsigned position =
          use.getOperandNumber() - call.getArgOperands().getBeginOperandIndex();
      if (position >= callee.getNumArguments() ||
          isOwnedParameter(callee, position))
        return false;
      names.insert(callee.getArgument(position));
    }
  }
  return true;
}

/// An `rc.unpack` would hand the memory to the allocator.
static void releasePlainly(Value object) {
  for (Operation *user : llvm::to_vector(object.getUsers())) {
    auto unpack = dyn_cast<UnpackOp>(user);
    if (!unpack)
      continue;
    OpBuilder builder(unpack);
    for (Value field : unpack.getKept())
      RetainOp::create(builder, unpack.getLoc(), field);
    ReleaseOp::create(builder, unpack.getLoc(), object);
    unpack.erase();
  }
}

namespace {
struct RCUseStack : pare::impl::RCUseStackPassBase<RCUseStack> {
  void runOnOperation() override {
    Usages usages;
    DenseMap<Operation *, unsigned> bytes;
    SmallVector<Value> moved;
    getOperation()->walk([&](Operation *op) {
      auto variant = dyn_cast<NewOp>(op);
      if (!isa<NewOp, ClosureOp, CellNewOp>(op) || op->getNumOperands() == 0 ||
          (variant &&
           (variant.getToken() || !isPlainObject(variant, usages.layouts))) ||
          op->hasAttr("on_stack") || isImplicit(op) || !runsInSequence(op) ||
          !staysLocal(op->getResult(0), getOperation(), usages) ||
          !mayRewrite(op, "move an object to the stack"))
        return;
      unsigned &total = bytes[op->getParentOfType<FunctionOpInterface>()];
      unsigned size =
          usages.layouts.get(op->getOperandTypes(), op).size + kWordSize;
      if (total + size > kMaxBytes)
        return remarks.missed(op, "OverBudget", "the function's frame is full");
      total += size;
      op->setAttr("on_stack", UnitAttr::get(&getContext()));
      remarks.passed(op, "OnStack",
                     "this object does not escape, and needs no allocation");
      moved.push_back(op->getResult(0));
    });
    llvm::for_each(moved, releasePlainly);
    numMoved += moved.size();
  }
};
} // namespace
