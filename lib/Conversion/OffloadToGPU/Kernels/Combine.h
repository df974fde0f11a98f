//===- Combine.h - Reductions across threads and blocks ---------*- C++ -*-===//
//
// Threads combine through shared memory, and blocks through a second kernel.
// That needs no atomics, and gives the same result in each run.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_COMBINE_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_COMBINE_H

#include "Lockstep.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pare::kernel {

/// One thread's share of a reduction.
struct Partial {
  Value value;
  arith::AtomicRMWKind combiner;
};

/// Returns the totals of each group of `lanes` consecutive threads, a power of
/// two. They are right in the group's first thread. All threads must get here.
SmallVector<Value> combineLanes(KernelBuilder &builder,
                                ArrayRef<Partial> partials, int64_t lanes);

/// Runs `loop`, which only reduces, with its iterations divided among groups of
/// `lanes` threads. Only the first thread of a group has an active `point`.
void runInLanes(KernelBuilder &builder, scf::ForOp loop, Point &point,
                int64_t lanes);

/// The `memref.atomic_rmw` ops of a launch, which all points combine through.
class Combinations {
public:
  /// No kernel with combinations may have more blocks.
  static constexpr int64_t kMaxBlocks = 1024;

  /// Has `host` allocate a place for each block's results.
  Combinations(IndexBuilder &host, Region &body);

  bool empty() const { return totals.empty(); }
  /// Replaces the copies of the ops in the kernel, which is otherwise complete.
  void lowerIn(KernelBuilder &builder);
  /// Has `host` join the results of a grid of `blocks`.
  void join(IndexBuilder &host, ValueRange blocks, StringRef name,
            SymbolTable &kernels);
  void release(IndexBuilder &host);

private:
  struct Total {
    memref::AtomicRMWOp op;
    Value ofBlocks;
  };
  SmallVector<Total> totals;
};

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_COMBINE_H
