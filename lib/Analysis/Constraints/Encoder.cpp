//===- Encoder.cpp - From SSA values to terms -----------------------------===//

#include "Encoder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Speculation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// MLIR allows millions of bits, where one multiplication takes minutes.
static constexpr unsigned kMaxWidth = 4096;

unsigned Encoder::getWidth(Type type) {
  if (type.isIndex())
    return kIndexWidth;
  bool hasTerms =
      type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= kMaxWidth;
  return hasTerms ? type.getIntOrFloatBitWidth() : 0;
}

void Encoder::bind(Value value, const Term &term) {
  terms.try_emplace(value, bits.limit(term));
}

void Encoder::alias(Value value, Value source) {
  Value leader = getLeader(source);
  leaders[value] = leader;
}

void Encoder::bindChoice(Value value, Formula condition, Value ifTrue,
                         Value ifFalse) {
  if (getLeader(ifTrue) == getLeader(ifFalse))
    return alias(value, ifTrue);
  if (getWidth(value.getType())) {
    Term first = getTerm(ifTrue);
    return bind(value, bits.select(condition, first, getTerm(ifFalse)));
  }
  Shape first = getShape(ifTrue), second = getShape(ifFalse);
  for (auto [left, right] : llvm::zip(first, second))
    shapes[value].push_back(bits.select(condition, left, right));
}

Term Encoder::getTerm(Value value) {
  auto [entry, isNew] = terms.try_emplace(getLeader(value));
  if (isNew)
    entry->second = bits.unknown(getWidth(value.getType()));
  return entry->second;
}

Term Encoder::getTerm(OpFoldResult index) {
  if (auto value = dyn_cast<Value>(index))
    return getTerm(value);
  return {kIndexWidth, cast<IntegerAttr>(cast<Attribute>(index)).getInt()};
}

bool Encoder::isDeterministic(Operation *op) {
  // An op without operands, such as `linalg.index`, depends on where it is, and
  // two freezes of one poison may differ.
  return isFunctionOfOperands(op) && !isa<LLVM::FreezeOp>(op) &&
         (op->getNumOperands() > 0 || op->hasTrait<OpTrait::ConstantLike>());
}

bool Encoder::aliasToEqualOp(Operation *op) {
  if (!isDeterministic(op))
    return false;
  SmallVector<const void *> key = {
      op->getName().getAsOpaquePointer(),
      op->getPropertiesAsAttribute().getAsOpaquePointer(),
      op->getRawDictionaryAttrs().getAsOpaquePointer()};
  for (Type type : op->getResultTypes())
    key.push_back(type.getAsOpaquePointer());
  for (Value operand : op->getOperands())
    key.push_back(getLeader(operand).getAsOpaquePointer());
  auto [entry, isNew] = firstOps.try_emplace(key, op);
  if (!isNew)
    for (auto [result, equal] :
         llvm::zip(op->getResults(), entry->second->getResults()))
      alias(result, equal);
  return !isNew;
}

void Encoder::encode(Operation *op) {
  if (op->getNumResults() == 0 || aliasToEqualOp(op))
    return;
  Value result = op->getResult(0);
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    if (getWidth(select.getCondition().getType()))
      bindChoice(result, isTrue(select.getCondition()), select.getTrueValue(),
                 select.getFalseValue());
  } else if (unsigned width = getWidth(result.getType())) {
    if (std::optional<Term> term = encodeInteger(op, width))
      bind(result, *term);
  } else {
    encodeShape(op);
  }
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

