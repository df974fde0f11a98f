//===- MarkDataChoices.cpp - Keeping choices on data free of branches -----===//
//
// The x86 code generator turns a conditional move on a loop's critical path
// into a branch, which it takes to be predictable. That is right for the wrap
// of a ring buffer's head, and wrong for the minimum of two loaded values.
//
//===----------------------------------------------------------------------===//

#include "Tuning.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

/// The instructions of `loop` that are computed from what it loads.
static SetVector<Instruction *> findData(const Loop &loop) {
  SetVector<Instruction *> data;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block)
      if (auto *load = dyn_cast<LoadInst>(&instruction);
          load && !loop.isLoopInvariant(load->getPointerOperand()))
        data.insert(load);
  for (size_t next = 0; next < data.size(); ++next)
    for (User *user : data[next]->users())
      if (loop.contains(cast<Instruction>(user)))
        data.insert(cast<Instruction>(user));
  return data;
}

/// Only a `select` can be marked.
static void expand(MinMaxIntrinsic *extremum, MDNode *unpredictable) {
  IRBuilder<> builder(extremum);
  Value *lhs = extremum->getLHS(), *rhs = extremum->getRHS();
  SelectInst *select = builder.Insert(SelectInst::Create(
      builder.CreateICmp(extremum->getPredicate(), lhs, rhs), lhs, rhs));
  select->setMetadata(LLVMContext::MD_unpredictable, unpredictable);
  extremum->replaceAllUsesWith(select);
  extremum->eraseFromParent();
}

PreservedAnalyses
mlir::pare::MarkDataChoicesPass::run(Function &function,
                                     FunctionAnalysisManager &analyses) {
  MDNode *unpredictable =
      MDBuilder(function.getContext()).createUnpredictable();
  SmallVector<MinMaxIntrinsic *> extrema;
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!loop->isInnermost())
      continue;
    SetVector<Instruction *> data = findData(*loop);
    for (Instruction *instruction : data) {
      if (!instruction->getType()->isIntOrPtrTy())
        continue;
      auto *select = dyn_cast<SelectInst>(instruction);
      if (select &&
          data.contains(dyn_cast<Instruction>(select->getCondition())))
        select->setMetadata(LLVMContext::MD_unpredictable, unpredictable);
      else if (auto *extremum = dyn_cast<MinMaxIntrinsic>(instruction))
        extrema.push_back(extremum);
    }
  }
  for (MinMaxIntrinsic *extremum : extrema)
    expand(extremum, unpredictable);
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
