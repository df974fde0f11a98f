//===- Interfaces.cpp - What a dialect may tell Pare ----------------------===//
//
// The form of an op is tested here and not by a verifier, since an external
// model has none.
//
//===----------------------------------------------------------------------===//

#include "pare/Interfaces/Interfaces.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace mlir::pare;

#include "pare/Interfaces/OpInterfaces.cpp.inc"
#include "pare/Interfaces/TypeInterfaces.cpp.inc"

/// `op` as an `Interface`, unless it takes part in control flow.
template <typename Interface>
static Interface getIfStraight(Operation *op) {
  auto declared = dyn_cast_if_present<Interface>(op);
  return declared && op->getNumRegions() == 0 &&
                 !op->hasTrait<OpTrait::IsTerminator>()
             ? declared
             : Interface();
}

static bool isOneObject(ValueRange values) {
  return values.size() == 1 &&
         isa<CountedTypeInterface>(values.front().getType());
}

std::optional<CountAction> pare::getDeclaredCountAction(Operation *op) {
  auto declared = getIfStraight<CountOpInterface>(op);
  if (!declared)
    return std::nullopt;
  CountAction action = declared.getCountAction();
  bool counts = action == CountAction::Retain || action == CountAction::Release;
  if (counts && (!isOneObject(op->getOperands()) || op->getNumResults() != 0))
    return std::nullopt;
  if (action == CountAction::Create && !isOneObject(op->getResults()))
    return std::nullopt;
  return action;
}

OpOperand *pare::getDeclaredAssertion(Operation *op) {
  auto declared = getIfStraight<AssertOpInterface>(op);
  if (!declared || op->getNumResults() != 0)
    return nullptr;
  OpOperand &condition = declared.getAssertedCondition();
  return condition.get().getType().isSignlessInteger(1) ? &condition : nullptr;
}

static bool isPureOnTwoIntegers(Operation *op) {
  return op->getNumOperands() == 2 && op->getNumResults() == 1 &&
         op->getOperand(0).getType().isSignlessIntOrIndex() &&
         llvm::all_equal(op->getOperandTypes()) && isPure(op);
}

std::optional<ArithmeticKind> pare::getDeclaredArithmetic(Operation *op) {
  auto declared = getIfStraight<IntegerArithmeticOpInterface>(op);
  if (!declared || !isPureOnTwoIntegers(op) ||
      op->getResult(0).getType() != op->getOperand(0).getType())
    return std::nullopt;
  return declared.getArithmeticKind();
}

std::optional<arith::CmpIPredicate> pare::getDeclaredComparison(Operation *op) {
  auto declared = getIfStraight<IntegerComparisonOpInterface>(op);
  if (!declared || !isPureOnTwoIntegers(op) ||
      !op->getResult(0).getType().isSignlessInteger(1))
    return std::nullopt;
  return declared.getComparisonPredicate();
}
