//===- TensorBuffers.cpp - Freeing the buffers of tensors -----------------===//
//
// Upstream's deallocation would also take over the buffers that the program
// manages by itself, so those are hidden from it.
//
//===----------------------------------------------------------------------===//

#include "TensorBuffers.h"

#include "BufferFates.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "pare/Support/Walks.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::pare;
using bufferization::BufferizationDialect;

/// Whether the op that defines `buffer` makes it for a tensor.
static bool isMadeForTensor(Value buffer, const OriginalTypes &originalTypes,
                            SymbolTableCollection &symbols) {
  if (auto call = buffer.getDefiningOp<CallOpInterface>())
    return !isOwnResult(originalTypes, call.resolveCallableInTable(&symbols),
                        cast<OpResult>(buffer).getResultNumber());
  auto alloc = buffer.getDefiningOp<memref::AllocOp>();
  return alloc && !alloc->hasAttr(BufferizationDialect::kManualDeallocation);
}

namespace {
/// The buffers of a function. A view that is chosen at run time may be both a
/// tensor's and the program's.
struct Buffers {
  /// Those that the function makes for tensors, and has to free.
  SmallVector<Value> made;
  SetVector<Value> ofTensors, ofProgram;
  bool isAnyTakenOver = false;
};
} // namespace

/// A program reaches a tensor's buffer through `bufferization.to_buffer`.
static Buffers findBuffers(func::FuncOp function,
                           const OriginalTypes &originalTypes,
                           SymbolTableCollection &symbols) {
  BufferViewFlowAnalysis flow(function);
  BufferFates fates(originalTypes, symbols);
  auto isTakenOver = [&](Value buffer) {
    return llvm::any_of(findViews(flow, buffer), [&](Value view) {
      return llvm::any_of(view.getUses(), [&](OpOperand &use) {
        return fates.isTakenOver(use);
      });
    });
  };
  Buffers buffers;
  SmallVector<Value> given, own;
  for (auto [parameter, type] : llvm::zip_equal(
           function.getArguments(), originalTypes.lookup(function).getInputs()))
    (isa<TensorType>(type) ? given : own).push_back(parameter);
  function.walk([&](Operation *op) {
    for (Value result : op->getResults()) {
      if (!isa<BaseMemRefType>(result.getType()) ||
          !flow.mayBeTerminalBuffer(result))
        continue;
      bool isMade = isMadeForTensor(result, originalTypes, symbols);
      bool isLost = isMade && isTakenOver(result);
      buffers.isAnyTakenOver |= isLost;
      (isMade && !isLost ? buffers.made : own).push_back(result);
    }
  });
  llvm::append_range(given, buffers.made);
  buffers.ofTensors = findViews(flow, given);
  buffers.ofProgram = findViews(flow, own);
  return buffers;
}

/// Where the program frees the buffer of a tensor, that is left to us.
static LogicalResult dropOwnFrees(func::FuncOp function,
                                  const Buffers &buffers) {
  auto visit = [&](Operation *op) -> WalkResult {
    if (!isa<memref::DeallocOp, memref::ReallocOp>(op) ||
        !buffers.ofTensors.contains(op->getOperand(0)))
      return success();
    if (isa<memref::ReallocOp>(op) ||
        buffers.ofProgram.contains(op->getOperand(0)))
      return op->emitError("the buffer of a tensor is freed automatically");
    op->erase();
    return success();
  };
  return failure(function.walk(visit).wasInterrupted());
}

/// Finds the operands of returns that pass the buffer of a tensor to the
/// caller.
static LogicalResult findHandedOver(func::FuncOp function,
                                    const OriginalTypes &originalTypes,
                                    const Buffers &buffers,
                                    SetVector<OpOperand *> &handedOver) {
  for (auto exit : function.getOps<func::ReturnOp>()) {
    for (OpOperand &use : exit->getOpOperands()) {
      bool isOwn = isOwnResult(originalTypes, function, use.getOperandNumber());
      if (isOwn && !buffers.ofTensors.contains(use.get()))
        continue;
      if (isOwn && buffers.ofProgram.contains(use.get()))
        return exit.emitError("a result is only sometimes a tensor's buffer");
      handedOver.insert(&use);
    }
  }
  return success();
}

