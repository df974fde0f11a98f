//===- AffineIntegers.cpp - Integers as piecewise affine functions --------===//

#include "Analysis/Polyhedral/AffineNest.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxPieces = 8;

std::optional<unsigned> poly::getModelledWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  if (!type.isSignlessInteger())
    return std::nullopt;
  unsigned width = type.getIntOrFloatBitWidth();
  if (width == 0 || width > 64)
    return std::nullopt;
  return width;
}

/// The signed value of a constant that may multiply or divide.
static std::optional<int64_t> getFactor(Value value) {
  std::optional<int64_t> factor = getConstantIntValue(value);
  if (!factor || *factor > kMaxFactor || *factor < -kMaxFactor)
    return std::nullopt;
  return factor;
}

/// The power of two that a shift by `amount` multiplies or divides by.
static std::optional<int64_t> getShiftFactor(Value amount) {
  std::optional<int64_t> bits = getConstantIntValue(amount);
  if (!bits || *bits < 0 || *bits > llvm::Log2_64(kMaxFactor) ||
      *bits >= getModelledWidth(amount.getType()))
    return std::nullopt;
  return int64_t(1) << *bits;
}

using BinaryFunction = isl::pw_aff (isl::pw_aff::*)(isl::pw_aff) const;

static std::optional<Integer> combine(std::optional<Integer> lhs,
                                      const std::optional<Integer> &rhs,
                                      BinaryFunction operation) {
  if (!lhs || !rhs)
    return std::nullopt;
  lhs->function = (lhs->function.*operation)(rhs->function);
  lhs->provisos.insert_range(rhs->provisos);
  lhs->isSignedValue &= rhs->isSignedValue;
  return lhs;
}

void AffineNest::requireRange(Integer &integer, const isl::val &lowest,
                              const isl::val &end) {
  for (isl::set outside : {integer.function.lt_set(context.getConstant(lowest)),
                           integer.function.ge_set(context.getConstant(end))})
    integer.provisos.insert(&provisoStorage.emplace_back(std::move(outside)));
}

std::optional<Integer> AffineNest::getSigned(Value value) {
  std::optional<Integer> integer = getCongruent(value);
  std::optional<unsigned> width = getModelledWidth(value.getType());
  if (!integer || !width || integer->isSignedValue)
    return integer;
  isl::val half = context.getPowerOfTwo(*width - 1);
  requireRange(*integer, half.neg(), half);
  integer->isSignedValue = true;
  return integer;
}

std::optional<Integer> AffineNest::getUnsigned(Value value) {
  std::optional<Integer> integer = getCongruent(value);
  std::optional<unsigned> width = getModelledWidth(value.getType());
  if (!integer || !width)
    return std::nullopt;
  isl::val modulus = context.getPowerOfTwo(*width);
  if (integer->function.is_cst().is_true())
    integer->function = integer->function.mod(modulus);
  else
    requireRange(*integer, context.getValue(0), modulus);
  integer->isSignedValue = false;
  return integer;
}

std::optional<Integer> AffineNest::getNumber(Value value, bool isSigned) {
  return isSigned ? getSigned(value) : getUnsigned(value);
}

std::optional<Integer> AffineNest::getCongruent(Value value) {
  if (auto known = integers.find(value); known != integers.end())
    return known->second;
  if (!getModelledWidth(value.getType()) ||
      expressionDepth >= kMaxExpressionDepth)
    return std::nullopt;
  llvm::SaveAndRestore deeper(expressionDepth, expressionDepth + 1);
  std::optional<Integer> integer = translateInteger(value);
  if (integer && toUnsigned(integer->function.n_piece()) > kMaxPieces)
    integer.reset();
  return integers[value] = integer;
}

std::optional<Integer> AffineNest::translateInteger(Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return Integer{context.getConstant(*constant), {}, true};
  if (isDefinedOutside(value)) {
    isl::id id = parameters[value] = context.createId("p");
    return Integer{context.getParameter(id), {}, true};
  }
  Operation *op = value.getDefiningOp();
  if (!op) {
    // Entering a loop records its induction variable.
    getScope(value.getParentBlock());
    return integers.lookup(value);
  }
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return getExtremum(apply.getMap(), op->getOperands(), /*isMax=*/true);
  if (auto min = dyn_cast<affine::AffineMinOp>(op))
    return getExtremum(min.getMap(), op->getOperands(), /*isMax=*/false);
  if (auto max = dyn_cast<affine::AffineMaxOp>(op))
    return getExtremum(max.getMap(), op->getOperands(), /*isMax=*/true);
  if (std::optional<Integer> integer = translateRingOp(op))
    return integer;
  return translateNumericOp(op);
}

