//===- AffineIntegers.cpp - Integers as piecewise affine functions --------===//

#include "Analysis/Polyhedral/AffineNest.h"
#include "Analysis/Polyhedral/IntegerOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Values.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

static constexpr unsigned kMaxPieces = 8;
/// The most values that are searched for a source of poison.
static constexpr unsigned kMaxFrozenValues = 32;

std::optional<unsigned> poly::getModelledWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  if (!type.isSignlessInteger())
    return std::nullopt;
  unsigned width = type.getIntOrFloatBitWidth();
  if (width == 0 || width > 128)
    return std::nullopt;
  return width;
}

/// The power of two that a shift by `amount` multiplies or divides by.
static std::optional<int64_t> getShiftFactor(Value amount) {
  std::optional<int64_t> bits = getFactor(amount);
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
  for (const isl::set &outside :
       {integer.function.lt_set(context.getConstant(lowest)),
        integer.function.ge_set(context.getConstant(end))})
    integer.provisos.insert(&provisoStorage.emplace_back(outside));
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
  unsigned width = getModelledWidth(value.getType()).value_or(0);
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant)))
    return Integer{
        context.getConstant(context.getValue(constant.sextOrTrunc(width))),
        {},
        true};

  Operation *op = getArithmetic(value);
  if (!root.defines(value)) {
    // A parameter fits an index. A wider value may be the extension of one.
    if (width > IndexType::kInternalStorageBitWidth)
      return classify(op).kind == IntegerOp::Cast ? translateNumericOp(op)
                                                  : std::nullopt;
    isl::id id = parameters[value] = context.createId("p");
    return Integer{context.getParameter(id), {}, true};
  }
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    if (Value source = getOnlySource(argument))
      return getCongruent(source);
    if (!getLoopHeadedBy(argument.getOwner()))
      return translateJoin(argument);
    // Entering a loop records what its arguments are.
    if (!isEnteringLoop)
      getScope(argument.getOwner());
    return integers.lookup(value);
  }
  if (auto branch = value.getDefiningOp<scf::IfOp>(); branch && mayGuess) {
    unsigned number = cast<OpResult>(value).getResultNumber();
    return translateSelect(branch.getCondition(),
                           branch.thenYield().getOperand(number),
                           branch.elseYield().getOperand(number));
  }
  if (!op)
    return std::nullopt;
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return getExtremum(op->getAttrOfType<AffineMapAttr>("map").getValue(),
                       op->getOperands(), isa<affine::AffineMaxOp>(op));
  if (std::optional<Integer> integer = translateRingOp(op, std::nullopt))
    return integer;
  return translateNumericOp(op);
}

/// Translates the ops that preserve congruence. If `readAsSigned` says how to
/// read the operands, the result is exact and may lie outside the type.
std::optional<Integer>
AffineNest::translateRingOp(Operation *op, std::optional<bool> readAsSigned) {
  auto read = [&](unsigned operand) {
    Value value = op->getOperand(operand);
    return readAsSigned ? getNumber(value, *readAsSigned) : getCongruent(value);
  };
  auto scale = [&](unsigned operand,
                   std::optional<int64_t> factor) -> std::optional<Integer> {
    if (!factor || (readAsSigned == false && *factor < 0))
      return std::nullopt;
    std::optional<Integer> integer = read(operand);
    if (integer)
      integer->function = integer->function.scale(context.getValue(*factor));
    return integer;
  };

  std::optional<Integer> result;
  IntegerOp kind = classify(op).kind;
  if (kind == IntegerOp::Add || kind == IntegerOp::Sub) {
    result = read(0);
    result =
        combine(result, read(1),
                kind == IntegerOp::Add ? BinaryFunction(&isl::pw_aff::add)
                                       : BinaryFunction(&isl::pw_aff::sub));
  } else if (kind == IntegerOp::Mul) {
    result = scale(0, getFactor(op->getOperand(1)));
    if (!result)
      result = scale(1, getFactor(op->getOperand(0)));
    if (!result)
      result = translateProduct(op, readAsSigned);
  } else if (kind == IntegerOp::ShiftLeft) {
    result = scale(0, getShiftFactor(op->getOperand(1)));
  }
  if (result) {
    auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    result->isSignedValue &= flags && flags.hasNoSignedWrap();
  }
  return result;
}

