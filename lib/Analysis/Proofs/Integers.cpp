//===- Integers.cpp - What integer ops compute, and when that is poison ---===//

#include "Semantics.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "pare/Interfaces/Interfaces.h"
#include "pare/Support/LLVMAttributes.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::proofs;

static bool forbidsWrap(Operation *op, bool isSigned) {
  auto test = [&](auto flags) {
    return flags &&
           (isSigned ? flags.hasNoSignedWrap() : flags.hasNoUnsignedWrap());
  };
  return test(dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) ||
         test(dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op));
}

static bool hasFlag(Operation *op, StringRef name) {
  return static_cast<bool>(op->getAttr(name));
}

static StringRef getFunction(ArithmeticKind kind) {
  switch (kind) {
  case ArithmeticKind::Add:
    return "bvadd";
  case ArithmeticKind::Sub:
    return "bvsub";
  case ArithmeticKind::Mul:
    return "bvmul";
  case ArithmeticKind::And:
    return "bvand";
  case ArithmeticKind::Or:
    return "bvor";
  case ArithmeticKind::Xor:
    return "bvxor";
  }
  llvm_unreachable("unknown kind");
}

StringRef proofs::getWrappingFunction(Operation *op) {
  if (isa<arith::AddIOp, arith::AddUIExtendedOp, index::AddOp, LLVM::AddOp,
          LLVM::SAddWithOverflowOp, LLVM::UAddWithOverflowOp>(op))
    return "bvadd";
  if (isa<arith::SubIOp, index::SubOp, LLVM::SubOp, LLVM::SSubWithOverflowOp,
          LLVM::USubWithOverflowOp>(op))
    return "bvsub";
  if (isa<arith::MulIOp, index::MulOp, LLVM::MulOp, LLVM::SMulWithOverflowOp,
          LLVM::UMulWithOverflowOp>(op))
    return "bvmul";
  return isa<arith::ShLIOp, index::ShlOp, LLVM::ShlOp>(op) ? "bvshl" : "";
}

Term Semantics::compare(StringRef predicate, Term lhs, Term rhs) {
  if (predicate == "eq")
    return terms.equal(lhs, rhs);
  if (predicate == "ne")
    return terms.differ(lhs, rhs);
  return terms.test(("bv" + predicate).str(), lhs, rhs);
}

Term Semantics::wraps(StringRef function, Term lhs, Term rhs, bool isSigned) {
  unsigned width = lhs->width;
  Term result = terms.apply(function, lhs, rhs);
  if (function == "bvshl")
    return terms.differ(
        lhs, terms.apply(isSigned ? "bvashr" : "bvlshr", result, rhs));
  // Bounds on the other factor spare the judge a multiplier of twice the width.
  if (function == "bvmul" && rhs->constant &&
      rhs->constant->isStrictlyPositive()) {
    const APInt &factor = *rhs->constant;
    APInt low = isSigned ? APInt::getSignedMinValue(width).sdiv(factor)
                         : APInt::getZero(width);
    APInt high = APInt::getLowBitsSet(width, width - isSigned).udiv(factor);
    return terms.any({terms.less(lhs, terms.constant(low), isSigned),
                      terms.less(terms.constant(high), lhs, isSigned)});
  }
  if (function == "bvmul") {
    auto widen = [&](Term bits) {
      return terms.resize(bits, 2 * width, isSigned);
    };
    return terms.differ(widen(result),
                        terms.apply(function, widen(lhs), widen(rhs)));
  }
  // A sum has wrapped if it lies on the wrong side of its first operand.
  Term isBackward = function == "bvadd" ? terms.less(result, lhs, isSigned)
                                        : terms.less(lhs, result, isSigned);
  return isSigned ? terms.differ(isBackward, terms.isNegative(rhs))
                  : isBackward;
}

Term Semantics::saturate(StringRef function, Term lhs, Term rhs,
                         bool isSigned) {
  Term limit = terms.constant(lhs, function == "bvsub" ? 0 : -1);
  if (isSigned)
    limit = terms.choose(terms.isNegative(lhs),
                         terms.constant(APInt::getSignedMinValue(lhs->width)),
                         terms.constant(APInt::getSignedMaxValue(lhs->width)));
  return terms.choose(wraps(function, lhs, rhs, isSigned), limit,
                      terms.apply(function, lhs, rhs));
}

