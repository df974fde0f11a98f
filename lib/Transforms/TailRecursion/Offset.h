//===- Offset.h - A value plus a constant -----------------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_OFFSET_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_OFFSET_H

#include "mlir/IR/Builders.h"

namespace mlir::pare::recursion {

/// The integer `base + amount`, which wraps. A constant has no base.
struct Offset {
  Value base;
  APInt amount;
  /// Whether the program promises that the sum does not wrap as a signed one.
  bool noSignedWrap = false;

  Offset operator+(const APInt &more) const { return {base, amount + more}; }
};

/// The width of an index or a signless integer, and 0 for any other type.
unsigned getIntegerWidth(Type type);

/// Peels additions of constants off `value`, which has an integer width.
Offset matchOffset(Value value);

Value createOffset(OpBuilder &builder, Location loc, Type type,
                   const Offset &offset);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_OFFSET_H
