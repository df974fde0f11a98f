//===- Scalars.cpp - Scalars in C's variables -----------------------------===//

#include "Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::opencl;

Type opencl::getContainer(Type type) {
  if (type.isF32() || type.isF64() || type.isSignlessInteger(1))
    return type;
  if (!type.isSignlessInteger() && !isHalf(type))
    return {};
  unsigned width = type.getIntOrFloatBitWidth();
  if (width == 0 || width > 64)
    return {};
  return IntegerType::get(type.getContext(), width <= 32 ? 32 : 64);
}

Value opencl::createCall(ImplicitLocOpBuilder &builder, Type result,
                         const Twine &callee, ValueRange operands) {
  return emitc::CallOpaqueOp::create(builder, result, callee.str(), operands)
      .getResult(0);
}

Value opencl::keepLowBits(ImplicitLocOpBuilder &builder, Value value,
                          unsigned width) {
  Type type = value.getType();
  if (type.isInteger(width))
    return value;
  if (width == 1)
    return arith::TruncIOp::create(builder, builder.getI1Type(), value);
  APInt mask = APInt::getLowBitsSet(type.getIntOrFloatBitWidth(), width);
  return arith::AndIOp::create(
      builder, value, arith::ConstantIntOp::create(builder, type, mask));
}

/// OpenCL's function, or the preamble's, that computes what `op` does.
static StringRef getFunction(Operation *op) {
  if (isa<arith::DivFOp, math::SqrtOp>(op) &&
      op->getResult(0).getType().isF32())
    return isa<arith::DivFOp>(op) ? "DIVIDE_F32" : "SQRT_F32";
  StringRef name = op->getName().getStringRef();
  if (name.consume_front("math.") &&
      llvm::is_contained({"acos",  "acosh", "asin",  "asinh", "atan",
                          "atan2", "atanh", "cbrt",  "ceil",  "copysign",
                          "cos",   "cosh",  "erf",   "erfc",  "exp",
                          "exp2",  "expm1", "floor", "fma",   "log",
                          "log10", "log1p", "log2",  "round", "sin",
                          "sinh",  "sqrt",  "tan",   "tanh",  "trunc"},
                         name))
    return name;
  return llvm::StringSwitch<StringRef>(op->getName().getStringRef())
      .Case("arith.maximumf", "MAXIMUM")
      .Case("arith.maxnumf", "MAXNUM")
      .Case("arith.minimumf", "MINIMUM")
      .Case("arith.minnumf", "MINNUM")
      .Case("arith.remf", "fmod")
      .Case("math.absf", "fabs")
      .Case("math.ctlz", "clz")
      .Case("math.ctpop", "popcount")
      .Case("math.powf", "pow")
      .Case("math.roundeven", "rint")
      .Default({});
}

static Value reinterpret(ImplicitLocOpBuilder &builder, Value value,
                         Type type) {
  if (value.getType() == type)
    return value;
  bool isWide = type.getIntOrFloatBitWidth() == 64;
  if (type.isInteger())
    return createCall(builder, type, isWide ? "as_long" : "as_int", value);
  return createCall(builder, type, isWide ? "as_double" : "as_float", value);
}

/// C has no literal for a NaN with a sign or a payload.
static Value lowerConstant(ImplicitLocOpBuilder &builder,
                           arith::ConstantOp op) {
  Type type = op.getType();
  APInt bits;
  if (auto number = dyn_cast<FloatAttr>(op.getValue())) {
    if (number.getType() == type && number.getValue().isFinite())
      return {};
    bits = number.getValue().bitcastToAPInt();
  } else if (auto integer = dyn_cast<IntegerAttr>(op.getValue());
             integer && integer.getType() != type) {
    bits = integer.getValue();
  } else {
    return {};
  }
  unsigned width = type.getIntOrFloatBitWidth();
  Value integer = arith::ConstantIntOp::create(
      builder, builder.getIntegerType(width), bits.zext(width));
  return reinterpret(builder, integer, type);
}

