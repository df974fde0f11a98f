//===- Transfers.h - What the placing of transfers shares -------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_TRANSFERS_H
#define PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_TRANSFERS_H

#include "pare/Dialect/Offload/IR/Mirrors.h"
#include "pare/Support/Remarks.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::pare::offload {

constexpr Remarks kTransferRemarks("place-transfers");

struct TransferCounts {
  unsigned derived = 0, cancelled = 0, hoisted = 0, writeBacks = 0;
};

/// Does the work of `--place-transfers`. With no `budget`, nothing is kept.
TransferCounts placeTransfers(ModuleOp module, std::optional<uint64_t> budget);

/// Inlines the functions that launch into the loops that call them.
void inlineSteps(ModuleOp module);

/// Makes the loops that launch carry a view along with each array.
void carryViews(Operation *function);

/// Undoes the hoisting of an implicit mirror that has kept no data.
void shortenLife(RewriterBase &rewriter, MapOp map);

/// Whether `op` runs its regions in order, and each at most once.
bool isBranch(Operation *op);

/// Whether `op` lies in a loop within `scope`.
bool repeatsIn(Operation *op, Operation *scope);

/// Whether the grid of `launch` is known to have a point.
bool hasPoint(LaunchOp launch);

/// Leaves `launch` in a block that runs only if its grid has a point.
void skipEmptyGrid(RewriterBase &rewriter, LaunchOp launch);

} // namespace mlir::pare::offload

#endif // PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_TRANSFERS_H
