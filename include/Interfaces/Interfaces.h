//===- Interfaces.h - What a dialect may tell Pare --------------*- C++ -*-===//

#ifndef PARE_INTERFACES_INTERFACES_H
#define PARE_INTERFACES_INTERFACES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::pare {

/// What a `CountOpInterface` op does. Only `Release` may lower a count or run
/// the program's code, and only `Test` may depend on a count.
enum class CountAction : uint8_t {
  /// Adds one to the count of its only operand, and has no results.
  Retain,
  /// Takes one from the count of its only operand, destroys the object at zero,
  /// and has no results. The time of that destruction is kept.
  Release,
  /// Uses its operands, and may keep them.
  Borrow,
  /// Likewise, and its only result is a new object with a count of one.
  Create,
  /// Tells whether a count is one, and keeps no operand.
  Test,
};

enum class ArithmeticKind : uint8_t { Add, Sub, Mul, And, Or, Xor };

} // namespace mlir::pare

#include "pare/Interfaces/OpInterfaces.h.inc"
#include "pare/Interfaces/TypeInterfaces.h.inc"

namespace mlir::pare {

// Passes ask through these, which answer only for an op that has the form that
// its interface demands. `op` may be null.

std::optional<CountAction> getDeclaredCountAction(Operation *op);
OpOperand *getDeclaredAssertion(Operation *op);
std::optional<ArithmeticKind> getDeclaredArithmetic(Operation *op);
std::optional<arith::CmpIPredicate> getDeclaredComparison(Operation *op);

} // namespace mlir::pare

#endif // PARE_INTERFACES_INTERFACES_H