static std::optional<BinaryOp> getBinaryOp(Operation *op) {
  using enum Opcode;
  auto as = [](Opcode opcode, bool isSigned = false) {
    return [=](Operation *) { return BinaryOp{opcode, isSigned}; };
  };
  return TypeSwitch<Operation *, std::optional<BinaryOp>>(op)
      .Case<arith::AddIOp, index::AddOp>(as(Add))
      .Case<arith::SubIOp, index::SubOp>(as(Sub))
      .Case<arith::MulIOp, index::MulOp>(as(Mul))
      .Case<arith::ShLIOp, index::ShlOp>(as(Shl))
      .Case<arith::ShRSIOp, index::ShrSOp>(as(Shr, true))
      .Case<arith::ShRUIOp, index::ShrUOp>(as(Shr))
      .Case<arith::DivSIOp, index::DivSOp>(as(Div, true))
      .Case<arith::DivUIOp, index::DivUOp>(as(Div))
      .Case<arith::FloorDivSIOp, index::FloorDivSOp>(as(FloorDiv, true))
      .Case<arith::CeilDivSIOp, index::CeilDivSOp>(as(CeilDiv, true))
      .Case<arith::CeilDivUIOp, index::CeilDivUOp>(as(CeilDiv))
      .Case<arith::RemSIOp, index::RemSOp>(as(Rem, true))
      .Case<arith::RemUIOp, index::RemUOp>(as(Rem))
      .Case<arith::MinSIOp, index::MinSOp>(as(Min, true))
      .Case<arith::MinUIOp, index::MinUOp>(as(Min))
      .Case<arith::MaxSIOp, index::MaxSOp>(as(Max, true))
      .Case<arith::MaxUIOp, index::MaxUOp>(as(Max))
      .Case<arith::AndIOp, index::AndOp>(as(And))
      .Case<arith::OrIOp, index::OrOp>(as(Or))
      .Case<arith::XOrIOp, index::XOrOp>(as(Xor))
      .Default(std::nullopt);
}

static NoWrap getNoWrap(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    return {flagged.hasNoSignedWrap(), flagged.hasNoUnsignedWrap()};
  return {};
}

static std::optional<arith::CmpIPredicate> getPredicate(Operation *op) {
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return compare.getPredicate();
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred()));
  return std::nullopt;
}

std::optional<Term> Encoder::encodeInteger(Operation *op, unsigned width) {
  if (APInt value; matchPattern(op, m_ConstantInt(&value)))
    return Term{width, Integer(value.sextOrTrunc(width))};
  if (isa<rc::ArrayLengthOp>(op))
    return getShape(op->getOperand(0)).front();
  if (auto dim = dyn_cast<memref::DimOp>(op)) {
    LinearExpr position = getTerm(dim.getIndex()).residue;
    for (auto [dimension, size] : llvm::enumerate(getShape(dim.getSource())))
      if (position == static_cast<int64_t>(dimension))
        return size;
    return unknownSize();
  }

  if (!llvm::all_of(op->getOperandTypes(), getWidth))
    return std::nullopt;
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          op)) {
    SmallVector<LinearExpr> results = evaluate(
        op->getAttrOfType<AffineMapAttr>("map").getValue(), op->getOperands());
    if (results.empty())
      return std::nullopt;
    LinearExpr value = results.pop_back_val();
    for (const LinearExpr &other : results)
      value = isa<affine::AffineMinOp>(op) ? theory.min(value, other)
                                           : theory.max(value, other);
    return Term::exact(width, value, /*isSigned=*/true);
  }

  bool extendsSign =
      isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp>(op);
  if (extendsSign || isa<arith::ExtUIOp, arith::IndexCastUIOp, index::CastUOp,
                         arith::TruncIOp>(op))
    return bits.resize(getTerm(op->getOperand(0)), width, extendsSign,
                       getNoWrap(op));

  std::optional<BinaryOp> binary = getBinaryOp(op);
  std::optional<arith::CmpIPredicate> predicate = getPredicate(op);
  if (!binary && !predicate)
    return std::nullopt;
  Term lhs = getTerm(op->getOperand(0)), rhs = getTerm(op->getOperand(1));
  if (binary)
    return bits.apply(*binary, getNoWrap(op), lhs, rhs);
  return bits.condition(bits.compare(*predicate, lhs, rhs));
}

