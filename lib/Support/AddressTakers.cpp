//===- AddressTakers.cpp - Where memrefs turn into addresses --------------===//

#include "pare/Support/AddressTakers.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Values.h"

using namespace mlir;
using namespace mlir::pare;

static bool holdsPointer(Type type) {
  return isa<TensorType, LLVM::LLVMPointerType, LLVM::LLVMStructType,
             PtrLikeTypeInterface>(type) &&
         !isa<BaseMemRefType>(type);
}

bool pare::takesAddress(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>) &&
         (isa<memref::ExtractAlignedPointerAsIndexOp,
              UnrealizedConversionCastOp>(op) ||
          llvm::any_of(op->getResultTypes(), holdsPointer));
}

/// Whether `call` may get an address into one of its operands.
static bool mayGetAddress(Operation *call) {
  return llvm::any_of(call->getOperandTypes(),
                      [](Type type) { return !type.isIntOrIndexOrFloat(); }) &&
         llvm::any_of(call->getResultTypes(), [](Type type) {
           return holdsPointer(type) || type.isIndex() || type.isInteger(64);
         });
}

AddressTakers::AddressTakers(Operation *root) {
  SmallVector<Operation *> worklist;
  auto addOwner = [&](Operation *op) {
    if (Operation *owner = op->getParentOfType<FunctionOpInterface>();
        owner && takers.insert(owner).second)
      worklist.push_back(owner);
  };
  root->walk([&](Operation *op) {
    if (takesAddress(op))
      addOwner(op);
  });
  if (worklist.empty())
    return;
  SymbolTableCollection symbols;
  DenseMap<Operation *, SmallVector<Operation *>> calls;
  root->walk([&](CallOpInterface call) {
    if (mayGetAddress(call))
      calls[findCallee(call, symbols)].push_back(call);
  });
  while (!worklist.empty())
    llvm::for_each(calls[worklist.pop_back_val()], addOwner);
}
