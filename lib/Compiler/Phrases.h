//===- Phrases.h - Values and conditions in the source's words --*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_PHRASES_H
#define PARE_LIB_COMPILER_PHRASES_H

#include "pare/Analysis/Constraints/Claim.h"

namespace mlir::pare {

/// `claim` as a comparison of any dialect, with the lesser side on the left.
std::optional<Claim::Comparison> getComparison(Claim::Condition claim);

/// Claims that together say what `claim` does.
SmallVector<Claim::Condition> getConjuncts(Claim::Condition claim);

/// Spells `value` by its name, or as an expression, such as `dim(%x, 0) - 1`.
std::string spell(Value value);
std::string spell(Claim::Condition claim);

/// Says what `claim` rests on that no analysis sees, such as a loaded value.
/// Lines in `file` are given without it.
std::string describeUnknown(Claim::Condition claim, StringRef file);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_PHRASES_H
