//===- Motion.h - Which ops may run ahead of a call -------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_MOTION_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_MOTION_H

#include "TailCall.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare::recursion {

/// Judges the ops that follow a call and do not depend on it, in order.
class Motion {
public:
  Motion(TailCall &tail, Program &program) : tail(tail), program(program) {}

  /// Adds `op` to the independent ops of the call, or says why not.
  std::optional<std::string> admit(Operation *op);

private:
  /// Each of these gives the end of a sentence, or null if `op` may move.
  const char *findObstacle(Operation *op);
  const char *findObstacleToRead(Operation *op, const Behaviour &recursion);

  bool cannotFault(Operation *op) const;
  /// Whether a check that has moved ahead already compares `value` so.
  bool isChecked(Value value, arith::CmpIPredicate predicate,
                 function_ref<bool(Value)> isLimit) const;
  bool isInBounds(Value buffer, unsigned dimension, Value index) const;

  TailCall &tail;
  Program &program;
};

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_MOTION_H
