//===- PointLoops.h - The innermost loops around one statement --*- C++ -*-===//
//
// Orders the loops of a band around one statement, and gives them roles, from
// strides and dependences alone:
//
//   for ...            outer loops, the worst locality first
//     for i            jammed: its rows share loads, or hide latency
//       for j          vectorized: the stores are contiguous along it
//         for k        inner: sequential. Stores that do not move stay in
//           statement         registers
//
// Inner loops keep their order in every lane, so sums of floats need no
// reassociation. A loop inside the statement takes their place.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H

#include "Analysis/Polyhedral/Axes.h"
#include "Analysis/Polyhedral/Plan.h"

namespace mlir::pare::poly {

struct PointLoops {
  Axes outer;
  std::optional<Axis> jammed;
  std::optional<Axis> vectorized;
  Axes inner;

  unsigned jam = 1;
  unsigned lanes = 1;
  unsigned vectors = 1;
  /// The last two outer loops run along their diagonals.
  bool isDiagonal = false;
  /// Of the inner loops, if the stores do not move along those.
  Accumulators accumulators;
  /// What to copy into contiguous buffers: values that all rows share, and
  /// values that all lanes of a row share.
  Operands columnOperands;
  Operands rowOperands;
  /// The same for a loop in the statement, if none of these is deeper than
  /// `maxDepth`.
  SmallVector<DeepOperand, 0> deepOperands;
  int64_t maxDepth = 0;

  int64_t getWidth() const { return int64_t(lanes) * vectors; }
  bool packs() const {
    return !columnOperands.empty() || !rowOperands.empty() ||
           !deepOperands.empty();
  }
  /// All axes, outermost first.
  SmallVector<const Axis *> getOrder() const;
  /// How much the roles are worth. Higher is better.
  int rating = 0;
};

/// A statement, and the loops around it that are still to be placed.
struct LoneStatement {
  LoneStatement(const Statement &statement, const Band &band,
                const Indices &fixed);

  const Statement *statement;
  Indices fixed;
  /// These may be nested in any order.
  Axes free;
  /// These stay inside the others, in order.
  Axes ordered;

  /// The pairs of instances that differ only along `axes` and the ordered ones.
  isl::map getPairsAlong(ArrayRef<const Axis *> axes) const;
};

/// `mayPack` says that the caller tiles these loops, so it can bound a copy.
PointLoops choosePointLoops(const LoneStatement &lone,
                            const Dependences &dependences,
                            const Processor &processor, bool mayPack);

/// Loops that sum into registers and share loads between rows, if `lone` would
/// have them but for its dependences.
std::optional<PointLoops> chooseIdealLoops(const LoneStatement &lone,
                                           const Processor &processor);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H
