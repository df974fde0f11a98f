//===- MetadataArguments.cpp - Intrinsics that take metadata --------------===//

#include "MetadataArguments.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

constexpr StringLiteral argumentsKind = "pare.arguments";

/// Has `call` call `name`, with the types that its arguments have now.
static void redirect(CallInst &call, StringRef name) {
  auto parameters = map_to_vector(
      call.args(), [](Value *argument) { return argument->getType(); });
  call.setCalledFunction(call.getModule()->getOrInsertFunction(
      name, FunctionType::get(call.getType(), parameters, false)));
}

static void restore(CallInst &call, MDNode &node) {
  for (unsigned index : seq(call.arg_size()))
    if (Metadata *argument = node.getOperand(index + 1))
      call.setArgOperand(index,
                         MetadataAsValue::get(call.getContext(), argument));
  redirect(call, cast<MDString>(node.getOperand(0))->getString());
  call.setMetadata(argumentsKind, nullptr);
}

void mlir::pare::hideMetadataArguments(Function &function) {
  LLVMContext &context = function.getContext();
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    // Upstream has an op for the declaration of a scope.
    if (!call || isa<NoAliasScopeDeclInst>(call) ||
        none_of(call->args(), IsaPred<MetadataAsValue>))
      continue;
    StringRef name = call->getCalledFunction()->getName();
    SmallVector<Metadata *> operands = {MDString::get(context, name)};
    for (Use &argument : call->args()) {
      auto *wrapper = dyn_cast<MetadataAsValue>(argument);
      operands.push_back(wrapper ? wrapper->getMetadata() : nullptr);
      if (wrapper)
        argument.set(PoisonValue::get(PointerType::get(context, 0)));
    }
    call->setMetadata(argumentsKind, MDNode::get(context, operands));
    redirect(*call, ("pare." + name).str());
  }
}

void mlir::pare::restoreMetadataArguments(Module &module) {
  unsigned kind = module.getMDKindID(argumentsKind);
  SetVector<Function *> standIns;
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      MDNode *node = call ? call->getMetadata(kind) : nullptr;
      if (!node || !call->getCalledFunction() ||
          node->getNumOperands() != call->arg_size() + 1 ||
          !isa_and_nonnull<MDString>(node->getOperand(0)))
        continue;
      standIns.insert(call->getCalledFunction());
      restore(*call, *node);
    }
  }
  for (Function *standIn : standIns)
    if (standIn->use_empty())
      standIn->eraseFromParent();
}
