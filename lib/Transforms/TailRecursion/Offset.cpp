//===- Offset.cpp - A value plus a constant -------------------------------===//

#include "Offset.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"
#include "pare/Interfaces/Interfaces.h"

using namespace mlir;
using namespace mlir::pare;
using recursion::Offset;

constexpr unsigned maxAdditions = 16;

unsigned recursion::getIntegerWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isSignlessInteger() ? type.getIntOrFloatBitWidth() : 0;
}

static std::optional<Offset> matchAddition(Value value) {
  Operation *op = value.getDefiningOp();
  std::optional<ArithmeticKind> kind = getDeclaredArithmetic(op);
  bool adds = isa_and_present<arith::AddIOp, index::AddOp>(op) ||
              kind == ArithmeticKind::Add;
  if (!adds && !isa_and_present<arith::SubIOp, index::SubOp>(op) &&
      kind != ArithmeticKind::Sub)
    return std::nullopt;
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  bool noWrap = flags && flags.hasNoSignedWrap();
  APInt amount;
  if (matchPattern(op->getOperand(1), m_ConstantInt(&amount)))
    return Offset{op->getOperand(0), adds ? amount : -amount,
                  noWrap && !amount.isMinSignedValue()};
  if (adds && matchPattern(op->getOperand(0), m_ConstantInt(&amount)))
    return Offset{op->getOperand(1), amount, noWrap};
  return std::nullopt;
}

Offset recursion::matchOffset(Value value) {
  Offset sum{value, APInt::getZero(getIntegerWidth(value.getType()))};
  for (unsigned depth = 0; depth < maxAdditions; ++depth) {
    if (APInt constant; matchPattern(sum.base, m_ConstantInt(&constant)))
      return {Value(), sum.amount + constant};
    std::optional<Offset> inner = matchAddition(sum.base);
    if (!inner)
      break;
    sum = depth == 0 ? *inner : *inner + sum.amount;
  }
  return sum;
}

Value recursion::createOffset(OpBuilder &builder, Location loc, Type type,
                              const Offset &offset) {
  if (offset.base && offset.amount.isZero())
    return offset.base;
  Value amount = arith::ConstantOp::create(
      builder, loc, builder.getIntegerAttr(type, offset.amount));
  if (!offset.base)
    return amount;
  return arith::AddIOp::create(builder, loc, offset.base, amount,
                               offset.noSignedWrap
                                   ? arith::IntegerOverflowFlags::nsw
                                   : arith::IntegerOverflowFlags::none);
}
