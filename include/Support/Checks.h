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
};

} // namespace mlir::pare

#endif // PARE_SUPPORT_CHECKS_H
