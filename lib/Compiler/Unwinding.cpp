//===- Unwinding.cpp - How a failed check gets back to C ------------------===//

#include "Unwinding.h"

#include "pare/Support/Unwinding.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
namespace pare = mlir::pare;

static SmallVector<CallInst *> findCalls(Module &module, StringRef name) {
  SmallVector<CallInst *> calls;
  if (Function *function = module.getFunction(name))
    for (User *user : function->users())
      if (auto *call = dyn_cast<CallInst>(user))
        calls.push_back(call);
  return calls;
}

CallInst *pare::callRuntime(IRBuilder<> &builder, StringRef name,
                            llvm::Type *result,
                            ArrayRef<llvm::Value *> arguments) {
  auto *type = llvm::FunctionType::get(
      result, map_to_vector(arguments, std::mem_fn(&llvm::Value::getType)),
      false);
  CallInst *call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type),
      arguments);
  call->setDoesNotThrow();
  return call;
}

static Type *getExceptionType(IRBuilder<> &builder) {
  return StructType::get(builder.getPtrTy(), builder.getInt32Ty());
}

LandingPadInst *pare::createLandingPad(IRBuilder<> &builder,
                                       Function &function) {
  if (!function.hasPersonalityFn())
    function.setPersonalityFn(cast<Constant>(
        function.getParent()
            ->getOrInsertFunction(
                "__gcc_personality_v0",
                llvm::FunctionType::get(builder.getInt32Ty(), true))
            .getCallee()));
  builder.SetInsertPoint(
      BasicBlock::Create(function.getContext(), "failed", &function));
  LandingPadInst *pad = builder.CreateLandingPad(getExceptionType(builder), 0);
  pad->setCleanup(true);
  return pad;
}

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
    LandingPadInst *pad = pare::createLandingPad(builder, *end->getFunction());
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
    Value *call = pare::callRuntime(builder, "pare_swap_call", pointer,
                                    ConstantPointerNull::get(pointer));
    builder.SetInsertPoint(fork->getNextNode());
    pare::callRuntime(builder, "pare_swap_call", pointer, call);
  }
}

/// A tail call may move the stack pointer that its chain returns with, which
/// the unwinder cannot know. A frame that has a frame pointer, and no landing
/// pad, does not mind.
static Function *createChainEntry(Function &first) {
  Function *entry =
      Function::Create(first.getFunctionType(), Function::InternalLinkage,
                       first.getName() + ".entry", first.getParent());
  entry->addFnAttr(Attribute::NoInline);
  entry->addFnAttr("frame-pointer", "all");
  IRBuilder<> builder(BasicBlock::Create(first.getContext(), "", entry));
  CallInst *call = builder.CreateCall(
      &first, to_vector_of<Value *>(make_pointer_range(entry->args())));
  call->setCallingConv(CallingConv::Tail);
  call->setTailCallKind(CallInst::TCK_NoTail);
  call->setIsNoInline();
  builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  return entry;
}

static void isolateTailCalls(Module &module) {
  for (Function *function : to_vector(make_pointer_range(module))) {
    if (function->getCallingConv() != CallingConv::Tail)
      continue;
    Function *entry = nullptr;
    for (CallInst *call : findCalls(module, function->getName())) {
      if (call->isMustTailCall() || call->getCalledFunction() != function)
        continue;
      entry = entry ? entry : createChainEntry(*function);
      call->setCalledFunction(entry);
      call->setCallingConv(entry->getCallingConv());
    }
  }
}

void pare::addUnwinding(Module &module) {
  isolateTailCalls(module);
  addLandingPads(module);
  keepTeamsWhole(module);
}
