//===- Kernels.h - Statements that share a launch ---------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_KERNELS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_KERNELS_H

#include "Analysis/Polyhedral/SerialPlans.h"

namespace mlir::pare::poly {

/// A kernel, or a loop on the host around further stages.
struct Stage {
  Statements statements;
  /// A kernel without these has one point.
  Indices grid = {};
  Accumulators reductions = {};
  /// Empty for a kernel.
  Plans hostLoop = {};
};
using Stages = std::vector<Stage>;

/// The instances of `slice` at one point of `grid`.
Slice enterGrid(IslContext &context, Slice slice, const Indices &grid);

/// A kernel for `slice`, whose loops `parallel` carry no dependence. The last
/// of its grid is contiguous, and the one before shares the most loads.
Stage makeKernel(IslContext &context, const Slice &slice,
                 const Indices &parallel);

/// Joins kernels among `stages`, which make up `slice`, if they have one grid
/// and each point needs only its own results. A point keeps to one inner loop.
void fuseKernels(IslContext &context, const Slice &slice, Stages &stages);

/// `stage` is a part of `slice`. With `mayUseHost`, a kernel without a grid
/// runs there.
Plans planStage(IslContext &context, const Slice &slice, const Stage &stage,
                bool mayUseHost);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_KERNELS_H