Term Semantics::isBadDivision(Term lhs, Term rhs, bool isSigned) {
  Term least = terms.constant(APInt::getSignedMinValue(lhs->width));
  return terms.any({terms.equal(rhs, terms.constant(rhs, 0)),
                    terms.all({terms.boolean(isSigned), terms.equal(lhs, least),
                               terms.equal(rhs, terms.constant(rhs, -1))})});
}

Term Semantics::divideAndRound(Term lhs, Term rhs, bool roundsUp) {
  Term quotient = terms.apply("bvsdiv", lhs, rhs);
  Term isInexact =
      terms.differ(terms.apply("bvsrem", lhs, rhs), terms.constant(lhs, 0));
  Term isPositive = terms.equal(terms.isNegative(lhs), terms.isNegative(rhs));
  return terms.choose(
      terms.all({isInexact, roundsUp ? isPositive : terms.negate(isPositive)}),
      terms.apply("bvadd", quotient, terms.constant(lhs, roundsUp ? 1 : -1)),
      quotient);
}

std::optional<Scalar> Semantics::evaluateDivision(Operation *op, Scalar lhs,
                                                  Scalar rhs) {
  bool isSigned =
      isa<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
          arith::FloorDivSIOp, index::DivSOp, index::RemSOp, index::CeilDivSOp,
          index::FloorDivSOp, LLVM::SDivOp, LLVM::SRemOp>(op);
  if (!isSigned &&
      !isa<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp, index::DivUOp,
           index::RemUOp, index::CeilDivUOp, LLVM::UDivOp, LLVM::URemOp>(op))
    return std::nullopt;
  Term a = lhs.bits, b = rhs.bits;
  Term result = terms.apply(isSigned ? "bvsdiv" : "bvudiv", a, b);
  Term remainder = terms.apply(isSigned ? "bvsrem" : "bvurem", a, b);
  Term isInexact = terms.differ(remainder, terms.constant(a, 0));
  if (isa<arith::RemSIOp, arith::RemUIOp, index::RemSOp, index::RemUOp,
          LLVM::SRemOp, LLVM::URemOp>(op))
    result = remainder;
  else if (isa<arith::CeilDivUIOp, index::CeilDivUOp>(op))
    result = terms.choose(
        isInexact, terms.apply("bvadd", result, terms.constant(a, 1)), result);
  else if (isa<arith::CeilDivSIOp, index::CeilDivSOp>(op))
    result = divideAndRound(a, b, /*roundsUp=*/true);
  else if (isa<arith::FloorDivSIOp, index::FloorDivSOp>(op))
    result = divideAndRound(a, b, /*roundsUp=*/false);
  return Scalar{result,
                terms.any({isBadDivision(a, b, isSigned),
                           terms.all({terms.boolean(hasFlag(op, "isExact")),
                                      isInexact})})};
}

