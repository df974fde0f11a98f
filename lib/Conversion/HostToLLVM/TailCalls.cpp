//===- TailCalls.cpp - From pare.musttail to LLVM's musttail --------------===//
//
// `tailcc` lets a callee's parameters differ from its caller's. Results that do
// not fit a register would go through a slot of each caller's, so these
// functions are given the slot of the chain's first caller instead.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/RegionUtils.h"
#include "pare/Support/TailCalls.h"

using namespace mlir;
using namespace mlir::pare;

static bool fitsRegister(Type result) {
  return isa<LLVM::LLVMVoidType, LLVM::LLVMPointerType>(result) ||
         (result.isIntOrFloat() && result.getIntOrFloatBitWidth() <= 64);
}

static LLVM::LLVMFunctionType withResultSlot(LLVM::LLVMFunctionType type) {
  SmallVector<Type> parameters(type.getParams());
  parameters.push_back(LLVM::LLVMPointerType::get(type.getContext()));
  return LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(type.getContext()),
                                     parameters);
}

/// The results were seen to be the function's, but a later pass may have put
/// something between.
static bool onlyReturnFollows(Operation *call) {
  DenseSet<Operation *> seen;
  for (Operation *op = call->getNextNode(); seen.insert(op).second;) {
    if (auto branch = dyn_cast<LLVM::BrOp>(op))
      op = &branch.getDest()->front();
    else if (op->getNextNode() && isMemoryEffectFree(op))
      op = op->getNextNode();
    else
      return isa<LLVM::ReturnOp>(op);
  }
  return false;
}

/// Returns the same call in the convention. A result goes to `slot`, if there
/// is one.
static LLVM::CallOp callInConvention(OpBuilder &builder, LLVM::CallOp call,
                                     Value slot) {
  SmallVector<Value> operands(call.getOperands());
  if (slot)
    operands.push_back(slot);
  LLVM::LLVMFunctionType type = call.getCalleeFunctionType();
  if (slot)
    type = withResultSlot(type);
  auto same =
      call.getCallee()
          ? LLVM::CallOp::create(builder, call.getLoc(), type,
                                 call.getCalleeAttr(), operands)
          : LLVM::CallOp::create(builder, call.getLoc(), type, operands);
  same.setCConv(LLVM::CConv::Tail);
  return same;
}

static void lowerEntering(LLVM::CallOp call) {
  if (!call.getResult() || fitsRegister(call.getResult().getType()))
    return call.setCConv(LLVM::CConv::Tail);
  Location loc = call.getLoc();
  Type type = call.getResult().getType();
  auto builder = OpBuilder::atBlockBegin(
      &call->getParentOfType<LLVM::LLVMFuncOp>().front());
  Value slot = LLVM::AllocaOp::create(
      builder, loc, builder.getType<LLVM::LLVMPointerType>(), type,
      LLVM::ConstantOp::create(builder, loc, builder.getI64Type(), 1));
  builder.setInsertionPoint(call);
  callInConvention(builder, call, slot);
  call->replaceAllUsesWith(LLVM::LoadOp::create(builder, loc, type, slot));
  call.erase();
}

static LogicalResult lowerFunction(LLVM::LLVMFuncOp function) {
  function.setCConv(LLVM::CConv::Tail);
  function.setNoInline(false);
  SmallVector<LLVM::CallOp> jumps;
  function.walk([&](LLVM::CallOp call) {
    if (call->hasAttr(kMustTailAttrName))
      jumps.push_back(call);
  });
  for (LLVM::CallOp call : jumps)
    if (!onlyReturnFollows(call))
      return emitError(call.getLoc(), "this call is marked '")
             << kMustTailAttrName << "', but something has to run after it";

  IRRewriter rewriter(function.getContext());
  Value slot;
  if (!fitsRegister(function.getFunctionType().getReturnType())) {
    function.setFunctionType(withResultSlot(function.getFunctionType()));
    function.removeArgAttrsAttr();
    slot = function.front().addArgument(
        rewriter.getType<LLVM::LLVMPointerType>(), function.getLoc());
    function.walk([&](LLVM::ReturnOp exit) {
      rewriter.setInsertionPoint(exit);
      LLVM::StoreOp::create(rewriter, exit.getLoc(), exit.getArg(), slot);
      exit.getArgMutable().clear();
    });
  }
  for (LLVM::CallOp call : jumps) {
    Block *block = call->getBlock();
    block->splitBlock(call);
    rewriter.setInsertionPointToEnd(block);
    LLVM::CallOp jump = callInConvention(rewriter, call, slot);
    jump.setTailCallKind(LLVM::TailCallKind::MustTail);
    LLVM::ReturnOp::create(rewriter, call.getLoc(), jump.getResults());
  }
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  return success();
}

LogicalResult pare::lowerTailCalls(ModuleOp module) {
  SmallVector<LLVM::LLVMFuncOp> functions;
  DenseSet<StringRef> names;
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    if (function.isExternal() || !function->removeAttr(kTailConventionAttrName))
      continue;
    functions.push_back(function);
    names.insert(function.getName());
  }
  if (functions.empty())
    return success();
  module.walk([&](LLVM::CallOp call) {
    if (!call->hasAttr(kMustTailAttrName) &&
        names.contains(call.getCallee().value_or("")))
      lowerEntering(call);
  });
  return success(llvm::all_of(functions, [](LLVM::LLVMFuncOp function) {
    return succeeded(lowerFunction(function));
  }));
}
