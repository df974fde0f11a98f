//===- ValueFlow.h - Values that are copies of others -----------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_VALUEFLOW_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_VALUEFLOW_H

#include "mlir/IR/Operation.h"

namespace mlir::pare::constraints {

/// What `edge` passes to each argument of its block, or null where the branch
/// itself makes the value.
SmallVector<Value> getForwardedValues(BlockOperand &edge);

/// The values that reach `values` through selects, branches and regions, apart
/// from poison. The search stops at whatever `isBoundary` accepts, and at
/// whatever is past its budget.
SmallVector<Value> getOrigins(ArrayRef<Value> values,
                              function_ref<bool(Value)> isBoundary);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_VALUEFLOW_H