/// Translates the ops that preserve congruence.
std::optional<Integer> AffineNest::translateRingOp(Operation *op) {
  auto scale = [&](Value value,
                   std::optional<int64_t> factor) -> std::optional<Integer> {
    std::optional<Integer> integer =
        factor ? getCongruent(value) : std::nullopt;
    if (integer && factor)
      integer->function = integer->function.scale(context.getValue(*factor));
    return integer;
  };
  auto binary = [&](BinaryFunction operation) {
    std::optional<Integer> lhs = getCongruent(op->getOperand(0));
    return combine(lhs, getCongruent(op->getOperand(1)), operation);
  };

  std::optional<Integer> result;
  if (isa<arith::AddIOp, index::AddOp>(op)) {
    result = binary(&isl::pw_aff::add);
  } else if (isa<arith::SubIOp, index::SubOp>(op)) {
    result = binary(&isl::pw_aff::sub);
  } else if (isa<arith::MulIOp, index::MulOp>(op)) {
    result = scale(op->getOperand(0), getFactor(op->getOperand(1)));
    if (!result)
      result = scale(op->getOperand(1), getFactor(op->getOperand(0)));
  } else if (isa<arith::ShLIOp, index::ShlOp>(op)) {
    result = scale(op->getOperand(0), getShiftFactor(op->getOperand(1)));
  } else if (isa<arith::TruncIOp>(op)) {
    result = getCongruent(op->getOperand(0));
  }
  if (result) {
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    result->isSignedValue &= flags && flags.hasNoSignedWrap();
  }
  return result;
}

