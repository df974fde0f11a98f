//===- BitVectors.cpp - Wrapping integers in terms of exact ones ----------===//

#include "BitVectors.h"

using namespace mlir;
using namespace mlir::pare::constraints;

static constexpr unsigned kMaxSummands = 12;

Term Term::exact(unsigned width, const LinearExpr &value, bool isSigned) {
  Term term{width, value};
  (isSigned ? term.asSigned : term.asUnsigned) = value;
  return term;
}

Term BitVectors::unknown(unsigned width) {
  return {width, theory.variable(Interval::ofType(width, /*isSigned=*/true))};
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
    auto prefersUnsigned = [](const Term &term) {
      return term.asUnsigned && !term.asSigned;
    };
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

Term BitVectors::multiply(NoWrap noWrap, const Term &lhs, const Term &rhs) {
  if (lhs.residue.isConstant() && !rhs.residue.isConstant())
    return multiply(noWrap, rhs, lhs);
  if (rhs.residue.isConstant()) {
    Term product{lhs.width, lhs.residue * rhs.residue.getConstant()};
    if (noWrap.isSigned)
      product.asSigned =
          read(lhs, true) * read(rhs.wrapped(), true).getConstant();
    if (noWrap.isUnsigned)
      product.asUnsigned =
          read(lhs, false) * read(rhs.wrapped(), false).getConstant();
    return product;
  }
  Interval left = theory.rangeOf(read(lhs, true));
  Interval right = theory.rangeOf(read(rhs, true));
  auto [low, high] =
      std::minmax({left.low * right.low, left.low * right.high,
                   left.high * right.low, left.high * right.high});
  Interval type = Interval::ofType(lhs.width, /*isSigned=*/true);
  if (!noWrap.isSigned && !type.contains({low, high}))
    return unknown(lhs.width);
  return {lhs.width, theory.variable({type.clamp(low), type.clamp(high)})};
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
    if (op.opcode != Opcode::Rem)
      return op.isSigned ? theory.implies(isPositive, shrinks) : shrinks;
    Formula isSmall = theory.between(1 - divisor, result, divisor - 1);
    return theory.both(shrinks, theory.implies(isPositive, isSmall));
  };
  return {lhs.width, theory.variable(range, define)};
}

Term BitVectors::shift(BinaryOp op, NoWrap noWrap, const Term &lhs,
                       const Term &rhs) {
  LinearExpr amount = read(rhs.wrapped(), /*isSigned=*/false);
  if (!amount.isConstant() || amount.getConstant() >= lhs.width) {
    if (op.opcode == Opcode::Shl)
      return unknown(lhs.width);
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

Term BitVectors::logical(Opcode opcode, Formula lhs, Formula rhs) {
  Formula all = theory.both(lhs, rhs), any = theory.either(lhs, rhs);
  if (opcode == Opcode::Xor)
    return condition(theory.both(any, !all));
  return condition(opcode == Opcode::And ? all : any);
}

Term BitVectors::bitwise(Opcode opcode, const Term &lhs, const Term &rhs) {
  unsigned width = lhs.width;
  if (width == 1) {
    Formula left = isTrue(lhs);
    return logical(opcode, left, isTrue(rhs));
  }
  if (lhs.residue.isConstant() && !rhs.residue.isConstant())
    return bitwise(opcode, rhs, lhs);

  if (rhs.residue.isConstant()) {
    Integer mask = read(rhs.wrapped(), /*isSigned=*/true).getConstant();
    if (opcode == Opcode::Xor && mask == -1)
      return {width, -lhs.residue - 1};
    // A mask of low bits takes a remainder, and one of high bits subtracts it.
    Integer period = mask < 0 ? -mask : mask + 1;
    if (opcode == Opcode::And && powerOfTwo(width) % period == 0) {
      if (mask >= 0)
        return divideByConstant({Opcode::Rem}, lhs.wrapped(), period);
      return {width, theory.floorDiv(lhs.residue, period) * period};
    }
  }

  LinearExpr left = read(lhs.wrapped(), /*isSigned=*/false);
  LinearExpr right = read(rhs.wrapped(), /*isSigned=*/false);
  Interval type = Interval::ofType(width, /*isSigned=*/false);
  Integer leftHigh = theory.rangeOf(left).high;
  Integer rightHigh = theory.rangeOf(right).high;
  Integer high = opcode == Opcode::And ? std::min(leftHigh, rightHigh)
                                       : type.clamp(leftHigh + rightHigh);
  auto define = [&](const LinearExpr &result) {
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
  LinearExpr first = read(ifTrue, /*isSigned=*/true);
  LinearExpr chosen =
      theory.select(condition, first, read(ifFalse, /*isSigned=*/true));
  return Term::exact(ifTrue.width, chosen, /*isSigned=*/true);
}
