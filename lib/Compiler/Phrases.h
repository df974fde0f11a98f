//===- Phrases.h - Values and conditions in the source's words --*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_PHRASES_H
#define PARE_LIB_COMPILER_PHRASES_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare {

/// The claim that an `i1` has the value `expected`.
struct Claim {
  Value condition;
  bool expected = true;
};

struct Comparison {
  arith::CmpIPredicate predicate;
  Value lhs, rhs;
};

/// `claim` as a comparison of any dialect, with the lesser side on the left.
std::optional<Comparison> getComparison(Claim claim);

/// Claims that together say what `claim` does.
SmallVector<Claim> getConjuncts(Claim claim);

/// Spells `value` by its name, or as an expression, such as `dim(%x, 0) - 1`.
std::string spell(Value value);
std::string spell(Claim claim);

/// Says what `claim` rests on that no analysis sees, such as a loaded value.
/// Lines in `file` are given without it.
std::string describeUnknown(Claim claim, StringRef file);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_PHRASES_H
