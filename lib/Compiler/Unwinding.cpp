//===- Unwinding.cpp - How a failed check gets back to C ------------------===//

#include "Library.h"

#include "pare/Support/Unwinding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
namespace pare = mlir::pare;

/// `PareCallSize`.
static constexpr unsigned kCallSize = 128;

static SmallVector<CallInst *> findCalls(Module &module, StringRef name) {
  SmallVector<CallInst *> calls;
  if (Function *function = module.getFunction(name))
    for (User *user : function->users())
      if (auto *call = dyn_cast<CallInst>(user))
        calls.push_back(call);
  return calls;
}

static CallInst *callRuntime(IRBuilder<> &builder, StringRef name, Type *result,
                             ArrayRef<Value *> arguments) {
  auto *type = FunctionType::get(
      result, map_to_vector(arguments, std::mem_fn(&Value::getType)), false);
  CallInst *call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type),
      arguments);
  call->setDoesNotThrow();
  return call;
}

static Type *getExceptionType(IRBuilder<> &builder) {
  return StructType::get(builder.getPtrTy(), builder.getInt32Ty());
}

/// Leaves `builder` after the landing pad, in a new block.
static LandingPadInst *createLandingPad(IRBuilder<> &builder,
                                        Function &function) {
  if (!function.hasPersonalityFn())
    function.setPersonalityFn(cast<Constant>(
        function.getParent()
            ->getOrInsertFunction("__gcc_personality_v0",
                                  FunctionType::get(builder.getInt32Ty(), true))
            .getCallee()));
  builder.SetInsertPoint(
      BasicBlock::Create(function.getContext(), "failed", &function));
  LandingPadInst *pad = builder.CreateLandingPad(getExceptionType(builder), 0);
  pad->setCleanup(true);
  return pad;
}

//===----------------------------------------------------------------------===//
// Cleanups
//===----------------------------------------------------------------------===//

static void addLandingPads(Module &module) {
  IRBuilder<> builder(module.getContext());
  DenseMap<Function *, Value *> slots;
  auto getSlot = [&](Function *function) {
    Value *&slot = slots[function];
    if (!slot)
      slot = IRBuilder<>(&function->front().front())
                 .CreateAlloca(getExceptionType(builder));
    return slot;
  };
  Function *start = module.getFunction(pare::kTryMarker);
  for (CallInst *end : findCalls(module, pare::kCatchMarker)) {
    SmallVector<CallInst *> calls;
    for (Instruction *at = end->getPrevNode();; at = at->getPrevNode()) {
      auto *call = dyn_cast<CallInst>(at);
      if (call && call->getCalledFunction() == start) {
        call->eraseFromParent();
        break;
      }
      if (call && !call->doesNotThrow() && !call->isInlineAsm() &&
          call->getIntrinsicID() == Intrinsic::not_intrinsic)
        calls.push_back(call);
    }
    auto *branch = cast<BranchInst>(end->user_back());
    LandingPadInst *pad = createLandingPad(builder, *end->getFunction());
    builder.CreateStore(pad, getSlot(end->getFunction()));
    builder.CreateBr(branch->getSuccessor(0));
    ReplaceInstWithInst(branch, BranchInst::Create(branch->getSuccessor(1)));
    end->eraseFromParent();
    for (CallInst *call : calls)
      changeToInvokeAndSplitBasicBlock(call, pad->getParent());
    if (calls.empty())
      DeleteDeadBlock(pad->getParent());
  }
  for (CallInst *marker : findCalls(module, pare::kResumeMarker)) {
    BasicBlock *block = marker->getParent();
    changeToUnreachable(marker);
    block->back().eraseFromParent();
    builder.SetInsertPoint(block);
    builder.CreateResume(builder.CreateLoad(getExceptionType(builder),
                                            getSlot(block->getParent())));
  }
}

/// One thread of a team cannot leave it alone.
static void keepTeamsWhole(Module &module) {
  for (CallInst *fork : findCalls(module, "__kmpc_fork_call")) {
    IRBuilder<> builder(fork);
    PointerType *pointer = builder.getPtrTy();
    Value *call = callRuntime(builder, "pare_swap_call", pointer,
                              ConstantPointerNull::get(pointer));
    builder.SetInsertPoint(fork->getNextNode());
    callRuntime(builder, "pare_swap_call", pointer, call);
  }
}

//===----------------------------------------------------------------------===//
// The functions of the header
//===----------------------------------------------------------------------===//

static Value *getSlotAddress(IRBuilder<> &builder, Value *value,
                             const pare::rc::Slot &slot) {
  return builder.CreateConstGEP1_32(builder.getInt8Ty(), value, slot.offset);
}

