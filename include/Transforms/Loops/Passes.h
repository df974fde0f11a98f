//===- Passes.h - Passes on the polyhedral model ----------------*- C++ -*-===//

#ifndef PARE_TRANSFORMS_LOOPS_PASSES_H
#define PARE_TRANSFORMS_LOOPS_PASSES_H

#include "pare/Support/Loops.h"
#include "pare/Support/Statistic.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Transforms/Loops/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_TRANSFORMS_LOOPS_PASSES_H
