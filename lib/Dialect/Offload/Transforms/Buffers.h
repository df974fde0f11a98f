//===- Buffers.h - What memory a memref stands for --------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_BUFFERS_H
#define PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_BUFFERS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::pare::offload {

/// Whether the ops of the offload dialect take `value` as a buffer.
bool isOffloadBuffer(Value value);

/// Whether `value` is defined outside `op`, and is not its result.
bool isDefinedOutside(Value value, Operation *op);

/// Whether the two are one value, or computed alike, casts aside.
bool isSameBuffer(Value lhs, Value rhs);

/// Whether the two are dense views that start at one address.
bool isReshaping(Value lhs, Value rhs);

/// Whether `op` may run wherever its operands are defined.
bool mayRunAnywhere(Operation *op);

/// The ops that compute `value` from available ones, operands first, if they
/// are few and may run anywhere.
std::optional<SetVector<Operation *>>
getDefinition(Value value, function_ref<bool(Value)> isAvailable);

/// A few values that dominate `buffer`, and one of which branches, loops and
/// selects always pass on to it. Failing that, `buffer` alone.
SmallVector<Value> getOrigins(Value buffer);

/// The first that `accepts` takes of `view`, the buffer that it lies within,
/// and so on. Null if there is none, or no `view`.
Value findEnclosingBuffer(Value view, function_ref<bool(Value)> accepts);

/// What `value` is a view of, in any number of steps.
Value getRoot(Value value);

/// Whether `root` is the result of an allocation.
bool isAllocation(Value root);

/// Whether two memrefs, pointers or arrays may share memory.
bool mayAlias(Value lhs, Value rhs);

/// If `buffer` is allocated in its function, the first op in the allocation's
/// block from which on other code may know its address.
Operation *findFirstEscape(Value buffer);

/// Whether `buffer` is allocated in its function, and nothing knows its address
/// once the allocation's block has ended.
bool endsWithBlock(Value buffer);

} // namespace mlir::pare::offload

#endif // PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_BUFFERS_H
