//===- Guesser.h - What guesses are made from -------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_GUESSER_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_GUESSER_H

#include "Candidates.h"
#include "Linearizer.h"

namespace mlir::pare::constraints {

/// How many arguments get guesses, and how many are related to each other.
inline constexpr unsigned kMaxArguments = 16;
inline constexpr unsigned kMaxRelated = 6;

enum class Order : uint8_t { Signed, Unsigned, Equality };

/// A comparison of two sums, of which at least one has an argument.
struct Comparison {
  LinearExpr lhs, rhs;
  unsigned width;
  Order order;
  /// Whether only checks use it, so that it does not steer the loop.
  bool isCheck;
};

/// What guesses about loops and about functions share.
class Guesser {
public:
  Guesser(Block *block, Theory &theory, Encoder &encoder,
          DominanceInfo &dominance)
      : block(block), theory(theory), encoder(encoder), dominance(dominance),
        sums(encoder, dominance, block) {}

  /// Scans `first`, and then what the block dominates, nearest first.
  void findComparisons(ArrayRef<Block *> first);
  bool isNatural(const Term &term);
  /// Whether `sum` has no arguments and is known not to be negative.
  bool isNatural(const LinearExpr &sum);
  /// The left side less the right, with constants read as `isSigned` says.
  static LinearExpr getDifference(const Comparison &comparison, bool isSigned);
  void add(ArrayRef<Relation> alternatives);
  void addAtLeastZero(const LinearExpr &sum, bool isSigned) {
    add(sums.getRelation(sum, isSigned));
  }

  Block *block;
  Theory &theory;
  Encoder &encoder;
  DominanceInfo &dominance;
  Linearizer sums;
  SmallVector<Comparison, 0> comparisons;
  SmallVector<Invariant, 0> candidates;

private:
  void addComparison(Operation *op);
};

/// Sums hold constants as signed numbers.
LinearExpr readAs(const LinearExpr &sum, unsigned width, bool isSigned);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_GUESSER_H
