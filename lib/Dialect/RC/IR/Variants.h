//===- Variants.h - What the ops on variants share --------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_IR_VARIANTS_H
#define PARE_LIB_DIALECT_RC_IR_VARIANTS_H

#include "pare/Dialect/RC/IR/Layout.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::pare::rc {

/// The declaration of `variant`. Emits an error at `op` if there is none.
TypeOp findDeclaration(Operation *op, Type variant,
                       SymbolTableCollection &symbols);

/// The types of a constructor's fields, or an error at `op`.
FailureOr<SmallVector<Type>> findFields(Operation *op, Type variant,
                                        StringRef constructor,
                                        SymbolTableCollection &symbols);

/// Whether `type` is a number that an array can hold.
bool isScalarElement(Type type);

/// Checks that an object can hold `fields`.
LogicalResult verifyFields(Operation *op, TypeRange fields);

/// Checks that it can hold their slots too.
LogicalResult verifySlots(Operation *op, TypeRange fields, Layouts &layouts);

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// The effects of an op that makes an object of its operands.
void addEffectsOfConstructing(Operation *op, Effects &effects);
Speculation::Speculatability getSpeculatabilityOfConstructing(Operation *op);

/// Erases such an op if nothing looks at its object.
LogicalResult eraseUnusedObject(Operation *op, PatternRewriter &rewriter);

template <typename Op>
LogicalResult eraseIfUnused(Op op, PatternRewriter &rewriter) {
  return eraseUnusedObject(op, rewriter);
}

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_IR_VARIANTS_H
