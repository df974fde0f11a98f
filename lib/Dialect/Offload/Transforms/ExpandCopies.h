//===- ExpandCopies.h - Copies as loop nests --------------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_EXPANDCOPIES_H
#define PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_EXPANDCOPIES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Turns the copies between the nests of a time loop into nests.
std::unique_ptr<Pass> createExpandCopiesPass();

} // namespace mlir::pare

#endif // PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_EXPANDCOPIES_H
