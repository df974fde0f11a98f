//===- Callees.h - Functions that kernels call ------------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_CALLEES_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_CALLEES_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

namespace mlir::pare::kernel {

/// Copies the functions that `launch` calls to `kernels`, each once, and makes
/// its calls name the copies. Reports a function that cannot run on a device.
LogicalResult copyCallees(offload::LaunchOp launch, SymbolTable &kernels);

/// `name` in the characters that PTX and C allow. Different names stay so.
std::string mangle(StringRef prefix, StringRef name);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_CALLEES_H
