//===- BitVectors.cpp - Wrapping integers in terms of exact ones ----------===//

#include "BitVectors.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxSummands = 12;

Term Term::exact(unsigned width, const LinearExpr &value, bool isSigned) {
  Term term{width, value};
  (isSigned ? term.asSigned : term.asUnsigned) = value;
  return term;
}

Term BitVectors::unknown(unsigned width, bool isSigned) {
  return {width, theory.variable(Interval::ofType(width, isSigned))};
}

Term BitVectors::condition(Formula truth) {
  Term term{1, theory.select(truth, 1, 0)};
  term.truth = truth;
  return term;
}

LinearExpr BitVectors::read(const Term &term, bool isSigned) {
  if (const auto &known = isSigned ? term.asSigned : term.asUnsigned)
    return *known;
  return theory.wrapInto(term.residue, Interval::ofType(term.width, isSigned));
}

/// Whether the unsigned reading is the one that needs no count of turns.
bool BitVectors::prefersUnsigned(const Term &term) const {
  if (term.asSigned || term.asUnsigned)
    return !term.asSigned;
  Interval range = theory.rangeOf(term.residue);
  return !term.residue.isConstant() &&
         !Interval::ofType(term.width, /*isSigned=*/true).contains(range) &&
         Interval::ofType(term.width, /*isSigned=*/false).contains(range);
}

Formula BitVectors::fits(const LinearExpr &value, unsigned width,
                         bool isSigned) {
  Interval type = Interval::ofType(width, isSigned);
  return theory.between(type.low, value, type.high);
}

Term BitVectors::limit(Term term) {
  Integer half = powerOfTwo(term.width - 1), modulus = half * 2;
  if (term.residue.getSummands().size() > kMaxSummands)
    term.residue = unknown(term.width).residue;
  term.residue = term.residue.map([&](const Integer &value) {
    return abs(value) <= half ? value : mod(value + half, modulus) - half;
  });
  for (std::optional<LinearExpr> *known : {&term.asSigned, &term.asUnsigned}) {
    if (!*known)
      continue;
    ArrayRef<LinearExpr::Summand> summands = (*known)->getSummands();
    if (summands.size() > kMaxSummands ||
        abs((*known)->getConstant()) > modulus * modulus ||
        llvm::any_of(llvm::make_second_range(summands),
                     [&](const Integer &c) { return abs(c) > modulus; }))
      known->reset();
  }
  return term;
}

//===----------------------------------------------------------------------===//
// Comparisons
//===----------------------------------------------------------------------===//

Formula BitVectors::isTrue(const Term &term) {
  if (term.truth)
    return *term.truth;
  if (prefersUnsigned(term))
    return theory.lt(0, read(term, /*isSigned=*/false));
  return theory.lt(read(term, /*isSigned=*/true), 0);
}

Formula BitVectors::less(const Term &lhs, const Term &rhs, bool isSigned,
                         bool orEqual) {
  auto hasUnsignedReading = [&](const Term &term) {
    return term.asUnsigned || Interval::ofType(term.width, /*isSigned=*/false)
                                  .contains(theory.rangeOf(term.residue));
  };
  auto isNonNegative = [&](const Term &term) {
    return theory.rangeOf(read(term, /*isSigned=*/true)).low >= 0;
  };
  // Against a size, `i <u n` is `0 <= i < n`, which needs no count of turns.
  if (!isSigned && !hasUnsignedReading(lhs) && isNonNegative(rhs))
    return theory.between(0, read(lhs, true),
                          read(rhs, true) - (orEqual ? 0 : 1));
  if (!isSigned && !hasUnsignedReading(rhs) && isNonNegative(lhs))
    return !theory.between(0, read(rhs, true),
                           read(lhs, true) - (orEqual ? 1 : 0));
  LinearExpr smaller = read(lhs, isSigned) + (orEqual ? 0 : 1);
  return theory.le(smaller, read(rhs, isSigned));
}

