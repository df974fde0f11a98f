//===- BitVectors.h - Wrapping integers in terms of exact ones --*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_BITVECTORS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_BITVECTORS_H

#include "Theory.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "pare/Support/IntegerOps.h"

namespace mlir::pare::constraints {

/// An integer of the program.
///
/// Sums and constant multiples are linear in the residue whether they wrap or
/// not. Wrapping enters only when the bits are read as a signed or an unsigned
/// number, as a variable that counts the turns. The solver then finds out from
/// the facts at hand whether that can be anything but zero.
struct Term {
  unsigned width = 0;
  /// Congruent to the value modulo 2^width.
  LinearExpr residue;
  /// Readings that are known outright, as from `nsw` or `nuw`. For poison they
  /// may lie outside the type, so nothing may assume that they do not.
  std::optional<LinearExpr> asSigned = std::nullopt;
  std::optional<LinearExpr> asUnsigned = std::nullopt;
  /// For a condition, the formula that it stands for.
  std::optional<Formula> truth = std::nullopt;

  static Term exact(unsigned width, const LinearExpr &value, bool isSigned);
  /// The same bits, with readings that lie in the type even for poison.
  Term wrapped() const { return {width, residue}; }
};

struct NoWrap {
  bool isSigned = false;
  bool isUnsigned = false;
};

/// The meaning of operations on terms, whichever dialect spells them.
class BitVectors {
public:
  explicit BitVectors(Theory &theory) : theory(theory) {}

  Term unknown(unsigned width, bool isSigned = true);
  Term condition(Formula truth);

  LinearExpr read(const Term &term, bool isSigned);
  Formula isTrue(const Term &term);
  Formula compare(arith::CmpIPredicate predicate, const Term &lhs,
                  const Term &rhs);

  Term apply(BinaryOp op, NoWrap noWrap, const Term &lhs, const Term &rhs);
  /// The result of `Add`, `Sub`, `Mul` or `Shl` if it did not wrap. A shift by
  /// an unknown amount has none.
  std::optional<LinearExpr> applyExactly(BinaryOp op, const Term &lhs,
                                         const Term &rhs);
  /// Whether `value` lies in a type.
  Formula fits(const LinearExpr &value, unsigned width, bool isSigned);
  Term resize(const Term &term, unsigned width, bool isSigned, NoWrap noWrap);
  Term select(Formula condition, const Term &ifTrue, const Term &ifFalse);

  /// Bounds the size of `term`, by forgetting what it is made of if need be.
  Term limit(Term term);

private:
  Formula less(const Term &lhs, const Term &rhs, bool isSigned, bool orEqual);
  Term linear(NoWrap noWrap, const Term &lhs, const Integer &lhsFactor,
              const Term &rhs, const Integer &rhsFactor);
  bool prefersUnsigned(const Term &term) const;
  LinearExpr readFactor(const Term &term, bool isSigned);
  Term multiply(NoWrap noWrap, const Term &lhs, const Term &rhs);
  Term divideByConstant(BinaryOp op, const Term &lhs, const Integer &divisor);
  Term divideByVariable(BinaryOp op, const Term &lhs, const Term &rhs);
  Term shift(BinaryOp op, NoWrap noWrap, const Term &lhs, const Term &rhs);
  Term shiftLeftByVariable(NoWrap noWrap, const Term &lhs);
  std::optional<Term> bitwiseWithConstant(Opcode opcode, const Term &lhs,
                                          const Integer &mask);
  Term bitwise(Opcode opcode, const Term &lhs, const Term &rhs);
  Term logical(Opcode opcode, Formula lhs, Formula rhs);

  Theory &theory;
};

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_BITVECTORS_H
