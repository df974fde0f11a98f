//===- Mirrors.h - Following mirrors through a function ---------*- C++ -*-===//

#ifndef PARE_DIALECT_OFFLOAD_IR_MIRRORS_H
#define PARE_DIALECT_OFFLOAD_IR_MIRRORS_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::pare::offload {

/// Whether the first operand of `op` is a mirror, whose data `op` moves.
bool isTransfer(Operation *op);

/// The maps whose mirror `value` may be, through casts and selects. There are
/// none if it may be anything else.
SmallVector<MapOp, 2> getMaps(Value value);

/// The users of the mirror of `map`, and of the casts and selects among them.
SetVector<Operation *> getMirrorUsers(MapOp map);

/// The ops in the region of `map` that may run between it and an unmap.
SmallVector<Operation *> getLifetime(MapOp map);

/// The parts that a launch reads or writes, by buffer, without casts and
/// without repeats.
llvm::MapVector<Value, SmallVector<BufferPart>> groupParts(LaunchOp launch);

/// The `offload.to_device` ops right ahead of `op`, the nearest first.
SmallVector<ToDeviceOp> getToDeviceRun(Operation *op);

/// Whether an `offload.to_device` of just these parts of one mirror stands
/// right ahead of `launch`, among those of other mirrors.
bool followsToDevice(LaunchOp launch, ArrayRef<BufferPart> parts);

/// Whether `op` does nothing but run its regions, one at a time, on the thread
/// that reaches it.
bool runsRegionsInOrder(Operation *op);

} // namespace mlir::pare::offload

#endif // PARE_DIALECT_OFFLOAD_IR_MIRRORS_H
