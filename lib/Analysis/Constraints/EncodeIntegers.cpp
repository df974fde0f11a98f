//===- EncodeIntegers.cpp - The terms of integer ops ----------------------===//

#include "Encoder.h"
#include "IntegerOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "pare/Support/LLVMAttributes.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

Formula Encoder::readingsFit(const Term &term, NoWrap noWrap) {
  Formula result = Formula::constant(true);
  if (noWrap.isSigned && term.asSigned)
    result = bits.fits(*term.asSigned, term.width, /*isSigned=*/true);
  if (noWrap.isUnsigned && term.asUnsigned)
    result = theory.both(
        result, bits.fits(*term.asUnsigned, term.width, /*isSigned=*/false));
  return result;
}

std::optional<Term> Encoder::encodeAffine(Operation *op) {
  if (!isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return std::nullopt;
  SmallVector<LinearExpr> results = evaluate(
      op->getAttrOfType<AffineMapAttr>("map").getValue(), op->getOperands());
  if (results.empty())
    return std::nullopt;
  LinearExpr value = results.pop_back_val();
  for (const LinearExpr &other : results)
    value = isa<affine::AffineMinOp>(op) ? theory.min(value, other)
                                         : theory.max(value, other);
  return Term::exact(kIndexWidth, value, /*isSigned=*/true);
}

std::optional<Term> Encoder::encodeCast(Operation *op, Formula &defined) {
  bool extendsSign =
      isa<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, LLVM::SExtOp>(op);
  if (isa<LLVM::PtrToIntOp, LLVM::IntToPtrOp>(op)) {
    // Pointers in other address spaces may have no stable address.
    for (Value value : {op->getOperand(0), Value(op->getResult(0))})
      if (auto pointer =
              dyn_cast<LLVM::LLVMPointerType>(getElementTypeOrSelf(value));
          pointer && pointer.getAddressSpace() != 0)
        return std::nullopt;
  } else if (!extendsSign &&
             !isa<arith::ExtUIOp, arith::IndexCastUIOp, arith::TruncIOp,
                  index::CastUOp, LLVM::TruncOp, LLVM::ZExtOp>(op)) {
    return std::nullopt;
  }

  Term source = getTerm(op->getOperand(0));
  unsigned width = getWidth(op->getResult(0).getType());
  if (auto extend = dyn_cast<LLVM::ZExtOp>(op); extend && extend.getNonNeg()) {
    Term result = bits.resize(source, width, /*isSigned=*/true, {});
    result.asUnsigned = result.asSigned;
    defined = theory.le(0, result.residue);
    return result;
  }
  Term result = bits.resize(source, width, extendsSign, getNoWrap(op));
  defined = readingsFit(result, getNoWrap(op));
  return result;
}

std::optional<Term> Encoder::encodeUnary(Operation *op, Formula &defined) {
  unsigned width = getWidth(op->getResult(0).getType());
  if (isa<LLVM::CountLeadingZerosOp, LLVM::CountTrailingZerosOp, LLVM::CtPopOp,
          math::CountLeadingZerosOp, math::CountTrailingZerosOp, math::CtPopOp>(
          op))
    return Term{width, theory.variable({Integer(0), Integer(width)})};
  if (!isa<LLVM::AbsOp, math::AbsIOp>(op))
    return std::nullopt;
  LinearExpr value = bits.read(getTerm(op->getOperand(0)), /*isSigned=*/true);
  Term magnitude =
      Term::exact(width, theory.max(value, -value), /*isSigned=*/false);
  if (auto abs = dyn_cast<LLVM::AbsOp>(op); abs && abs.getIsIntMinPoison()) {
    magnitude.asSigned = magnitude.asUnsigned;
    defined = readingsFit(magnitude, {true, false});
  }
  return magnitude;
}

std::optional<Term> Encoder::encodeBinary(Operation *op, Formula &defined) {
  std::optional<BinaryOp> plain = getBinaryOp(op);
  std::optional<BinaryOp> saturating = getSaturatingOp(op);
  if (!plain && !saturating)
    return std::nullopt;
  Term lhs = getTerm(op->getOperand(0)), rhs = getTerm(op->getOperand(1));

  if (saturating) {
    std::optional<LinearExpr> exact = bits.applyExactly(*saturating, lhs, rhs);
    if (!exact)
      return std::nullopt;
    Interval type = Interval::ofType(lhs.width, saturating->isSigned);
    return Term::exact(lhs.width,
                       theory.min(theory.max(*exact, type.low), type.high),
                       saturating->isSigned);
  }

  NoWrap noWrap = getNoWrap(op);
  if (auto join = dyn_cast<LLVM::OrOp>(op);
      join && join.getIsDisjoint() && lhs.width > 1) {
    plain->opcode = Opcode::Add;
    noWrap = {true, true};
  }
  Term result = bits.apply(*plain, noWrap, lhs, rhs);
  defined = readingsFit(result, noWrap);
  // Zero is undefined, but this waits for a use: the op may have been hoisted.
  if (isa<LLVM::UDivOp, LLVM::URemOp>(op))
    defined = theory.lt(0, bits.read(rhs, /*isSigned=*/false));
  if (isExact(op) && rhs.residue.isConstant()) {
    Opcode inverse = plain->opcode == Opcode::Shr ? Opcode::Shl : Opcode::Mul;
    if (std::optional<LinearExpr> restored =
            bits.applyExactly({inverse, plain->isSigned}, result, rhs))
      defined = theory.eq(*restored, bits.read(lhs, plain->isSigned));
  }
  return result;
}

std::optional<Term> Encoder::encodeComparison(Operation *op, Formula &defined) {
  using enum arith::CmpIPredicate;
  std::optional<arith::CmpIPredicate> predicate = getPredicate(op);
  if (!predicate && !isa<LLVM::SCmpOp, LLVM::UCmpOp>(op))
    return std::nullopt;
  Term lhs = getTerm(op->getOperand(0)), rhs = getTerm(op->getOperand(1));

  if (!predicate) {
    arith::CmpIPredicate less = isa<LLVM::SCmpOp>(op) ? slt : ult;
    LinearExpr otherwise = theory.select(bits.compare(less, rhs, lhs), 1, 0);
    return Term{getWidth(op->getResult(0).getType()),
                theory.select(bits.compare(less, lhs, rhs), -1, otherwise)};
  }
  if (isa<LLVM::ICmpOp>(op) && op->hasAttr(carried::sameSign)) {
    Term zero{lhs.width, 0};
    Formula left = bits.compare(slt, lhs, zero);
    Formula right = bits.compare(slt, rhs, zero);
    Formula spreads = theory.implies(left, right);
    defined = theory.both(spreads, theory.implies(right, left));
  }
  return bits.condition(bits.compare(*predicate, lhs, rhs));
}

/// Encodes a member of the result of a `with.overflow` intrinsic.
bool Encoder::encodeOverflowResult(Operation *op) {
  auto extract = dyn_cast<LLVM::ExtractValueOp>(op);
  Operation *source =
      extract ? getLeader(extract.getContainer()).getDefiningOp() : nullptr;
  std::optional<BinaryOp> binary =
      source ? getOverflowingOp(source) : std::nullopt;
  if (!binary || !getWidth(source->getOperand(0).getType()))
    return false;
  Term lhs = getTerm(source->getOperand(0));
  Term rhs = getTerm(source->getOperand(1));
  LinearExpr exact = *bits.applyExactly(*binary, lhs, rhs);
  if (extract.getPosition().front() == 0)
    bind(extract, {lhs.width, exact});
  else
    bind(extract,
         bits.condition(!bits.fits(exact, lhs.width, binary->isSigned)));
  Formula left = isDefined(source->getOperand(0));
  propagatePoison(op, conjoinIfSmall(left, isDefined(source->getOperand(1))));
  return true;
}

bool Encoder::encodeExtended(Operation *op) {
  if (!isa<arith::AddUIExtendedOp, arith::MulSIExtendedOp,
           arith::MulUIExtendedOp>(op))
    return false;
  bool isSum = isa<arith::AddUIExtendedOp>(op);
  bool isSigned = isa<arith::MulSIExtendedOp>(op);
  Term lhs = getTerm(op->getOperand(0)), rhs = getTerm(op->getOperand(1));
  unsigned width = lhs.width;
  LinearExpr exact = *bits.applyExactly(
      {isSum ? Opcode::Add : Opcode::Mul, isSigned}, lhs, rhs);
  bind(op->getResult(0), {width, exact});
  bind(op->getResult(1),
       isSum ? bits.condition(!bits.fits(exact, width, isSigned))
             : Term::exact(width, theory.floorDiv(exact, powerOfTwo(width)),
                           isSigned));
  propagatePoison(op);
  return true;
}

bool Encoder::encodeInteger(Operation *op) {
  Value result = op->getResult(0);
  unsigned width = getWidth(result.getType());
  if (APInt value;
      isa<LLVM::ZeroOp>(op) || matchPattern(op, m_ConstantInt(&value))) {
    // The attribute of an llvm constant may be narrower than its type.
    if (isa<LLVM::ZeroOp>(op))
      bind(result, {width, 0});
    else if (value.getBitWidth() >= width || !value.isNegative())
      bind(result, {width, Integer(value.sextOrTrunc(width))});
    return true;
  }
  if (encodeOverflowResult(op))
    return true;
  if (!llvm::all_of(op->getOperandTypes(),
                    [&](Type type) { return getWidth(type); }))
    return false;
  if (encodeExtended(op))
    return true;

  Formula defined = Formula::constant(true);
  std::optional<Term> term = encodeAffine(op);
  for (auto encodeKind : {&Encoder::encodeBinary, &Encoder::encodeComparison,
                          &Encoder::encodeCast, &Encoder::encodeUnary})
    if (!term)
      term = (this->*encodeKind)(op, defined);
  if (!term)
    return false;
  bind(result, *term);
  propagatePoison(op, defined);
  return true;
}
