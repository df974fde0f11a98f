//===- Checks.cpp - What counts as a check --------------------------------===//

#include "pare/Support/Checks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "pare/Interfaces/Interfaces.h"

using namespace mlir;
using namespace mlir::pare;

/// The longest chain of blocks that may lead from a check to its trap.
static constexpr unsigned kMaxFailureBlocks = 4;

static bool alwaysFails(Block *block) {
  for (unsigned step = 0; step < kMaxFailureBlocks; ++step) {
    Operation *last = &block->back();
    auto check = dyn_cast_if_present<cf::AssertOp>(last->getPrevNode());
    if (isa<LLVM::UnreachableOp, LLVM::ResumeOp, ub::UnreachableOp>(last) ||
        (check && matchPattern(check.getArg(), m_Zero())))
      return true;
    if (!isa<LLVM::InvokeOp, LLVM::BrOp, cf::BranchOp>(last))
      return false;
    block = last->getSuccessor(0);
  }
  return false;
}

std::optional<Check> Check::match(Operation *op) {
  if (isa<cf::AssertOp>(op))
    return Check{&op->getOpOperand(0), true};
  if (!isa<cf::CondBranchOp, LLVM::CondBrOp>(op))
    return std::nullopt;
  bool failsIfFalse = alwaysFails(op->getSuccessor(1));
  if (failsIfFalse == alwaysFails(op->getSuccessor(0)))
    return std::nullopt;
  return Check{&op->getOpOperand(0), failsIfFalse};
}

SmallVector<Check, 2> Check::split(Operation *op, bool passesIf) {
  if (!op)
    return {};
  auto operand = [&](unsigned number) {
    return Check{&op->getOpOperand(number), passesIf};
  };
  if (passesIf ? isa<arith::AndIOp, LLVM::AndOp>(op)
               : isa<arith::OrIOp, LLVM::OrOp>(op))
    return {operand(0), operand(1)};
  if (isa<arith::XOrIOp, LLVM::XOrOp>(op) &&
      matchPattern(op->getOperand(1), m_One()))
    return {Check{&op->getOpOperand(0), !passesIf}};
  if (isa<arith::SelectOp, LLVM::SelectOp>(op) &&
      (passesIf ? matchPattern(op->getOperand(2), m_Zero())
                : matchPattern(op->getOperand(1), m_One())))
    return {operand(0), operand(passesIf ? 1 : 2)};
  return {};
}

OpOperand *pare::getAssertion(Operation *op) {
  return isa<cf::AssertOp>(op) ? &op->getOpOperand(0)
                               : getDeclaredAssertion(op);
}
