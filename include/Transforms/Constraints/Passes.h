//===- Passes.h - Inserting and eliminating checks --------------*- C++ -*-===//

#ifndef PARE_TRANSFORMS_CONSTRAINTS_PASSES_H
#define PARE_TRANSFORMS_CONSTRAINTS_PASSES_H

#include "mlir/Pass/Pass.h"
#include "pare/Support/Statistic.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Transforms/Constraints/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_TRANSFORMS_CONSTRAINTS_PASSES_H
