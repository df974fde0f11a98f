//===- Passes.h - Recursion to loops ----------------------------*- C++ -*-===//

#ifndef PARE_TRANSFORMS_TAILRECURSION_PASSES_H
#define PARE_TRANSFORMS_TAILRECURSION_PASSES_H

#include "pare/Support/Statistic.h"
#include "pare/Support/TailCalls.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Transforms/TailRecursion/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_TRANSFORMS_TAILRECURSION_PASSES_H
