//===- OffloadOps.h - The offload dialect -----------------------*- C++ -*-===//

#ifndef PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_H
#define PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::pare::offload {

/// A box within a memref, with an offset and a size for each dimension.
struct BufferPart {
  Value buffer;
  SmallVector<Value> offsets;
  SmallVector<Value> sizes;

  bool operator==(const BufferPart &) const = default;
};

/// Fills the body of a launch, given its indices. The terminator is added
/// afterwards.
using BodyBuilder = function_ref<void(OpBuilder &, Location, ValueRange)>;

/// Looks through casts between ranked memrefs. Loads and stores fold those
/// away, so a launch takes two values for one buffer if this makes them equal.
Value skipCasts(Value buffer);

/// Whether `op` takes and gives only scalars and vectors, and has no effect but
/// those of the ops inside it.
bool isPlainComputation(Operation *op);

/// Verifies that `part`, which `op` names, has an offset and a size for each
/// dimension.
LogicalResult verifyPart(Operation *op, const BufferPart &part);

/// The counters of `offload.tally`.
struct TallyResource : SideEffects::Resource::Base<TallyResource> {
  StringRef getName() final { return "offload.tallies"; }
};

} // namespace mlir::pare::offload

#include "pare/Dialect/Offload/IR/OffloadDialect.h.inc"
#include "pare/Dialect/Offload/IR/OffloadEnums.h.inc"

#define GET_OP_CLASSES
#include "pare/Dialect/Offload/IR/OffloadOps.h.inc"

#endif // PARE_DIALECT_OFFLOAD_IR_OFFLOADOPS_H
