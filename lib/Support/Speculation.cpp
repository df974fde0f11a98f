//===- Speculation.cpp - Which ops may run early --------------------------===//

#include "pare/Support/Speculation.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/AffineDivisions.h"

using namespace mlir;

/// Whether an affine map of `op` divides by anything but a positive constant.
static bool hasRiskyAffineDivision(Operation *op) {
  auto isRisky = [](AffineExpr divisor) {
    auto constant = dyn_cast<AffineConstantExpr>(divisor);
    return !constant || constant.getValue() < 1;
  };
  return llvm::any_of(
      op->getAttrOfType<AffineMapAttr>("map").getValue().getResults(),
      [&](AffineExpr expr) { return pare::anyDivisor(expr, isRisky); });
}

static bool mayTrap(Operation *op) {
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp,
          index::DivSOp, index::DivUOp, index::RemSOp, index::RemUOp,
          index::CeilDivSOp, index::CeilDivUOp, index::FloorDivSOp,
          LLVM::SDivOp, LLVM::UDivOp, LLVM::SRemOp, LLVM::URemOp>(op)) {
    APInt divisor;
    return !matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) ||
           divisor.isZero() || divisor.isAllOnes();
  }
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return hasRiskyAffineDivision(op);
  if (auto delinearize = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    return !delinearize.getDynamicBasis().empty();
  return isa<math::IPowIOp>(op);
}

bool pare::isFunctionOfOperands(Operation *op) {
  return op->getNumRegions() == 0 && !op->hasTrait<OpTrait::IsTerminator>() &&
         (op->hasTrait<ImmutableRead>() || isMemoryEffectFree(op));
}

bool pare::isSafeToHoist(Operation *op) {
  return isFunctionOfOperands(op) && !mayTrap(op) &&
         (op->hasTrait<ImmutableRead>() || isSpeculatable(op) ||
          // Upstream declares no speculation for the index dialect.
          isa_and_present<index::IndexDialect>(op->getDialect()));
}

bool pare::allocatesOnStack(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffectsOnResource(
        SideEffects::AutomaticAllocationScopeResource::get(), effects);
  return llvm::any_of(effects, [](const auto &effect) {
    return isa<MemoryEffects::Allocate>(effect.getEffect());
  });
}

bool pare::makesStackDescriptor(Operation *op) {
  return op->getNumRegions() == 0 && !isa<arith::SelectOp>(op) &&
         !op->hasTrait<OpTrait::ConstantLike>() &&
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>);
}

bool pare::isCostly(Operation *op) {
  if (isa_and_present<math::MathDialect>(op->getDialect()))
    return !isa<math::AbsFOp, math::AbsIOp, math::FmaOp>(op);
  return isa<arith::DivFOp, arith::RemFOp>(op) ||
         (isFunctionOfOperands(op) && !isSafeToHoist(op));
}

bool pare::hasOwnEffects(Operation *op) {
  if (auto effects = dyn_cast<MemoryEffectOpInterface>(op))
    return !effects.hasNoEffect();
  return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
}