/// Translates the ops that read their operands as numbers.
std::optional<Integer> AffineNest::translateNumericOp(Operation *op) {
  auto [kind, isSigned] = classify(op);
  auto binary = [&](BinaryFunction operation) {
    std::optional<Integer> lhs = getNumber(op->getOperand(0), isSigned);
    return combine(lhs, getNumber(op->getOperand(1), isSigned), operation);
  };
  auto divide = [&](auto operation) -> std::optional<Integer> {
    std::optional<int64_t> divisor = kind == IntegerOp::ShiftRight
                                         ? getShiftFactor(op->getOperand(1))
                                         : getFactor(op->getOperand(1));
    if (!divisor || *divisor <= 0)
      return std::nullopt;
    std::optional<Integer> integer = getNumber(op->getOperand(0), isSigned);
    if (integer)
      integer->function =
          operation(integer->function, context.getConstant(*divisor));
    return integer;
  };
  auto floor = [](auto &lhs, const auto &rhs) { return lhs.div(rhs).floor(); };

  switch (kind) {
  case IntegerOp::Cast: {
    Value source = op->getOperand(0);
    auto from = getModelledWidth(source.getType());
    auto to = getModelledWidth(op->getResult(0).getType());
    std::optional<Integer> integer =
        from < to ? getNumber(source, isSigned) : getCongruent(source);
    if (integer && from != to)
      integer->isSignedValue = from < to;
    return integer;
  }
  case IntegerOp::Min:
    return binary(&isl::pw_aff::min);
  case IntegerOp::Max:
    return binary(&isl::pw_aff::max);
  case IntegerOp::FloorDiv:
  case IntegerOp::ShiftRight:
    return divide(floor);
  case IntegerOp::CeilDiv:
    return divide(
        [](auto &lhs, const auto &rhs) { return lhs.div(rhs).ceil(); });
  case IntegerOp::Div:
    return divide([](auto &lhs, const auto &rhs) { return lhs.tdiv_q(rhs); });
  case IntegerOp::Rem:
    return divide([&](auto &lhs, const auto &rhs) {
      return isSigned ? lhs.tdiv_r(rhs) : lhs.sub(floor(lhs, rhs).mul(rhs));
    });
  case IntegerOp::And: {
    std::optional<int64_t> mask = getFactor(op->getOperand(1));
    if (!mask || *mask < 0 || !llvm::isPowerOf2_64(*mask + 1))
      return std::nullopt;
    std::optional<Integer> integer = getCongruent(op->getOperand(0));
    if (!integer)
      return std::nullopt;
    return Integer{integer->function.mod(context.getValue(*mask + 1)),
                   integer->provisos, true};
  }
  case IntegerOp::Xor: {
    std::optional<Integer> integer = getCongruent(op->getOperand(0));
    if (!integer || getFactor(op->getOperand(1)) != -1)
      return std::nullopt;
    integer->function = integer->function.neg().add_constant(-1);
    return integer;
  }
  case IntegerOp::Select:
    return translateSelect(op->getOperand(0), op->getOperand(1),
                           op->getOperand(2));
  case IntegerOp::Freeze: {
    std::optional<Integer> integer = getCongruent(op->getOperand(0));
    if (!integer || !ruleOutPoison(op->getOperand(0), integer->provisos))
      return std::nullopt;
    return integer;
  }
  default:
    return std::nullopt;
  }
}

/// An unknown that says which way `choice`, a condition or a block, has gone.
/// It changes whenever `owner` does.
isl::pw_aff AffineNest::getSelector(const void *choice, Value owner) {
  auto [entry, isNew] = selectors.try_emplace(choice);
  if (isNew)
    entry->second = createUnknown(owner);
  return context.getParameter(entry->second);
}

