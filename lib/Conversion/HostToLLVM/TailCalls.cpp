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

namespace {
struct Room {
  uint64_t size = 0, alignment = 1;
};
} // namespace

/// At least what LLVM takes, which aligns an `i128` further than MLIR's default
/// layout does.
static Room findRoom(Type type, const DataLayout &layout) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    Room element = findRoom(array.getElementType(), layout);
    return {element.size * array.getNumElements(), element.alignment};
  }
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record) {
    uint64_t size = llvm::bit_ceil(layout.getTypeSize(type).getFixedValue());
    return {size, size};
  }
  Room whole;
  for (Type field : record.getBody()) {
    Room part = findRoom(field, layout);
    whole = {llvm::alignTo(whole.size, part.alignment) + part.size,
             std::max(whole.alignment, part.alignment)};
  }
  return {llvm::alignTo(whole.size, whole.alignment), whole.alignment};
}

/// LLVM 22's callers and callees disagree on how much stack a parameter takes
/// that is aligned to more than a word, so it is passed as words.
static Type getPassedType(Type type, Operation *from) {
  auto isAligned = [](Type part) {
    return WalkResult(failure(isa<VectorType>(part) ||
                              (part.isIntOrFloat() && !fitsRegister(part))));
  };
  if (!type.walk(isAligned).wasInterrupted())
    return type;
  return LLVM::LLVMArrayType::get(
      IntegerType::get(type.getContext(), 64),
      llvm::divideCeil(findRoom(type, DataLayout::closest(from)).size, 8));
}

static LLVM::LLVMFunctionType convert(LLVM::LLVMFunctionType type,
                                      Operation *from) {
  SmallVector<Type> parameters = llvm::map_to_vector(
      type.getParams(), [&](Type own) { return getPassedType(own, from); });
  Type result = type.getReturnType();
  if (!fitsRegister(result)) {
    parameters.push_back(LLVM::LLVMPointerType::get(type.getContext()));
    result = LLVM::LLVMVoidType::get(type.getContext());
  }
  return LLVM::LLVMFunctionType::get(result, parameters);
}

static Value createSlot(OpBuilder &builder, Location loc, Type type,
                        int64_t count = 1) {
  auto entry =
      OpBuilder::atBlockBegin(&builder.getBlock()->getParent()->front());
  return LLVM::AllocaOp::create(
      entry, loc, entry.getType<LLVM::LLVMPointerType>(), type,
      LLVM::ConstantOp::create(entry, loc, entry.getI64Type(), count));
}

/// `own` is the type that is not words.
static Value reinterpret(OpBuilder &builder, Value value, Type type, Type own) {
  if (value.getType() == type)
    return value;
  // The words may be longer by their rounding.
  Value slot = createSlot(builder, value.getLoc(), own, /*count=*/8);
  LLVM::StoreOp::create(builder, value.getLoc(), value, slot, /*alignment=*/1);
  return LLVM::LoadOp::create(builder, value.getLoc(), type, slot,
                              /*alignment=*/1);
}

/// The results were seen to be the function's, but something may have been put
/// between since. Returns that.
static Operation *findObstacle(Operation *call) {
  DenseSet<Operation *> seen;
  Operation *op = call->getNextNode();
  while (seen.insert(op).second) {
    if (auto branch = dyn_cast<LLVM::BrOp>(op))
      op = &branch.getDest()->front();
    else if (op->getNextNode() && isMemoryEffectFree(op))
      op = op->getNextNode();
  }
  return isa<LLVM::ReturnOp>(op) ? nullptr : op;
}

/// Returns the same call in the convention. A result goes to `slot`, if there
/// is one.
static LLVM::CallOp callInConvention(OpBuilder &builder, LLVM::CallOp call,
                                     Value slot) {
  LLVM::LLVMFunctionType type = convert(call.getCalleeFunctionType(), call);
  SmallVector<Value> operands(
      call.getOperands().take_front(call.getCallee() ? 0 : 1));
  for (auto [argument, passed] :
       llvm::zip(call.getArgOperands(), type.getParams()))
    operands.push_back(
        reinterpret(builder, argument, passed, argument.getType()));
  if (slot)
    operands.push_back(slot);
  auto same =
      call.getCallee()
          ? LLVM::CallOp::create(builder, call.getLoc(), type,
                                 call.getCalleeAttr(), operands)
          : LLVM::CallOp::create(builder, call.getLoc(), type, operands);
  same.setCConv(LLVM::CConv::Tail);
  return same;
}

static void lowerEntering(LLVM::CallOp call) {
  OpBuilder builder(call);
  Type type = call.getCalleeFunctionType().getReturnType();
  Value slot =
      fitsRegister(type) ? nullptr : createSlot(builder, call.getLoc(), type);
  Operation *result = callInConvention(builder, call, slot);
  if (slot)
    result = LLVM::LoadOp::create(builder, call.getLoc(), type, slot);
  call->replaceAllUsesWith(result);
  call.erase();
}

/// Returns the parameter for the result's slot, if there is one.
static Value convertSignature(LLVM::LLVMFuncOp function) {
  LLVM::LLVMFunctionType own = function.getFunctionType();
  function.setFunctionType(convert(own, function));
  function.setCConv(LLVM::CConv::Tail);
  function.removeArgAttrsAttr();
  Block &entry = function.front();
  auto builder = OpBuilder::atBlockBegin(&entry);
  for (Type passed : function.getArgumentTypes())
    entry.addArgument(passed, function.getLoc());
  for (auto [position, type] : llvm::enumerate(own.getParams()))
    entry.getArgument(position).replaceAllUsesWith(reinterpret(
        builder, entry.getArgument(own.getNumParams() + position), type, type));
  entry.eraseArguments(0, own.getNumParams());
  if (fitsRegister(own.getReturnType()))
    return nullptr;
  Value slot = entry.getArguments().back();
  function.walk([&](LLVM::ReturnOp exit) {
    builder.setInsertionPoint(exit);
    LLVM::StoreOp::create(builder, exit.getLoc(), exit.getArg(), slot);
    exit.getArgMutable().clear();
  });
  return slot;
}

static LogicalResult lowerFunction(LLVM::LLVMFuncOp function) {
  // LLVM knows how to inline such calls.
  function.setNoInline(false);
  SmallVector<LLVM::CallOp> jumps;
  function.walk([&](LLVM::CallOp call) {
    if (call->hasAttr(kMustTailAttrName))
      jumps.push_back(call);
  });
  for (LLVM::CallOp call : jumps)
    if (Operation *obstacle = findObstacle(call))
      return emitError(call.getLoc(), "this call is marked '")
             << kMustTailAttrName << "', but "
             << (isa<LLVM::CallOp>(obstacle)
                     ? "a resource or an array that it uses has to be released "
                       "after it"
                     : "something has to run after it, such as the end of a "
                       "scope");

  Value slot = convertSignature(function);
  IRRewriter rewriter(function.getContext());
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
