//===- Passes.h - Passes on the polyhedral model ----------------*- C++ -*-===//

#ifndef PARE_TRANSFORMS_LOOPS_PASSES_H
#define PARE_TRANSFORMS_LOOPS_PASSES_H

#include "pare/Support/Statistic.h"

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// A unit attribute on a loop: Pare's loop passes leave it, and all that is in
/// it, as it is. They put it on the loops that they make and on fallbacks.
inline constexpr llvm::StringLiteral kFinalAttrName = "pare.final";

/// A unit attribute on an `scf.parallel` whose iterations go to threads.
inline constexpr llvm::StringLiteral kThreadedAttrName = "pare.threaded";

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Transforms/Loops/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_TRANSFORMS_LOOPS_PASSES_H
