//===- AddressTakers.cpp - Where memrefs turn into addresses --------------===//

#include "pare/Support/AddressTakers.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Values.h"
#include "pare/Support/Walks.h"

using namespace mlir;
using namespace mlir::pare;

static bool holdsPointer(Type type) {
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return holdsPointer(array.getElementType());
  // One with a name may contain itself.
  if (auto record = dyn_cast<LLVM::LLVMStructType>(type))
    return record.isIdentified() ||
           llvm::any_of(record.getBody(), holdsPointer);
  return isa<TensorType, LLVM::LLVMPointerType, PtrLikeTypeInterface>(type) &&
         !isa<BaseMemRefType>(type);
}

bool pare::takesAddress(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) &&
         (isa<memref::ExtractAlignedPointerAsIndexOp,
              UnrealizedConversionCastOp>(op) ||
          llvm::any_of(op->getResultTypes(), holdsPointer));
}

/// Whether an address among the results of `taker` may leave its function.
/// Values in `seen` have been followed already.
static bool mayEscape(Operation *taker, DenseSet<Value> &seen,
                      SymbolTableCollection &symbols) {
  SmallVector<Value> worklist(taker->getResults());
  while (!worklist.empty()) {
    Value address = worklist.pop_back_val();
    if (address.getType().isInteger(1) || !seen.insert(address).second)
      continue;
    for (OpOperand &use : address.getUses()) {
      Operation *user = use.getOwner();
      FunctionOpInterface callee = findCallee(user, symbols);
      if (callee && callee.isExternal())
        llvm::copy_if(
            user->getResults(), std::back_inserter(worklist),
            [](Value result) { return holdsPointer(result.getType()); });
      else if (isMemoryEffectFree(user) && user->getNumRegions() == 0 &&
               !user->hasTrait<OpTrait::IsTerminator>())
        llvm::append_range(worklist, user->getResults());
      else if (!isa<LLVM::LoadOp>(user) &&
               !(isa<LLVM::StoreOp>(user) && use.getOperandNumber() != 0))
        return true;
    }
  }
  return false;
}

static bool passesMemory(CallOpInterface call) {
  return !llvm::all_of(call->getOperandTypes(),
                       [](Type type) { return type.isIntOrIndexOrFloat(); });
}

static StringAttr getCalleeName(CallOpInterface call) {
  auto name = dyn_cast_if_present<SymbolRefAttr>(call.getCallableForCallee());
  return name ? name.getLeafReference() : nullptr;
}

AddressTakers::AddressTakers(Operation *root) {
  SmallVector<StringAttr> worklist;
  auto add = [&](StringAttr name) {
    if (givers.insert(name).second)
      worklist.push_back(name);
  };
  auto addOwner = [&](Operation *op) {
    if (auto owner = op->getParentOfType<FunctionOpInterface>())
      add(owner.getNameAttr());
  };
  SymbolTableCollection symbols;
  DenseSet<Value> seen;
  root->walk([&](Operation *op) {
    if (takesAddress(op) && mayEscape(op, seen, symbols))
      addOwner(op);
  });
  if (worklist.empty())
    return;

  DenseMap<StringAttr, SmallVector<Operation *>> calls;
  DenseSet<StringAttr> exposed;
  root->walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      if (passesMemory(call))
        calls[getCalleeName(call)].push_back(call);
    } else {
      op->getAttrDictionary().walk(
          [&](FlatSymbolRefAttr name) { exposed.insert(name.getAttr()); });
    }
  });
  while (!worklist.empty()) {
    StringAttr name = worklist.pop_back_val();
    llvm::for_each(calls[name], addOwner);
    if (exposed.contains(name))
      add(nullptr);
  }
}

bool AddressTakers::mayGetAddress(CallOpInterface call) const {
  return givers.contains(getCalleeName(call)) && passesMemory(call);
}

bool AddressTakers::occurIn(Operation *function) const {
  return anyOp(function, [&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    return takesAddress(op) || (call && mayGetAddress(call));
  });
}
