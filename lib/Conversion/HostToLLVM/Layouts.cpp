//===- Layouts.cpp - Layouts that strides cannot express ------------------===//
//
//   memref<6xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
//     becomes memref<6xf32>
//
// A layout is one-to-one, so code that reaches elements by their subscripts
// alone cannot tell it from another. A type stays, and cannot be lowered, if
// any other op or a caller from outside might see where its elements are.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

static bool isUnstrided(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer && !buffer.isStrided();
}

static bool ignoresLayout(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp,
             memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp,
             memref::GenericAtomicRMWOp, memref::DimOp, memref::CopyOp,
             affine::AffineLoadOp, affine::AffineStoreOp, arith::SelectOp,
             func::CallOp, BranchOpInterface, RegionBranchOpInterface,
             RegionBranchTerminatorOpInterface>(op);
}

void pare::dropUnstridedLayouts(ModuleOp module) {
  DenseSet<Type> exposed;
  AttrTypeWalker exposer;
  exposer.addWalk([&](MemRefType type) { exposed.insert(type); });
  auto expose = [&](TypeRange types) {
    for (Type type : types)
      exposer.walk(type);
  };
  bool hasAny = false;
  module.walk([&](Operation *op) {
    hasAny |= llvm::any_of(op->getResultTypes(), isUnstrided);
    if (auto function = dyn_cast<func::FuncOp>(op)) {
      hasAny |= llvm::any_of(function.getArgumentTypes(), isUnstrided);
      if (function.isExternal() || function.isPublic() ||
          function->hasAttr("llvm.emit_c_interface"))
        expose(function.getFunctionType());
    } else if (!ignoresLayout(op)) {
      expose(op->getOperandTypes());
      expose(op->getResultTypes());
    }
  });
  if (!hasAny)
    return;

  auto isDropped = [&](Type type) {
    return isUnstrided(type) && !exposed.contains(type);
  };
  auto dropSymbols = [&](auto allocation) {
    if (allocation && isDropped(allocation.getType()))
      allocation.getSymbolOperandsMutable().clear();
  };
  module.walk([&](Operation *op) {
    dropSymbols(dyn_cast<memref::AllocOp>(op));
    dropSymbols(dyn_cast<memref::AllocaOp>(op));
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](MemRefType type) -> MemRefType {
    return isDropped(type) ? MemRefType::Builder(type).setLayout({}) : type;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