/// How many of the lowered function's parameters `passed` has become.
static unsigned countParts(const pare::Passed &passed) {
  auto buffer = dyn_cast<mlir::MemRefType>(passed.type);
  return buffer ? 3 + (2 * buffer.getRank()) : 1;
}

static Type *getTypeInC(const pare::Passed &passed, Type *lowered) {
  if (auto integer = dyn_cast<mlir::IntegerType>(passed.type))
    return IntegerType::get(lowered->getContext(), pare::getWidthInC(integer));
  return lowered->isStructTy() ? PointerType::getUnqual(lowered->getContext())
                               : lowered;
}

/// Returns part `part` of the argument that C has `given`.
static Value *receive(IRBuilder<> &builder, const pare::Passed &passed,
                      Value *given, Type *type, unsigned part) {
  if (isa<mlir::MemRefType>(passed.type))
    return builder.CreateLoad(
        type, builder.CreateConstGEP1_32(builder.getPtrTy(), given, part));
  if (passed.slots.empty())
    return type->isIntegerTy() ? builder.CreateTrunc(given, type) : given;
  Value *whole = PoisonValue::get(type);
  for (const pare::rc::Slot &slot : passed.slots)
    whole = builder.CreateInsertValue(
        whole,
        builder.CreateAlignedLoad(type->getStructElementType(slot.position),
                                  getSlotAddress(builder, given, slot),
                                  Align()),
        slot.position);
  return whole;
}

static void deliver(IRBuilder<> &builder, const pare::Passed &passed,
                    Value *result, Value *address) {
  for (const pare::rc::Slot &slot : passed.slots)
    builder.CreateAlignedStore(
        builder.CreateExtractValue(result, slot.position),
        getSlotAddress(builder, address, slot), Align());
  if (isa<mlir::IntegerType>(passed.type))
    result = builder.CreateIntCast(
        result, getTypeInC(passed, result->getType()),
        !passed.type.isInteger(1) && !passed.type.isUnsignedInteger());
  if (passed.slots.empty())
    builder.CreateStore(result, address);
}

static void defineWrapper(Module &module, const pare::Export &exported) {
  IRBuilder<> builder(module.getContext());
  Function *function = module.getFunction(exported.symbol);
  SmallVector<Type *> types;
  unsigned next = 0;
  for (const pare::Passed &passed : exported.parameters) {
    types.push_back(getTypeInC(passed, function->getArg(next)->getType()));
    next += countParts(passed);
  }
  types.append(exported.results.size() + 1, builder.getPtrTy());
  Function *wrapper =
      Function::Create(FunctionType::get(builder.getInt1Ty(), types, false),
                       Function::ExternalLinkage, exported.wrapper, module);
  wrapper->addRetAttr(Attribute::ZExt);
  BasicBlock *entry = BasicBlock::Create(module.getContext(), "", wrapper);
  BasicBlock *done = BasicBlock::Create(module.getContext(), "done", wrapper);

  builder.SetInsertPoint(entry);
  AllocaInst *call =
      builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), kCallSize));
  call->setAlignment(Align(16));
  callRuntime(builder, "pare_enter_call", builder.getVoidTy(),
              {call, wrapper->getArg(types.size() - 1)});
  auto leave = [&](bool hasFailed) {
    callRuntime(builder, "pare_leave_call", builder.getVoidTy(),
                {call, builder.getInt1(hasFailed)})
        ->addParamAttr(1, Attribute::ZExt);
    builder.CreateRet(builder.getInt1(!hasFailed));
  };
  SmallVector<Value *> arguments;
  for (auto [passed, given] : zip(exported.parameters, wrapper->args()))
    for (unsigned part : seq(countParts(passed)))
      arguments.push_back(receive(builder, passed, &given,
                                  function->getArg(arguments.size())->getType(),
                                  part));
  BasicBlock *failed = createLandingPad(builder, *wrapper)->getParent();
  leave(/*hasFailed=*/true);

  builder.SetInsertPoint(entry);
  Value *results = builder.CreateInvoke(function, done, failed, arguments);
  builder.SetInsertPoint(done);
  for (auto [position, passed] : enumerate(exported.results))
    deliver(builder, passed,
            exported.results.size() == 1
                ? results
                : builder.CreateExtractValue(results, position),
            wrapper->getArg(exported.parameters.size() + position));
  leave(/*hasFailed=*/false);
}

void pare::addUnwinding(Module &module, const Library &library) {
  addLandingPads(module);
  keepTeamsWhole(module);
  for (const Export &exported : library.exports)
    defineWrapper(module, exported);
}
