//===- Claim.h - A statement about values at one point ----------*- C++ -*-===//

#ifndef PARE_ANALYSIS_CONSTRAINTS_CLAIM_H
#define PARE_ANALYSIS_CONSTRAINTS_CLAIM_H

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <variant>

namespace mlir::pare {

/// Says that `statement` holds whenever control reaches `point` and `given`
/// holds, unless a value that one of them reads is poison. Of vectors it speaks
/// lane by lane.
struct Claim {
  /// The `i1` `value` equals `expected`.
  struct Condition {
    Value value;
    bool expected;
  };

  struct Comparison {
    arith::CmpIPredicate predicate;
    Value lhs, rhs;
  };

  /// The exact result of an operation fits the type of its operands.
  struct NoWrap {
    enum class Kind : uint8_t { Add, Sub, Mul, Shl };
    Kind kind;
    bool isSigned;
    Value lhs, rhs;
  };

  Operation *point;
  std::variant<Condition, Comparison, NoWrap> statement;
  std::optional<Condition> given = std::nullopt;
};

} // namespace mlir::pare

#endif // PARE_ANALYSIS_CONSTRAINTS_CLAIM_H
