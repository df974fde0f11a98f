//===- Versions.h - Two copies of a loop, and a choice ----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H
#define PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H

#include "Analysis/Polyhedral/Loop.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pare {

/// Holds new ops off to the side, so that they can be dropped without a trace.
class Staging {
public:
  explicit Staging(Location loc);

  OpBuilder &getBuilder() { return builder; }
  /// Rewrites the staged `arith` ops to `llvm` ones, and returns what stands
  /// for `result` among them.
  FailureOr<Value> convertToLLVM(Value result);
  void moveBefore(Operation *op);

private:
  OpBuilder builder;
  OwningOpRef<scf::ExecuteRegionOp> holder;
};

/// An `scf.if` with the results of `loop` and two arms that yield nothing yet.
scf::IfOp createChoice(OpBuilder &builder, Operation *loop, Value guard);

/// Whether the branches of `loop`, and so its guard, are in the `llvm` dialect.
bool isInLLVM(const poly::Loop &loop);

/// Why `loop` cannot be copied, if so.
std::optional<StringRef> findObstacleToCopying(const poly::Loop &loop);

/// Makes `loop` run only if the staged `guard` holds, and else a final copy of
/// it. This outdates the flow graph of a natural loop.
void addFallback(const poly::Loop &loop, Staging &staging, Value guard);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_VERSIONS_H
