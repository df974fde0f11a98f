//===- Speculation.h - Which ops may run early ------------------*- C++ -*-===//

#ifndef PARE_SUPPORT_SPECULATION_H
#define PARE_SUPPORT_SPECULATION_H

#include "mlir/IR/OpDefinition.h"

namespace mlir::pare {

/// Marks an op whose read effect only ties it to the lifetime of its operands,
/// such as the length of an array: equal operands give equal results, and it
/// may run wherever they are alive. It may thus move up, but never down.
template <typename ConcreteType>
class ImmutableRead : public OpTrait::TraitBase<ConcreteType, ImmutableRead> {};

/// Whether the results of `op`, which has no regions, depend on its operands
/// alone, and it has no effect. It may still trap, as a division does.
bool isFunctionOfOperands(Operation *op);

/// Whether `op` is a function of its operands that can neither trap nor be
/// undefined, so that it may run ahead of a check, a branch or a loop. Use this
/// and not `isPure`, which holds for a remainder by zero.
bool isSafeToHoist(Operation *op);

/// Whether `op` takes memory from the stack each time it runs.
bool allocatesOnStack(Operation *op);

/// Whether `op` makes an unranked memref, whose descriptor its lowering puts on
/// the stack each time it runs.
bool makesStackDescriptor(Operation *op);

/// Whether `op` takes many cycles, as a division or a square root does.
bool isCostly(Operation *op);

/// Whether `op` may have an effect, apart from those of the ops inside it.
bool hasOwnEffects(Operation *op);

} // namespace mlir::pare

#endif // PARE_SUPPORT_SPECULATION_H
