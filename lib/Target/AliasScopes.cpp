//===- AliasScopes.cpp - Alias scopes in copied code ----------------------===//

#include "AliasScopes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// A scope with more declarations than this is forgotten without a look.
constexpr size_t maxDeclarations = 8;

/// The copies of a versioned loop exclude each other, and may share a scope.
static bool mayFollowEachOther(ArrayRef<Instruction *> declarations) {
  if (declarations.size() > maxDeclarations)
    return true;
  for (Instruction *from : declarations)
    for (Instruction *to : declarations)
      if (from != to && isPotentiallyReachable(from, to))
        return true;
  return false;
}

void mlir::pare::forgetCopiedAliasScopes(Function &function) {
  DenseMap<Metadata *, SmallVector<Instruction *>> declarations;
  for (Instruction &instruction : instructions(function))
    if (auto *declaration = dyn_cast<NoAliasScopeDeclInst>(&instruction))
      for (Metadata *scope : declaration->getScopeList()->operands())
        declarations[scope].push_back(declaration);
  DenseSet<Metadata *> copied;
  for (auto &[scope, places] : declarations)
    if (mayFollowEachOther(places))
      copied.insert(scope);
  if (copied.empty())
    return;

  for (Instruction &instruction : instructions(function)) {
    MDNode *scopes = instruction.getMetadata(LLVMContext::MD_noalias);
    if (!scopes)
      continue;
    SmallVector<Metadata *> kept(scopes->operands());
    erase_if(kept, [&](Metadata *scope) { return copied.contains(scope); });
    instruction.setMetadata(
        LLVMContext::MD_noalias,
        kept.empty() ? nullptr : MDNode::get(function.getContext(), kept));
  }
}
