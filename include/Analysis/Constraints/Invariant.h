//===- Invariant.h - What holds on every entry to a block -------*- C++ -*-===//

#ifndef PARE_ANALYSIS_CONSTRAINTS_INVARIANT_H
#define PARE_ANALYSIS_CONSTRAINTS_INVARIANT_H

#include "mlir/IR/Block.h"
#include "llvm/ADT/DynamicAPInt.h"

namespace mlir::pare {

/// An integer or a pointer read as a number, or a size of a memref or an array.
struct Quantity {
  Value value;
  bool isSigned = true;
  std::optional<unsigned> dimension = std::nullopt;

  bool operator==(const Quantity &other) const = default;
};

/// A statement about a sum of exact integers, which does not wrap.
struct Relation {
  SmallVector<std::pair<Quantity, llvm::DynamicAPInt>, 2> summands;
  llvm::DynamicAPInt constant;
  /// The sum is a multiple of this. If it is 0, the sum is not negative.
  llvm::DynamicAPInt modulus;

  bool operator==(const Relation &other) const = default;
};

/// Something that was proved by induction over the run of the program: given
/// the other invariants, it holds on each edge into `block`. It says nothing
/// where one of its values is poison.
///
/// Each value is an argument of `block`, or is the same on all back edges: it
/// dominates `block`, or ops without effects compute it from values that do.
struct Invariant {
  /// The header of a loop, or the entry of a function whose calls are all
  /// known. For `scf.while` it is the first region. For a counted loop it is
  /// the body, and the invariant holds at the exit too: of the loop's results,
  /// and of the first value of the induction variable that fails the test.
  Block *block;
  /// At least one of these holds.
  SmallVector<Relation, 1> alternatives;
  /// Whether it is part of saying that an argument keeps its initial value. Any
  /// proof may rely on that without naming it.
  bool isImplicit = false;
};

} // namespace mlir::pare

#endif // PARE_ANALYSIS_CONSTRAINTS_INVARIANT_H
