//===- PointLoops.h - The innermost loops around one statement --*- C++ -*-===//
//
// Orders the loops of a band around one statement, and gives up to three of
// them a role, from strides and dependences alone:
//
//   for ...            outer loops, the worst locality first
//     for i            jammed: its iterations share what they load
//       for j          vectorized: the stores are contiguous along it
//         for k        accumulating: the stores do not move, and stay in
//           statement                registers
//
// The accumulating loop keeps its order in every lane, so sums of floats need
// no reassociation. A loop inside the statement takes its place.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H

#include "Analysis/Polyhedral/Axes.h"
#include "Analysis/Polyhedral/Plan.h"

namespace mlir::pare::poly {

struct PointLoops {
  SmallVector<Axis, 0> outer;
  std::optional<Axis> jammed;
  std::optional<Axis> vectorized;
  std::optional<Axis> accumulating;

  unsigned jam = 1;
  unsigned lanes = 1;
  unsigned vectors = 1;
  SmallVector<Accumulator, 0> accumulators;
  /// The positions of the reads to copy into contiguous buffers.
  SmallVector<unsigned> packedReads;

  /// All axes, outermost first.
  SmallVector<const Axis *> getOrder() const;
};

/// `mayPack` says that the caller tiles these loops, so it can bound a copy.
PointLoops choosePointLoops(const Statement &statement, ArrayRef<Axis> axes,
                            const Dependences &dependences,
                            const Processor &processor, bool mayPack);

/// The size of the widest element that `statement` accesses.
unsigned getWidestElementBytes(const Statement &statement);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_POINTLOOPS_H