/// The poison in the result is only what the op itself makes.
std::optional<Scalar> Semantics::evaluateBinary(Operation *op, Scalar lhs,
                                                Scalar rhs) {
  Term a = lhs.bits, b = rhs.bits;
  auto total = [&](Term bits) { return Scalar{bits, terms.boolean(false)}; };
  auto when = [&](bool flag, Term fault) {
    return flag ? fault : terms.boolean(false);
  };
  auto isLongShift = [&] {
    return terms.test("bvuge", b, terms.constant(b, b->width));
  };

  if (std::optional<arith::CmpIPredicate> predicate = getDeclaredComparison(op))
    return total(terms.toBit(compare(stringifyEnum(*predicate), a, b)));
  std::optional<ArithmeticKind> kind = getDeclaredArithmetic(op);
  if (StringRef function = kind ? getFunction(*kind) : getWrappingFunction(op);
      !function.empty()) {
    if (function == "bvmul" && a->constant)
      std::swap(a, b);
    return Scalar{
        terms.apply(function, a, b),
        terms.any(
            {when(function == "bvshl", isLongShift()),
             when(forbidsWrap(op, true), wraps(function, a, b, true)),
             when(forbidsWrap(op, false), wraps(function, a, b, false))})};
  }
  if (bool isSigned = isa<arith::ShRSIOp, index::ShrSOp, LLVM::AShrOp>(op);
      isSigned || isa<arith::ShRUIOp, index::ShrUOp, LLVM::LShrOp>(op)) {
    Term result = terms.apply(isSigned ? "bvashr" : "bvlshr", a, b);
    Term isInexact = terms.differ(a, terms.apply("bvshl", result, b));
    return Scalar{result, terms.any({isLongShift(),
                                     when(hasFlag(op, "isExact"), isInexact)})};
  }

  if (isa<arith::AndIOp, index::AndOp, LLVM::AndOp>(op))
    return total(terms.apply("bvand", a, b));
  if (isa<arith::XOrIOp, index::XOrOp, LLVM::XOrOp>(op))
    return total(terms.apply("bvxor", a, b));
  if (isa<arith::OrIOp, index::OrOp, LLVM::OrOp>(op))
    return Scalar{
        terms.apply("bvor", a, b),
        when(hasFlag(op, "isDisjoint"),
             terms.differ(terms.apply("bvand", a, b), terms.constant(a, 0)))};

  if (isa<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(op))
    return total(terms.choose(compare("slt", a, b), a, b));
  if (isa<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(op))
    return total(terms.choose(compare("ult", a, b), a, b));
  if (isa<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(op))
    return total(terms.choose(compare("slt", a, b), b, a));
  if (isa<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(op))
    return total(terms.choose(compare("ult", a, b), b, a));
  if (isa<LLVM::SAddSat, LLVM::UAddSat>(op))
    return total(saturate("bvadd", a, b, isa<LLVM::SAddSat>(op)));
  if (isa<LLVM::SSubSat, LLVM::USubSat>(op))
    return total(saturate("bvsub", a, b, isa<LLVM::SSubSat>(op)));
  if (isa<LLVM::ExpectOp, LLVM::ExpectWithProbabilityOp>(op))
    return total(a);

  if (auto test = dyn_cast<arith::CmpIOp>(op))
    return total(
        terms.toBit(compare(stringifyEnum(test.getPredicate()), a, b)));
  if (auto test = dyn_cast<index::CmpOp>(op))
    return total(terms.toBit(compare(stringifyEnum(test.getPred()), a, b)));
  if (auto test = dyn_cast<LLVM::ICmpOp>(op))
    return Scalar{
        terms.toBit(compare(stringifyEnum(test.getPredicate()), a, b)),
        when(hasFlag(op, carried::sameSign),
             terms.differ(terms.isNegative(a), terms.isNegative(b)))};
  if (bool isSigned = isa<LLVM::SCmpOp>(op);
      isSigned || isa<LLVM::UCmpOp>(op)) {
    auto isLess = [&](Term left, Term right) {
      return terms.resize(terms.toBit(terms.less(left, right, isSigned)),
                          getWidth(op->getResult(0).getType()), false);
    };
    return total(terms.apply("bvsub", isLess(b, a), isLess(a, b)));
  }
  return evaluateDivision(op, lhs, rhs);
}

/// The poison in the result is only what the op itself makes.
std::optional<Scalar> Semantics::evaluateUnary(Operation *op, Scalar operand) {
  Term a = operand.bits, zero = terms.constant(a, 0);
  unsigned width = getWidth(op->getResult(0).getType());
  if (bool isSigned =
          isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, LLVM::SExtOp>(
              op);
      isSigned ||
      isa<arith::ExtUIOp, arith::IndexCastUIOp, arith::TruncIOp, index::CastUOp,
          LLVM::ZExtOp, LLVM::TruncOp, LLVM::PtrToIntOp, LLVM::IntToPtrOp,
          LLVM::SSACopyOp>(op) ||
      (isa<LLVM::BitcastOp>(op) && width == a->width)) {
    Term result = terms.resize(a, width, isSigned);
    SmallVector<Term> faults;
    if (hasFlag(op, "nonNeg"))
      faults.push_back(terms.isNegative(a));
    for (bool asSigned : {true, false})
      if (forbidsWrap(op, asSigned))
        faults.push_back(
            terms.differ(a, terms.resize(result, a->width, asSigned)));
    return Scalar{result, terms.any(faults)};
  }
  if (isa<LLVM::AbsOp, math::AbsIOp>(op)) {
    auto intrinsic = dyn_cast<LLVM::AbsOp>(op);
    Term result =
        terms.choose(terms.isNegative(a), terms.apply("bvsub", zero, a), a);
    return Scalar{result, intrinsic && intrinsic.getIsIntMinPoison()
                              ? terms.isNegative(result)
                              : terms.boolean(false)};
  }

  bool isLeading =
      isa<LLVM::CountLeadingZerosOp, math::CountLeadingZerosOp>(op);
  bool isPopulation = isa<LLVM::CtPopOp, math::CtPopOp>(op);
  if (!isLeading && !isPopulation &&
      !isa<LLVM::CountTrailingZerosOp, math::CountTrailingZerosOp>(op))
    return std::nullopt;
  Term count = zero;
  for (unsigned bit = 0; bit < width; ++bit) {
    APInt mask = isPopulation ? APInt::getOneBitSet(width, bit)
                 : isLeading  ? APInt::getHighBitsSet(width, bit + 1)
                              : APInt::getLowBitsSet(width, bit + 1);
    Term masked = terms.apply("bvand", a, terms.constant(mask));
    Term counts = compare(isPopulation ? "ne" : "eq", masked, zero);
    count = terms.apply("bvadd", count,
                        terms.resize(terms.toBit(counts), width, false));
  }
  auto flag = dyn_cast_or_null<IntegerAttr>(op->getAttr("is_zero_poison"));
  return Scalar{count, flag && !flag.getValue().isZero()
                           ? terms.equal(a, zero)
                           : terms.boolean(false)};
}