std::optional<Integer> AffineNest::translateJoin(BlockArgument argument) {
  Block *block = argument.getOwner();
  const FlowGraph *graph = getGraph(block);
  if (!mayGuess || !graph)
    return std::nullopt;
  isl::pw_aff selector = getSelector(block, argument);
  std::optional<Integer> joined;
  for (auto [number, edge] : llvm::enumerate(block->getUses())) {
    Block *source = edge.getOwner()->getBlock();
    Value passed = getPassed(edge, argument);
    if (!passed ||
        graph->loops.getLoopFor(source) != graph->loops.getLoopFor(block))
      return std::nullopt;
    std::optional<Integer> piece = getCongruent(passed);
    if (!piece)
      return std::nullopt;
    // Later edges take over from earlier ones as the selector grows.
    isl::set takesOver =
        selector.ge_set(context.getConstant(static_cast<int64_t>(number)));
    if (joined) {
      joined->function =
          joined->function.intersect_params(takesOver.complement());
      piece->function = piece->function.intersect_params(takesOver);
    }
    joined = joined ? combine(joined, piece, &isl::pw_aff::union_add) : piece;
  }
  return joined;
}

std::optional<Integer> AffineNest::translateSelect(Value test, Value first,
                                                   Value second) {
  std::optional<Condition> condition = getCondition(test);
  std::optional<Integer> ifTrue = getCongruent(first);
  std::optional<Integer> ifFalse = getCongruent(second);
  if (!condition && mayGuess)
    condition = {getSelector(test.getAsOpaquePointer(), test)
                     .gt_set(context.getConstant(0)),
                 {}};
  if (!condition || !ifTrue || !ifFalse)
    return std::nullopt;
  ifTrue->function = ifTrue->function.intersect_params(condition->holds);
  ifTrue->provisos.insert_range(condition->provisos);
  ifFalse->function =
      ifFalse->function.intersect_params(condition->holds.complement());
  return combine(ifTrue, ifFalse, &isl::pw_aff::union_add);
}

/// Adds provisos under which no op of the nest makes `value` poison, if it can.
/// No flag about wrapping or signs is broken while all numbers are small and
/// not negative.
bool AffineNest::ruleOutPoison(Value value, Provisos &provisos) {
  hasSeenThroughFreeze = true;
  SetVector<Value> sources;
  sources.insert(value);
  for (unsigned next = 0; next < sources.size(); ++next) {
    Value source = sources[next];
    if (sources.size() > kMaxFrozenValues ||
        getModelledWidth(source.getType()) >
            IndexType::kInternalStorageBitWidth)
      return false;
    if (!root.defines(source))
      continue;
    Operation *op =
        getOverflowing(source) ? getOverflowing(source) : getArithmetic(source);
    if (op ? classify(op).kind == IntegerOp::Unknown && !getPredicate(op) &&
                 !matchPattern(op, m_Constant())
           : !isa<BlockArgument>(source))
      return false;
    SmallVector<Value> numbers = {source};
    if (op) {
      auto exact = dyn_cast<LLVM::ExactFlagInterface>(op);
      auto disjoint = dyn_cast<LLVM::DisjointFlagInterface>(op);
      if (!isa<LLVM::LLVMDialect>(op->getDialect()) ||
          (exact && exact.getIsExact()) ||
          (disjoint && disjoint.getIsDisjoint()))
        return false;
      sources.insert_range(op->getOperands());
      auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op);
      auto nonNegative = dyn_cast<LLVM::NonNegFlagInterface>(op);
      if (!(flags && (flags.hasNoSignedWrap() || flags.hasNoUnsignedWrap())) &&
          !(nonNegative && nonNegative.getNonNeg()) &&
          !op->hasAttr(carried::sameSign))
        continue;
      numbers.assign(op->operand_begin(), op->operand_end());
      if (!getPredicate(op))
        numbers.push_back(source);
    } else if (Value passed = getOnlySource(cast<BlockArgument>(source))) {
      sources.insert(passed);
      continue;
    } else {
      // A loop's argument steps evenly, so it is enough that both ends are so.
      std::optional<Loop> loop = getLoopHeadedBy(source.getParentBlock());
      if (!loop)
        return false;
      for (const Carried &carried : findCarried(*loop)) {
        if (carried.argument != source)
          continue;
        if (!carried.step)
          return false;
        sources.insert(carried.initial);
        sources.insert_range(carried.next);
        numbers.push_back(carried.initial);
      }
    }
    for (Value number : numbers) {
      std::optional<Integer> integer = getSigned(number);
      if (!integer)
        return false;
      provisos.insert_range(integer->provisos);
      provisos.insert(&provisoStorage.emplace_back(
          integer->function.lt_set(context.getConstant(0))));
    }
  }
  return true;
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