static void passCopy(OpOperand *use) {
  OpBuilder builder(use->getOwner());
  use->set(bufferization::CloneOp::create(builder, use->getOwner()->getLoc(),
                                          use->get()));
}

/// Copies results that may share a buffer, for a caller that frees each one.
static void separateResults(func::FuncOp function,
                            const OriginalTypes &originalTypes,
                            ArrayRef<OpOperand *> handedOver) {
  BufferOriginAnalysis origins(function);
  SmallVector<OpOperand *> shared;
  for (auto [position, use] : llvm::enumerate(handedOver)) {
    auto mayShare = [&](OpOperand *earlier) {
      return earlier->getOwner() == use->getOwner() &&
             origins.isSameAllocation(earlier->get(), use->get()) != false;
    };
    auto isFreedByHand = [&](OpOperand *result) {
      return function.isPublic() ||
             isOwnResult(originalTypes, function, result->getOperandNumber());
    };
    if (llvm::any_of(handedOver.take_front(position), [&](OpOperand *earlier) {
          return (isFreedByHand(earlier) || isFreedByHand(use)) &&
                 mayShare(earlier);
        }))
      shared.push_back(use);
  }
  llvm::for_each(shared, passCopy);
}

/// Settles buffer `number` of `op` without comparing it with others at run
/// time, if it can.
static bool settle(bufferization::DeallocOp op, unsigned number,
                   BufferOriginAnalysis &origins) {
  Value buffer = op.getMemrefs()[number];
  Value isOwned = op.getConditions()[number];
  if (matchPattern(isOwned, m_Zero()))
    return true;
  SmallVector<Value> heirs;
  for (auto [retained, result] :
       llvm::zip_equal(op.getRetained(), op.getResults())) {
    std::optional<bool> isSame = origins.isSameAllocation(buffer, retained);
    if (!isSame)
      return false;
    if (*isSame)
      heirs.push_back(result);
  }
  OpBuilder builder(op->getNextNode());
  for (Value heir : heirs) {
    auto either = arith::OrIOp::create(builder, op.getLoc(), heir, isOwned);
    heir.replaceAllUsesExcept(either, either);
  }
  if (!heirs.empty())
    return true;
  if (llvm::count_if(op.getMemrefs(), [&](Value other) {
        return origins.isSameAllocation(buffer, other) != false;
      }) > 1)
    return false;
  bufferization::DeallocOp::create(builder, op.getLoc(), ValueRange(buffer),
                                   ValueRange(isOwned), ValueRange());
  return true;
}

/// Upstream's simplification would go on using its analysis after it has erased
/// values.
static void simplifyDeallocations(func::FuncOp function) {
  BufferOriginAnalysis origins(function);
  SmallVector<bufferization::DeallocOp> ops;
  function.walk([&](bufferization::DeallocOp op) { ops.push_back(op); });
  for (bufferization::DeallocOp op : ops) {
    for (unsigned number : llvm::reverse(llvm::seq(op.getMemrefs().size()))) {
      if (!settle(op, number, origins))
        continue;
      op.getMemrefsMutable().erase(number);
      op.getConditionsMutable().erase(number);
    }
  }
}