Formula BitVectors::compare(arith::CmpIPredicate predicate, const Term &lhs,
                            const Term &rhs) {
  using enum arith::CmpIPredicate;
  switch (predicate) {
  case eq: {
    bool isSigned = !prefersUnsigned(lhs) && !prefersUnsigned(rhs);
    LinearExpr left = read(lhs, isSigned);
    return theory.eq(left, read(rhs, isSigned));
  }
  case slt:
  case ult:
    return less(lhs, rhs, predicate == slt, /*orEqual=*/false);
  case sle:
  case ule:
    return less(lhs, rhs, predicate == sle, /*orEqual=*/true);
  case ne:
  case sgt:
  case ugt:
  case sge:
  case uge:
    return !compare(arith::invertPredicate(predicate), lhs, rhs);
  }
  llvm_unreachable("unknown predicate");
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Repeated squaring would double the digits of a range each time.
static bool isModest(const Interval &range, unsigned width) {
  return Interval::ofType(3 * width, /*isSigned=*/true).contains(range);
}

LinearExpr BitVectors::readFactor(const Term &term, bool isSigned) {
  LinearExpr value = read(term, isSigned);
  if (term.residue.isConstant() || !isModest(theory.rangeOf(value), term.width))
    return read(term.wrapped(), isSigned);
  return value;
}

std::optional<LinearExpr> BitVectors::applyExactly(BinaryOp op, const Term &lhs,
                                                   const Term &rhs) {
  if (op.opcode == Opcode::Mul) {
    LinearExpr left = readFactor(lhs, op.isSigned);
    return theory.product(left, readFactor(rhs, op.isSigned));
  }
  LinearExpr left = read(lhs, op.isSigned);
  if (op.opcode == Opcode::Shl) {
    LinearExpr amount = read(rhs.wrapped(), /*isSigned=*/false);
    if (!amount.isConstant() || amount.getConstant() >= lhs.width)
      return std::nullopt;
    return left * powerOfTwo(static_cast<int64_t>(amount.getConstant()));
  }
  LinearExpr right = read(rhs, op.isSigned);
  return op.opcode == Opcode::Add ? left + right : left - right;
}

Term BitVectors::multiply(NoWrap noWrap, const Term &lhs, const Term &rhs) {
  Term product{lhs.width, 0};
  if (noWrap.isSigned)
    product.asSigned = applyExactly({Opcode::Mul, true}, lhs, rhs);
  if (noWrap.isUnsigned)
    product.asUnsigned = applyExactly({Opcode::Mul, false}, lhs, rhs);

  // The product of any two readings is a residue. The best is one that can be
  // compared with an earlier product, such as that of an overflow check.
  auto chooseResidue = [&]() -> LinearExpr {
    if (lhs.residue.isConstant() || rhs.residue.isConstant())
      return theory.product(lhs.residue, rhs.residue);
    if (noWrap.isSigned || noWrap.isUnsigned)
      return noWrap.isSigned ? *product.asSigned : *product.asUnsigned;
    for (bool isSigned : {true, false})
      for (const Term *term : {&lhs, &rhs})
        if (LinearExpr value = readFactor(*term, isSigned);
            value != term->residue && theory.isFactor(value))
          return *applyExactly({Opcode::Mul, isSigned}, lhs, rhs);
    if (isModest(theory.rangeOf(lhs.residue), lhs.width) &&
        isModest(theory.rangeOf(rhs.residue), rhs.width))
      return theory.product(lhs.residue, rhs.residue);
    return *applyExactly({Opcode::Mul, true}, lhs, rhs);
  };
  product.residue = chooseResidue();
  return product;
}

Term BitVectors::divideByConstant(BinaryOp op, const Term &lhs,
                                  const Integer &divisor) {
  LinearExpr value = read(lhs, op.isSigned);
  LinearExpr dividend = divisor < 0 ? -value : value;
  Integer magnitude = abs(divisor);
  LinearExpr down = theory.floorDiv(dividend, magnitude);
  auto up = [&] {
    return theory.floorDiv(dividend + magnitude - 1, magnitude);
  };
  if (op.opcode == Opcode::FloorDiv || op.opcode == Opcode::CeilDiv)
    return Term::exact(lhs.width, op.opcode == Opcode::FloorDiv ? down : up(),
                       op.isSigned);

  Formula roundsDown =
      op.isSigned ? theory.le(0, dividend) : Formula::constant(true);
  LinearExpr quotient = theory.select(roundsDown, down, up());
  if (op.opcode == Opcode::Div)
    return Term::exact(lhs.width, quotient, op.isSigned);

  // The residue keeps the quotient, so that `n - n % 4` is a multiple of 4.
  Term remainder{lhs.width, value - quotient * divisor};
  if (!op.isSigned || (divisor > 0 && roundsDown.is(true))) {
    (op.isSigned ? remainder.asSigned : remainder.asUnsigned) =
        theory.wrapInto(value, {Integer(0), magnitude - 1});
  } else {
    remainder.asSigned = remainder.residue;
  }
  return remainder;
}

Term BitVectors::divideByVariable(BinaryOp op, const Term &lhs,
                                  const Term &rhs) {
  LinearExpr dividend = read(lhs.wrapped(), op.isSigned);
  LinearExpr divisor = read(rhs.wrapped(), op.isSigned);
  Interval range = op.isSigned
                       ? Interval::ofType(lhs.width, /*isSigned=*/true)
                       : Interval{Integer(0), theory.rangeOf(dividend).high};
  // Nothing follows about the divisor: its check may come after the division.
  auto define = [&](const LinearExpr &result) {
    Formula isPositive = theory.lt(0, divisor);
    Formula isNatural = theory.le(0, dividend);
    Formula shrinks =
        theory.implies(isNatural, theory.between(0, result, dividend));
    if (op.isSigned) {
      Formula rises = theory.between(dividend, result, 0);
      shrinks = theory.both(shrinks, theory.either(isNatural, rises));
    }
    if (op.opcode != Opcode::Rem)
      return op.isSigned ? theory.implies(isPositive, shrinks) : shrinks;
    Formula isSmall = theory.between(1 - divisor, result, divisor - 1);
    return theory.both(shrinks, theory.implies(isPositive, isSmall));
  };
  return {lhs.width, theory.variable(range, define)};
}

Term BitVectors::shiftLeftByVariable(NoWrap noWrap, const Term &lhs) {
  if (!noWrap.isSigned && !noWrap.isUnsigned)
    return unknown(lhs.width);
  bool isSigned = !noWrap.isUnsigned;
  LinearExpr value = read(lhs.wrapped(), isSigned);
  // It moves away from zero.
  auto define = [&](const LinearExpr &result) {
    Formula isNatural = theory.le(0, value);
    Formula rises = theory.implies(isNatural, theory.le(value, result));
    return theory.both(rises,
                       theory.either(isNatural, theory.le(result, value)));
  };
  return {lhs.width,
          theory.variable(Interval::ofType(lhs.width, isSigned), define)};
}

Term BitVectors::shift(BinaryOp op, NoWrap noWrap, const Term &lhs,
                       const Term &rhs) {
  LinearExpr amount = read(rhs.wrapped(), /*isSigned=*/false);
  if (!amount.isConstant() || amount.getConstant() >= lhs.width) {
    if (op.opcode == Opcode::Shl)
      return shiftLeftByVariable(noWrap, lhs);
    return divideByVariable({Opcode::Div, op.isSigned}, lhs, {lhs.width, 1});
  }
  Integer factor = powerOfTwo(static_cast<int64_t>(amount.getConstant()));
  if (op.opcode == Opcode::Shl)
    return linear(noWrap, lhs, factor, {lhs.width, 0}, Integer(0));
  return divideByConstant({Opcode::FloorDiv, op.isSigned}, lhs, factor);
}

Term BitVectors::linear(NoWrap noWrap, const Term &lhs,
                        const Integer &lhsFactor, const Term &rhs,
                        const Integer &rhsFactor) {
  auto exactly = [&](bool isSigned) {
    LinearExpr left = read(lhs, isSigned) * lhsFactor;
    return left + read(rhs, isSigned) * rhsFactor;
  };
  Term sum{lhs.width, lhs.residue * lhsFactor + rhs.residue * rhsFactor};
  if (noWrap.isSigned)
    sum.asSigned = exactly(true);
  if (noWrap.isUnsigned)
    sum.asUnsigned = exactly(false);
  return sum;
}

static Formula combine(Theory &theory, Opcode opcode, Formula lhs,
                       Formula rhs) {
  Formula all = theory.both(lhs, rhs), any = theory.either(lhs, rhs);
  if (opcode == Opcode::Xor)
    return theory.both(any, !all);
  return opcode == Opcode::And ? all : any;
}

Term BitVectors::logical(Opcode opcode, Formula lhs, Formula rhs) {
  return condition(combine(theory, opcode, lhs, rhs));
}

std::optional<Term> BitVectors::bitwiseWithConstant(Opcode opcode,
                                                    const Term &lhs,
                                                    const Integer &mask) {
  unsigned width = lhs.width;
  Integer modulus = powerOfTwo(width);
  if (opcode == Opcode::Xor && mask == -1) {
    Term inverse{width, -lhs.residue - 1};
    if (lhs.asSigned)
      inverse.asSigned = -*lhs.asSigned - 1;
    if (lhs.asUnsigned)
      inverse.asUnsigned = modulus - 1 - *lhs.asUnsigned;
    return inverse;
  }
  if (opcode != Opcode::And) {
    // Setting bits that are known to be clear is an addition without carries.
    Integer alignment = gcd(gcd(modulus, abs(lhs.residue.getConstant())),
                            lhs.residue.getCommonFactor());
    if (mask >= 0 && mask < alignment)
      return linear({lhs.asSigned.has_value(), lhs.asUnsigned.has_value()}, lhs,
                    Integer(1), {width, mask}, Integer(1));
    if (opcode == Opcode::Xor && mask * 2 == -modulus)
      return Term{width, lhs.residue + mask};
    return std::nullopt;
  }
  // A mask of low bits takes a remainder, and one of high bits subtracts it.
  Integer period = mask < 0 ? -mask : mask + 1;
  if (modulus % period != 0)
    return std::nullopt;
  if (mask >= 0)
    return divideByConstant({Opcode::Rem}, lhs.wrapped(), period);
  return Term{width, theory.floorDiv(lhs.residue, period) * period};
}

Term BitVectors::bitwise(Opcode opcode, const Term &lhs, const Term &rhs) {
  unsigned width = lhs.width;
  if (width == 1) {
    Formula left = isTrue(lhs);
    return logical(opcode, left, isTrue(rhs));
  }
  if (lhs.residue.isConstant() && !rhs.residue.isConstant())
    return bitwise(opcode, rhs, lhs);

  if (rhs.residue.isConstant())
    if (std::optional<Term> result = bitwiseWithConstant(
            opcode, lhs, read(rhs.wrapped(), /*isSigned=*/true).getConstant()))
      return *result;

  LinearExpr left = read(lhs.wrapped(), /*isSigned=*/false);
  LinearExpr right = read(rhs.wrapped(), /*isSigned=*/false);
  Interval type = Interval::ofType(width, /*isSigned=*/false);
  Integer leftHigh = theory.rangeOf(left).high;
  Integer rightHigh = theory.rangeOf(right).high;
  Integer high = opcode == Opcode::And ? std::min(leftHigh, rightHigh)
                                       : type.clamp(leftHigh + rightHigh);
  auto bound = [&](const LinearExpr &result) {
    if (opcode == Opcode::Xor)
      return theory.le(result, left + right);
    if (opcode == Opcode::And) {
      Formula isBelowLeft = theory.le(result, left);
      return theory.both(isBelowLeft, theory.le(result, right));
    }
    Formula isAboveLeft = theory.le(left, result);
    return theory.both(isAboveLeft,
                       theory.between(right, result, left + right));
  };
  auto define = [&](const LinearExpr &result) {
    Integer half = powerOfTwo(width - 1);
    Formula leftSign = theory.le(half, left),
            rightSign = theory.le(half, right);
    Formula sign = combine(theory, opcode, leftSign, rightSign);
    Formula hasSign =
        !combine(theory, Opcode::Xor, sign, theory.le(half, result));
    return theory.both(bound(result), hasSign);
  };
  return {width, theory.variable({Integer(0), high}, define)};
}

Term BitVectors::apply(BinaryOp op, NoWrap noWrap, const Term &lhs,
                       const Term &rhs) {
  switch (op.opcode) {
  case Opcode::Add:
    return linear(noWrap, lhs, Integer(1), rhs, Integer(1));
  case Opcode::Sub:
    return linear(noWrap, lhs, Integer(1), rhs, Integer(-1));
  case Opcode::Mul:
    return multiply(noWrap, lhs, rhs);
  case Opcode::Shl:
  case Opcode::Shr:
    return shift(op, noWrap, lhs, rhs);
  case Opcode::Div:
  case Opcode::FloorDiv:
  case Opcode::CeilDiv:
  case Opcode::Rem: {
    LinearExpr divisor = read(rhs.wrapped(), op.isSigned);
    if (divisor.isConstant() && divisor.getConstant() != 0)
      return divideByConstant(op, lhs, divisor.getConstant());
    return divideByVariable(op, lhs, rhs);
  }
  case Opcode::Min:
  case Opcode::Max: {
    LinearExpr left = read(lhs, op.isSigned), right = read(rhs, op.isSigned);
    return Term::exact(lhs.width,
                       op.opcode == Opcode::Min ? theory.min(left, right)
                                                : theory.max(left, right),
                       op.isSigned);
  }
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor:
    return bitwise(op.opcode, lhs, rhs);
  }
  llvm_unreachable("unknown opcode");
}

Term BitVectors::resize(const Term &term, unsigned width, bool isSigned,
                        NoWrap noWrap) {
  if (width == term.width)
    return term;
  if (width > term.width) {
    Term extended = Term::exact(width, read(term, isSigned), isSigned);
    extended.asSigned = extended.residue;
    return extended;
  }
  Term truncated{width, term.residue};
  if (noWrap.isSigned)
    truncated.asSigned = read(term, true);
  if (noWrap.isUnsigned)
    truncated.asUnsigned = read(term, false);
  return truncated;
}

Term BitVectors::select(Formula condition, const Term &ifTrue,
                        const Term &ifFalse) {
  if (ifTrue.width == 1) {
    Formula first = isTrue(ifTrue), second = isTrue(ifFalse);
    // Front ends spell `a && b` and `a || b` with a constant arm.
    if (first.is(true))
      return logical(Opcode::Or, condition, second);
    if (second.is(true))
      return logical(Opcode::Or, !condition, first);
    Formula viaFirst = theory.both(condition, first);
    return logical(Opcode::Or, viaFirst, theory.both(!condition, second));
  }
  auto suitsUnsigned = [&](const Term &term) {
    return prefersUnsigned(term) || term.residue.isConstant();
  };
  bool isSigned = !(prefersUnsigned(ifTrue) && suitsUnsigned(ifFalse)) &&
                  !(prefersUnsigned(ifFalse) && suitsUnsigned(ifTrue));
  LinearExpr first = read(ifTrue, isSigned);
  LinearExpr chosen = theory.select(condition, first, read(ifFalse, isSigned));
  return Term::exact(ifTrue.width, chosen, isSigned);
}