/// Translates the ops that read their operands as numbers.
std::optional<Integer> AffineNest::translateNumericOp(Operation *op) {
  bool isSigned =
      isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, arith::MinSIOp,
          index::MinSOp, arith::MaxSIOp, index::MaxSOp, arith::DivSIOp,
          index::DivSOp, arith::RemSIOp, index::RemSOp, arith::FloorDivSIOp,
          index::FloorDivSOp, arith::CeilDivSIOp, index::CeilDivSOp,
          arith::ShRSIOp, index::ShrSOp>(op);
  auto binary = [&](BinaryFunction operation) {
    std::optional<Integer> lhs = getNumber(op->getOperand(0), isSigned);
    return combine(lhs, getNumber(op->getOperand(1), isSigned), operation);
  };
  auto divide = [&](std::optional<int64_t> divisor,
                    auto operation) -> std::optional<Integer> {
    if (!divisor || *divisor <= 0)
      return std::nullopt;
    std::optional<Integer> integer = getNumber(op->getOperand(0), isSigned);
    if (integer)
      integer->function =
          operation(integer->function, context.getConstant(*divisor));
    return integer;
  };
  auto floor = [](auto &lhs, const auto &rhs) { return lhs.div(rhs).floor(); };
  auto ceil = [](auto &lhs, const auto &rhs) { return lhs.div(rhs).ceil(); };

  if (isa<arith::ExtSIOp, arith::ExtUIOp, arith::IndexCastOp,
          arith::IndexCastUIOp, index::CastSOp, index::CastUOp>(op)) {
    Value source = op->getOperand(0);
    auto from = getModelledWidth(source.getType());
    auto to = getModelledWidth(op->getResult(0).getType());
    std::optional<Integer> integer =
        from < to ? getNumber(source, isSigned) : getCongruent(source);
    if (integer && from != to)
      integer->isSignedValue = from < to;
    return integer;
  }
  if (isa<arith::MinSIOp, arith::MinUIOp, index::MinSOp, index::MinUOp>(op))
    return binary(&isl::pw_aff::min);
  if (isa<arith::MaxSIOp, arith::MaxUIOp, index::MaxSOp, index::MaxUOp>(op))
    return binary(&isl::pw_aff::max);
  if (isa<arith::DivUIOp, index::DivUOp, arith::FloorDivSIOp,
          index::FloorDivSOp>(op))
    return divide(getFactor(op->getOperand(1)), floor);
  if (isa<arith::ShRUIOp, index::ShrUOp, arith::ShRSIOp, index::ShrSOp>(op))
    return divide(getShiftFactor(op->getOperand(1)), floor);
  if (isa<arith::CeilDivUIOp, index::CeilDivUOp, arith::CeilDivSIOp,
          index::CeilDivSOp>(op))
    return divide(getFactor(op->getOperand(1)), ceil);
  if (isa<arith::DivSIOp, index::DivSOp>(op))
    return divide(getFactor(op->getOperand(1)),
                  [](auto &lhs, const auto &rhs) { return lhs.tdiv_q(rhs); });
  if (isa<arith::RemSIOp, index::RemSOp>(op))
    return divide(getFactor(op->getOperand(1)),
                  [](auto &lhs, const auto &rhs) { return lhs.tdiv_r(rhs); });
  if (isa<arith::RemUIOp, index::RemUOp>(op))
    return divide(getFactor(op->getOperand(1)),
                  [&](auto &lhs, const auto &rhs) {
                    return lhs.sub(floor(lhs, rhs).mul(rhs));
                  });

  if (isa<arith::AndIOp, index::AndOp>(op)) {
    std::optional<int64_t> mask = getFactor(op->getOperand(1));
    if (!mask || *mask < 0 || !llvm::isPowerOf2_64(*mask + 1))
      return std::nullopt;
    std::optional<Integer> integer = getCongruent(op->getOperand(0));
    if (!integer)
      return std::nullopt;
    return Integer{integer->function.mod(context.getValue(*mask + 1)),
                   integer->provisos, true};
  }

  auto select = dyn_cast<arith::SelectOp>(op);
  if (!select)
    return std::nullopt;
  std::optional<Condition> condition = getCondition(select.getCondition());
  std::optional<Integer> ifTrue = getCongruent(select.getTrueValue());
  std::optional<Integer> ifFalse = getCongruent(select.getFalseValue());
  if (!condition || !ifTrue || !ifFalse)
    return std::nullopt;
  ifTrue->function = ifTrue->function.intersect_params(condition->holds);
  ifTrue->provisos.insert_range(condition->provisos);
  ifFalse->function =
      ifFalse->function.intersect_params(condition->holds.complement());
  return combine(ifTrue, ifFalse, &isl::pw_aff::union_add);
}

std::optional<Integer> AffineNest::getAffine(AffineExpr expr, unsigned numDims,
                                             ValueRange operands) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return Integer{context.getConstant(constant.getValue()), {}, true};
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getSigned(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getSigned(operands[numDims + symbol.getPosition()]);

  // Overflow inside a map is undefined, so its arithmetic is exact.
  auto binary = cast<AffineBinaryOpExpr>(expr);
  std::optional<Integer> lhs = getAffine(binary.getLHS(), numDims, operands);
  if (expr.getKind() == AffineExprKind::Add)
    return combine(lhs, getAffine(binary.getRHS(), numDims, operands),
                   &isl::pw_aff::add);
  auto constant = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (!lhs || !constant || constant.getValue() > kMaxFactor ||
      constant.getValue() <
          (expr.getKind() == AffineExprKind::Mul ? -kMaxFactor : 1))
    return std::nullopt;
  isl::val factor = context.getValue(constant.getValue());
  isl::pw_aff &function = lhs->function;
  if (expr.getKind() == AffineExprKind::Mul)
    function = function.scale(factor);
  else if (expr.getKind() == AffineExprKind::Mod)
    function = function.mod(factor);
  else if (expr.getKind() == AffineExprKind::FloorDiv)
    function = function.scale_down(factor).floor();
  else
    function = function.scale_down(factor).ceil();
  return lhs;
}

std::optional<Integer>
AffineNest::getExtremum(AffineMap map, ValueRange operands, bool isMax) {
  std::optional<Integer> result;
  for (auto [position, expr] : llvm::enumerate(map.getResults())) {
    std::optional<Integer> next = getAffine(expr, map.getNumDims(), operands);
    result = position == 0 ? next
                           : combine(result, next,
                                     isMax ? BinaryFunction(&isl::pw_aff::max)
                                           : BinaryFunction(&isl::pw_aff::min));
  }
  return result;
}