static Value resizeInteger(ImplicitLocOpBuilder &builder, Value value,
                           unsigned from, unsigned to, bool isSigned) {
  unsigned width = to <= 32 ? 32 : 64;
  Type type = builder.getIntegerType(width);
  if (value.getType().getIntOrFloatBitWidth() > width)
    value = arith::TruncIOp::create(builder, type, value);
  else if (value.getType() != type)
    value = arith::ExtUIOp::create(builder, type, value);
  if (isSigned) {
    Value spare = arith::ConstantIntOp::create(builder, type, width - from);
    value = arith::ShRSIOp::create(
        builder, arith::ShLIOp::create(builder, value, spare), spare);
  }
  return keepLowBits(builder, value, to);
}

static Value resizeFloat(ImplicitLocOpBuilder &builder, Value value, Type from,
                         Type to) {
  Type f32 = builder.getF32Type();
  if (isHalf(from)) {
    value = createCall(builder, f32, from.isF16() ? "from_f16" : "from_bf16",
                       value);
    return to == f32 ? value : arith::ExtFOp::create(builder, to, value);
  }
  if (from != f32)
    value = createCall(builder, f32, "round_to_odd", value);
  return createCall(builder, getContainer(to),
                    to.isF16() ? "to_f16" : "to_bf16", value);
}

/// `from` and `to` are the types that the first operand and result of `op` had.
static SmallVector<Value, 2> lower(Operation *op, Type from, Type to) {
  using Values = SmallVector<Value, 2>;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Type type = op->getResult(0).getType();
  if (StringRef function = getFunction(op); !function.empty())
    return {createCall(builder, type, function, op->getOperands())};
  auto multiply = [&](StringRef high) -> Values {
    return {arith::MulIOp::create(builder, op->getOperands()),
            createCall(builder, type, high, op->getOperands())};
  };
  return llvm::TypeSwitch<Operation *, Values>(op)
      .Case([&](arith::ConstantOp constant) {
        Value value = lowerConstant(builder, constant);
        return value ? Values{value} : Values();
      })
      .Case([&](arith::BitcastOp cast) -> Values {
        return {reinterpret(builder, cast.getIn(), type)};
      })
      .Case<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp>([&](auto cast) {
        if (from == cast.getIn().getType() && to == type && !from.isInteger(1))
          return Values();
        return Values{
            resizeInteger(builder, cast.getIn(), from.getIntOrFloatBitWidth(),
                          to.getIntOrFloatBitWidth(), isa<arith::ExtSIOp>(op))};
      })
      .Case<arith::ExtFOp, arith::TruncFOp>([&](auto cast) {
        if (!isHalf(from) && !isHalf(to))
          return Values();
        return Values{resizeFloat(builder, cast.getIn(), from, to)};
      })
      .Case([&](arith::MulSIExtendedOp) { return multiply("mul_hi"); })
      .Case([&](arith::MulUIExtendedOp) { return multiply("UNSIGNED_MUL_HI"); })
      .Default(Values());
}

void opencl::lowerScalars(FunctionOpInterface function) {
  struct TypedOp {
    Operation *op;
    Type from, to;
  };
  SmallVector<TypedOp> ops;
  Region &body = function.getFunctionBody();
  body.walk([&](Operation *op) {
    if (op->getNumResults() > 0 &&
        llvm::all_of(op->getOperandTypes(), getContainer) &&
        llvm::all_of(op->getResultTypes(), getContainer))
      ops.push_back(
          {op, op->getNumOperands() ? op->getOperand(0).getType() : Type(),
           op->getResult(0).getType()});
  });
  auto contain = [](Value value) {
    if (Type container = getContainer(value.getType()))
      value.setType(container);
  };
  body.walk([&](Block *block) {
    llvm::for_each(block->getArguments(), contain);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), contain);
  });

  for (auto [op, from, to] : ops) {
    if (auto values = lower(op, from, to); !values.empty()) {
      op->replaceAllUsesWith(values);
      op->erase();
    }
  }
}
