//===- Mapping.h - Which thread takes which points --------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_MAPPING_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_MAPPING_H

#include "SharedTile.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::pare::kernel {

/// What OpenCL 1.2 promises for a block, and what every GPU of it allows.
inline constexpr int64_t kMaxSharedBytes = 32 * int64_t(1024);
inline constexpr int64_t kMaxThreads = 256;
inline constexpr int64_t kWarp = 32;

/// How a block divides its stretch of one index of the grid.
struct Axis {
  int64_t threads = 1;
  /// For each thread.
  int64_t points = 1;
  /// So many of a thread's points are consecutive.
  int64_t run = 1;

  int64_t getTile() const { return threads * points; }
};

/// The plan of one kernel.
struct Mapping {
  SmallVector<Axis, offload::LaunchOp::kMaxGridRank> axes;
  /// Those that the axes and the lanes leave over only help to fill tiles.
  int64_t threads = 1;
  /// Indices have 32 bits, so the kernel is right only for small sizes.
  bool isNarrow = true;

  /// The loop that the threads of a block run together, if any. Its bounds are
  /// smooth, and around it are only guards and loops with outside bounds.
  scf::ForOp loop = nullptr;
  /// So many threads divide the loop's iterations for one point.
  int64_t lanes = 1;
  /// The tiles serve so many of its iterations, or else the whole body.
  int64_t chunk = 1;
  SharedTiles tiles = {};
  /// So many iterations of a chunk are spelled out.
  int64_t unroll = 1;
  /// The kernel can do with so few registers that two blocks share a
  /// multiprocessor, though an assembler would take more.
  bool fitsTwice = false;

  // Outside these sizes the next kernel is better.
  int64_t minIterations = 0;
  int64_t minLastExtent = 0;
  int64_t minPoints = 0;
  std::optional<int64_t> maxPoints = std::nullopt;

  int64_t getPointsPerThread() const;
  int64_t getWorkingThreads() const;
  std::string describe() const;
};

/// Gives the last index up to `alongLast` threads, and the others the rest. An
/// extent that is known to be short gets no more than it can use.
Mapping spreadThreads(offload::LaunchOp launch, int64_t alongLast,
                      int64_t total = kMaxThreads);

/// The kernel that takes any sizes.
Mapping getGeneralMapping(offload::LaunchOp launch);

/// Faster kernels for some sizes, the best first. `whyNoTiles` learns what
/// keeps the loads of a loop out of shared memory.
SmallVector<Mapping, 0> getTunedMappings(offload::LaunchOp launch,
                                         StringRef &whyNoTiles);

/// The op that updates what `loop` carries in `argument`, if it is the only
/// user, and its result is used for nothing else.
Operation *getUpdate(scf::ForOp loop, BlockArgument argument);

/// Whether `op` is an `scf.if` with neither results nor an `else`.
bool isGuard(Operation *op);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_MAPPING_H
