//===- Releases.cpp - References across a tail call -----------------------===//
//
// A release may run ahead of a call unless it keeps alive what the call
// borrows. What the caller itself borrows outlives all levels. For any other
// array the loop can take a reference of its own, but not for a view.
//
//===----------------------------------------------------------------------===//

#include "Releases.h"

#include "Sources.h"

#include "pare/Dialect/RC/IR/Layout.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/Values.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::recursion;

bool recursion::isBorrowed(FunctionOpInterface function, unsigned position) {
  return rc::isNative(function.getArgumentTypes()[position]) &&
         !rc::isOwnedParameter(function, position);
}

bool recursion::mayChangeCounts(Operation *op) {
  return !isa<rc::ArrayLengthOp, rc::ArrayViewOp, rc::TagOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), rc::isNative) ||
          llvm::any_of(op->getResultTypes(), rc::isNative));
}

bool recursion::onlyHolds(Operation *op) {
  if (isa<rc::NewOp>(op) &&
      rc::Layouts().isResource(op->getResult(0).getType(), op))
    return false;
  return isa<rc::RetainOp, rc::NewOp, rc::BoxOp, rc::ClosureOp, rc::CellNewOp,
             rc::FreeOp>(op) &&
         !rc::isForeign(op) && !op->hasAttr("on_stack");
}

static bool isKeptByCaller(Value array, FunctionOpInterface function) {
  return llvm::all_of(findSources(array), [&](Value source) {
    while (rc::lendsResult(source.getDefiningOp()))
      source = source.getDefiningOp()->getOperand(0);
    if (source.getDefiningOp())
      return rc::isInert(source);
    return isParameter(source) &&
           isBorrowed(function, cast<BlockArgument>(source).getArgNumber());
  });
}

/// The memory that the call is lent, as far as it may belong to an array that
/// the caller can name. A view is never returned or stored.
static SmallVector<Value> findLentViews(const TailCall &tail) {
  SmallVector<Value> views;
  for (Value operand : CallOpInterface(tail.call).getArgOperands())
    if (isa<BaseMemRefType>(operand.getType()))
      llvm::append_range(views, findBases(operand));
  llvm::erase_if(views, [](Value base) {
    return isParameter(base) ||
           isa_and_present<memref::AllocOp, memref::AllocaOp,
                           memref::GetGlobalOp, memref::LoadOp,
                           CallOpInterface>(base.getDefiningOp());
  });
  return views;
}

bool recursion::lendsView(const TailCall &tail) {
  return !findLentViews(tail).empty();
}

/// By Objective-C's conventions, a release that is not precise protects only
/// its own pointer and what is derived from it. No parameter is derived from
/// what a call or a load gives.
static const char *findObstacleToForeign(rc::ReleaseOp release,
                                         const TailCall &tail) {
  rc::RuntimeAttr runtime = rc::getRuntime(release);
  if (!runtime || !runtime.getArc())
    return "may destroy what the call uses";
  auto isOwnResult = [](Value source) {
    Operation *op = source.getDefiningOp();
    return isa_and_present<LLVM::LoadOp>(op) ||
           (isa_and_present<CallOpInterface>(op) && !rc::getRole(op) &&
            llvm::none_of(op->getOperandTypes(),
                          llvm::IsaPred<LLVM::LLVMPointerType>));
  };
  auto isUnrelated = [](Value operand) {
    return operand.getType().isIntOrIndexOrFloat() ||
           llvm::all_of(findBases(rc::stripForwarding(operand)), isParameter);
  };
  Value object = rc::stripForwarding(tail.resolve(release.getObject()));
  return llvm::all_of(findSources(object), isOwnResult) &&
                 llvm::all_of(CallOpInterface(tail.call).getArgOperands(),
                              isUnrelated)
             ? nullptr
             : "may destroy what the call is given";
}

const char *recursion::findObstacleToRelease(Operation *op, TailCall &tail) {
  auto release = dyn_cast<rc::ReleaseOp>(op);
  if (release && release.getPrecise())
    return "is precise";
  if (rc::isForeign(op))
    return findObstacleToForeign(release, tail);

  for (Value base : findLentViews(tail)) {
    auto view = base.getDefiningOp<rc::ArrayViewOp>();
    if (!view || !isKeptByCaller(view->getOperand(0), tail.caller))
      return "may destroy an array of which the call has a view";
  }
  for (auto [position, operand] : llvm::enumerate(tail.call.getArgOperands()))
    tail.borrowsReleased |= isBorrowed(tail.callee, position) &&
                            !isKeptByCaller(operand, tail.caller);
  return nullptr;
}
