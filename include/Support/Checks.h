//===- Checks.h - What counts as a check ------------------------*- C++ -*-===//

#ifndef PARE_SUPPORT_CHECKS_H
#define PARE_SUPPORT_CHECKS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// A `cf.assert`, or a two-way branch with one side that can only trap or
/// unwind.
struct Check {
  OpOperand *condition;
  /// The value of the condition with which the program goes on.
  bool passesIf;

  static std::optional<Check> match(Operation *op);
  /// The checks of operands that all pass just when the condition which `op`
  /// computes is `passesIf`, if there are such. `op` may be null.
  static SmallVector<Check, 2> split(Operation *op, bool passesIf);
};

/// The condition of `op` if that is a `cf.assert` or an `AssertOpInterface`, or
/// null.
OpOperand *getAssertion(Operation *op);

} // namespace mlir::pare

#endif // PARE_SUPPORT_CHECKS_H
