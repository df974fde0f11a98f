//===- Speller.cpp - New ops in a function's own dialect ------------------===//

#include "Speller.h"

#include "Offset.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pare::recursion;

Speller::Speller(Operation *function, Location loc)
    : ImplicitLocOpBuilder(loc, function->getContext()),
      isInLLVM(isa<LLVM::LLVMFuncOp>(function)) {}

bool Speller::usesLLVM(Type type) const {
  return isInLLVM && LLVM::isCompatibleType(type);
}

Value Speller::constant(TypedAttr value) {
  if (usesLLVM(value.getType()))
    return LLVM::ConstantOp::create(*this, value.getType(), value);
  return arith::ConstantOp::create(*this, value);
}

Value Speller::number(Type type, int64_t value) {
  Type element = getElementTypeOrSelf(type);
  TypedAttr scalar;
  if (unsigned width = getIntegerWidth(element))
    scalar = getIntegerAttr(element, APInt(width, value, /*isSigned=*/true,
                                           /*implicitTrunc=*/true));
  else
    scalar = getFloatAttr(element, static_cast<double>(value));
  if (auto vector = dyn_cast<VectorType>(type))
    return constant(DenseElementsAttr::get(vector, Attribute(scalar)));
  return constant(scalar);
}

Value Speller::poison(Type type) {
  if (usesLLVM(type))
    return LLVM::PoisonOp::create(*this, type);
  return ub::PoisonOp::create(*this, type);
}

Value Speller::select(Value condition, Value ifTrue, Value ifFalse) {
  if (usesLLVM(ifTrue.getType()))
    return LLVM::SelectOp::create(*this, condition, ifTrue, ifFalse);
  return arith::SelectOp::create(*this, condition, ifTrue, ifFalse);
}

void Speller::jump(Block *target, ValueRange operands) {
  if (isInLLVM)
    LLVM::BrOp::create(*this, operands, target);
  else
    cf::BranchOp::create(*this, target, operands);
}
