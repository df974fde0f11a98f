//===- Preparation.h - Private passes ahead of the loop passes --*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_PREPARATION_H
#define PARE_LIB_TRANSFORMS_LOOPS_PREPARATION_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Turns scalars on the stack into values, about which facts can be known.
std::unique_ptr<Pass> createPromoteSlotsPass();

/// Tests ahead of a nest the guards of the recursions in it.
std::unique_ptr<Pass> createHoistGuardsPass();

/// Makes an array unique ahead of a loop that writes it in every iteration.
std::unique_ptr<Pass> createHoistViewsPass();

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_PREPARATION_H
