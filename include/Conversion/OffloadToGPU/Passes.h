//===- Passes.h - Lowerings of the offload dialect --------------*- C++ -*-===//

#ifndef PARE_CONVERSION_OFFLOADTOGPU_PASSES_H
#define PARE_CONVERSION_OFFLOADTOGPU_PASSES_H

#include "pare/Support/Statistic.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Conversion/OffloadToGPU/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_CONVERSION_OFFLOADTOGPU_PASSES_H