LinearExpr Encoder::evaluate(AffineExpr expr, unsigned numDims,
                             ValueRange operands) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return number.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return bits.read(getTerm(operands[dim.getPosition()]), true);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return bits.read(getTerm(operands[numDims + symbol.getPosition()]), true);

  auto binary = cast<AffineBinaryOpExpr>(expr);
  LinearExpr lhs = evaluate(binary.getLHS(), numDims, operands);
  LinearExpr rhs = evaluate(binary.getRHS(), numDims, operands);
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Add)
    return lhs + rhs;
  if (kind == AffineExprKind::Mul) {
    if (lhs.isConstant())
      std::swap(lhs, rhs);
    return rhs.isConstant() ? lhs * rhs.getConstant()
                            : bits.unknown(kIndexWidth).residue;
  }

  if (const Integer &divisor = rhs.getConstant();
      rhs.isConstant() && divisor > 0) {
    if (kind == AffineExprKind::Mod)
      return theory.wrapInto(lhs, {Integer(0), divisor - 1});
    return theory.floorDiv(
        kind == AffineExprKind::CeilDiv ? lhs + divisor - 1 : lhs, divisor);
  }
  return theory.variable(
      Interval::ofType(kIndexWidth, true), [&](const LinearExpr &result) {
        if (kind != AffineExprKind::Mod)
          return Formula::constant(true);
        Formula isPositive = theory.lt(0, rhs);
        return theory.implies(isPositive, theory.between(0, result, rhs - 1));
      });
}

SmallVector<LinearExpr> Encoder::evaluate(AffineMap map, ValueRange operands) {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return evaluate(expr, map.getNumDims(), operands);
  });
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

/// The sizes that `type` states, where an array is a dynamic row.
static ArrayRef<int64_t> getStaticShape(Type type) {
  if (isa<rc::ArrayType>(type))
    return ShapedType::kDynamic;
  auto memref = dyn_cast<MemRefType>(type);
  return memref ? memref.getShape() : ArrayRef<int64_t>();
}

Term Encoder::unknownSize() {
  return {
      kIndexWidth,
      theory.variable({Integer(0), Interval::ofType(kIndexWidth, true).high})};
}

Shape Encoder::getShape(Value value) {
  ArrayRef<int64_t> stated = getStaticShape(value.getType());
  if (stated.empty())
    return {};
  Shape &known = shapes[getLeader(value)];
  if (known.size() != stated.size()) {
    known.clear();
    for (int64_t size : stated)
      known.push_back(ShapedType::isDynamic(size) ? unknownSize() : Term());
  }
  // A static size does not say that the source of a cast has that size, since
  // the cast may have been hoisted above its check.
  Shape sizes = known;
  for (auto [size, term] : llvm::zip(stated, sizes))
    if (ShapedType::isStatic(size))
      term = {kIndexWidth, size};
  return sizes;
}

void Encoder::bindShape(Value value, ArrayRef<OpFoldResult> sizes) {
  shapes[value] = llvm::map_to_vector<1>(
      sizes, [&](OpFoldResult size) { return getTerm(size); });
}

void Encoder::copyShape(Value value, Value source) {
  Shape sizes = getShape(source);
  shapes[value] = std::move(sizes);
}

void Encoder::encodeShape(Operation *op) {
  Value result = op->getResult(0);
  auto bindDynamicSizes = [&](ValueRange sizes) {
    ArrayRef<int64_t> stated = getStaticShape(result.getType());
    if (std::cmp_equal(llvm::count_if(stated, ShapedType::isDynamic),
                       sizes.size()))
      bindShape(result, getMixedValues(stated, sizes, op->getContext()));
  };
  TypeSwitch<Operation *>(op)
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto alloc) { bindDynamicSizes(alloc.getDynamicSizes()); })
      .Case([&](memref::ReallocOp) {
        bindDynamicSizes(op->getOperands().drop_front());
      })
      // A subview drops only static sizes.
      .Case<memref::SubViewOp, memref::ViewOp>(
          [&](auto view) { bindDynamicSizes(view.getSizes()); })
      .Case([&](rc::ArrayNewOp alloc) {
        bindShape(result, OpFoldResult(alloc.getLength()));
      })
      .Case([&](memref::ReinterpretCastOp view) {
        bindShape(result, view.getMixedSizes());
      })
      .Case([&](memref::ExpandShapeOp view) {
        bindShape(result, view.getMixedOutputShape());
      })
      .Case<memref::AssumeAlignmentOp, memref::CastOp,
            memref::MemorySpaceCastOp, rc::ArrayViewOp, rc::ArrayMutableViewOp>(
          [&](Operation *) {
            for (Value same : op->getResults())
              copyShape(same, op->getOperand(0));
          })
      .Case([&](memref::ExtractStridedMetadataOp metadata) {
        for (auto [size, term] :
             llvm::zip(metadata.getSizes(), getShape(metadata.getSource())))
          bind(size, term);
      });
}
