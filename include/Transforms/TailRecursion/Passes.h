//===- Passes.h - Recursion to loops ----------------------------*- C++ -*-===//

#ifndef PARE_TRANSFORMS_TAILRECURSION_PASSES_H
#define PARE_TRANSFORMS_TAILRECURSION_PASSES_H

#include "pare/Support/Statistic.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Marks a function that must run in constant stack, or fail to compile.
inline constexpr StringLiteral kTailRecAttrName = "pare.tailrec";

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Transforms/TailRecursion/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_TRANSFORMS_TAILRECURSION_PASSES_H
