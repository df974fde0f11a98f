//===- Staging.h - Ops that may be dropped without a trace ------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_STAGING_H
#define PARE_LIB_TRANSFORMS_LOOPS_STAGING_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::pare {

/// Holds new ops off to the side, so that they can be dropped without a trace.
class Staging {
public:
  explicit Staging(Location loc);

  OpBuilder &getBuilder() { return builder; }
  /// Rewrites the staged `arith` ops to `llvm` ones, and `results` to what
  /// stands for them among those.
  LogicalResult convertToLLVM(MutableArrayRef<Value> results);
  void moveBefore(Operation *op);

private:
  OpBuilder builder;
  OwningOpRef<scf::ExecuteRegionOp> holder;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_STAGING_H