std::optional<Scalar> Semantics::evaluateInteger(Operation *op) {
  auto isScalar = [&](Type type) { return getWidth(type) > 0; };
  if (op->getNumResults() != 1 || !isScalar(op->getResult(0).getType()) ||
      !llvm::all_of(op->getOperandTypes(), isScalar))
    return std::nullopt;
  Type type = getElementTypeOrSelf(op->getResult(0));
  if (APInt value;
      type.isIntOrIndex() && matchPattern(op, m_ConstantInt(&value)))
    return getConstant(value.sextOrTrunc(
        type.isIndex() ? kIndexWidth : type.getIntOrFloatBitWidth()));
  if (isa<LLVM::ZeroOp, LLVM::PoisonOp, ub::PoisonOp>(op))
    return Scalar{terms.constant(APInt::getZero(getWidth(type))),
                  terms.boolean(!isa<LLVM::ZeroOp>(op))};
  if (auto address = dyn_cast<LLVM::GEPOp>(op))
    return evaluateAddress(address);
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return evaluateExtreme(op->getAttrOfType<AffineMapAttr>("map").getValue(),
                           op->getOperands(), isa<affine::AffineMinOp>(op));

  SmallVector<Scalar> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getScalar(operand); });
  std::optional<Scalar> result;
  if (operands.size() == 1)
    result = evaluateUnary(op, operands[0]);
  else if (operands.size() == 2 &&
           operands[0].bits->width == operands[1].bits->width)
    result = evaluateBinary(op, operands[0], operands[1]);
  if (result)
    result->isPoison = terms.any({operands.front().isPoison,
                                  operands.back().isPoison, result->isPoison});
  return result;
}

//===----------------------------------------------------------------------===//
// Affine maps
//===----------------------------------------------------------------------===//

Scalar Semantics::evaluate(AffineExpr expr, unsigned numDims,
                           ValueRange operands) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return getIndex(number.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return getScalar(operands[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return getScalar(operands[numDims + symbol.getPosition()]);

  auto binary = cast<AffineBinaryOpExpr>(expr);
  Scalar lhs = evaluate(binary.getLHS(), numDims, operands);
  Scalar rhs = evaluate(binary.getRHS(), numDims, operands);
  Term a = lhs.bits, b = rhs.bits;
  auto resultOf = [&](Term bits, Term fault) {
    return Scalar{bits, terms.any({lhs.isPoison, rhs.isPoison, fault})};
  };
  AffineExprKind kind = expr.getKind();
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mul) {
    StringRef function = kind == AffineExprKind::Add ? "bvadd" : "bvmul";
    return resultOf(terms.apply(function, a, b), wraps(function, a, b, true));
  }
  return resultOf(kind == AffineExprKind::Mod
                      ? terms.apply("bvsmod", a, b)
                      : divideAndRound(a, b, kind == AffineExprKind::CeilDiv),
                  compare("sle", b, terms.constant(b, 0)));
}

Scalar Semantics::evaluateExtreme(AffineMap map, ValueRange operands,
                                  bool isLeast) {
  std::optional<Scalar> best;
  for (AffineExpr expr : map.getResults()) {
    Scalar next = evaluate(expr, map.getNumDims(), operands);
    if (best)
      next = {
          terms.choose(compare(isLeast ? "slt" : "sgt", next.bits, best->bits),
                       next.bits, best->bits),
          terms.any({next.isPoison, best->isPoison})};
    best = next;
  }
  return best ? *best : makeUnknown(IndexType::get(map.getContext())).front();
}