/// Whether upstream's deallocation refuses `op`: a switch, a loop of branches,
/// or regions that take buffers in an unknown way.
static bool defeatsOwnership(Operation *op) {
  if (op->getNumSuccessors() > 1 && !isa<cf::CondBranchOp>(op))
    return true;
  if (op->getNumRegions() != 0 &&
      !isa<RegionBranchOpInterface, func::FuncOp, linalg::LinalgOp>(op) &&
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return true;
  for (Region &region : op->getRegions())
    if (!region.empty())
      for (auto part = llvm::scc_begin(&region); !part.isAtEnd(); ++part)
        if (part.hasCycle())
          return true;
  return false;
}

/// Stands in for upstream's deallocation. The caller gets copies, and a buffer
/// is freed if it is made in the first block, or stays in its own.
static void freeWithinBlocks(func::FuncOp function, ArrayRef<Value> made,
                             ArrayRef<OpOperand *> handedOver) {
  llvm::for_each(handedOver, passCopy);
  BufferViewFlowAnalysis flow(function);
  for (Value buffer : made) {
    Block *home = buffer.getParentBlock();
    auto leaves = [&](Operation *user) {
      Operation *top = home->findAncestorOpInBlock(*user);
      return !top || top == home->getTerminator();
    };
    bool isFirst = home == &function.front();
    // A private function may return one buffer as two results.
    if (llvm::count_if(buffer.getDefiningOp()->getResultTypes(),
                       llvm::IsaPred<BaseMemRefType>) > 1 ||
        (!isFirst && llvm::any_of(flow.resolve(buffer), [&](Value view) {
          return llvm::any_of(view.getUsers(), leaves);
        }))) {
      emitWarning(buffer.getLoc(), "the buffer of this tensor is never freed, "
                                   "since its last use is not known");
      continue;
    }
    auto freeBefore = [&](Operation *end) {
      OpBuilder builder(end);
      memref::DeallocOp::create(builder, buffer.getLoc(), buffer);
    };
    if (isFirst)
      llvm::for_each(function.getOps<func::ReturnOp>(), freeBefore);
    else
      freeBefore(home->getTerminator());
  }
}

static LogicalResult freeByOwnership(func::FuncOp function,
                                     const OriginalTypes &originalTypes,
                                     SymbolTableCollection &symbols,
                                     const SetVector<OpOperand *> &handedOver) {
  separateResults(function, originalTypes, handedOver.getArrayRef());

  OpBuilder builder(function.getContext());
  SmallVector<UnrealizedConversionCastOp> casts;
  auto convert = [&](Value value, Type type) {
    casts.push_back(UnrealizedConversionCastOp::create(builder, value.getLoc(),
                                                       type, value));
    return casts.back().getResult(0);
  };
  function.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      builder.setInsertionPointAfter(op);
      for (OpResult result : op->getResults()) {
        if (!isa<BaseMemRefType>(result.getType()) ||
            !isOwnResult(originalTypes, call.resolveCallableInTable(&symbols),
                         result.getResultNumber()))
          continue;
        Value shown = convert(result, result.getType());
        result.replaceAllUsesExcept(shown, casts.back());
        result.setType(builder.getNoneType());
      }
    } else if (isa<func::ReturnOp>(op)) {
      builder.setInsertionPoint(op);
      for (OpOperand &use : op->getOpOperands())
        if (isa<BaseMemRefType>(use.get().getType()) &&
            !handedOver.contains(&use))
          use.set(convert(use.get(), builder.getNoneType()));
    }
  });

  // The deallocation derives the type of the function from its returns.
  FunctionType type = function.getFunctionType();
  LogicalResult result = bufferization::deallocateBuffersOwnershipBased(
      function, bufferization::DeallocationOptions(), symbols);
  function.setFunctionType(type);
  for (UnrealizedConversionCastOp cast : casts) {
    if (Value input = cast.getOperand(0); isa<NoneType>(input.getType()))
      input.setType(cast.getType(0));
    cast->replaceAllUsesWith(cast.getOperands());
    cast.erase();
  }
  simplifyDeallocations(function);
  return result;
}

LogicalResult pare::freeTensorBuffers(func::FuncOp function,
                                      const OriginalTypes &originalTypes,
                                      SymbolTableCollection &symbols) {
  Buffers buffers = findBuffers(function, originalTypes, symbols);
  SetVector<OpOperand *> handedOver;
  if (failed(dropOwnFrees(function, buffers)) ||
      failed(findHandedOver(function, originalTypes, buffers, handedOver)))
    return failure();
  if (buffers.isAnyTakenOver || anyOp(function, defeatsOwnership))
    freeWithinBlocks(function, buffers.made, handedOver.getArrayRef());
  else if (failed(
               freeByOwnership(function, originalTypes, symbols, handedOver)))
    return failure();
  function.walk([](Operation *op) {
    op->removeAttr(BufferizationDialect::kManualDeallocation);
  });
  return success();
}
