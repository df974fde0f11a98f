//===- Passes.h - Loop nests to launches ------------------------*- C++ -*-===//

#ifndef PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_H
#define PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_H

#include "pare/Support/Statistic.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Conversion/LoopsToOffload/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_H
