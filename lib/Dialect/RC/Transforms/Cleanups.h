//===- Cleanups.h - What a failing library call gives up --------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_CLEANUPS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_CLEANUPS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::pare::rc {

// MLIR's structured control flow has no unwinding, so calls of these functions
// mark it for the compiler to spell in LLVM IR:
//
//   try(); op; if (catch()) { cleanup; resume(); }
inline constexpr StringLiteral kTryMarker = "pare.try";
inline constexpr StringLiteral kCatchMarker = "pare.catch";
inline constexpr StringLiteral kResumeMarker = "pare.resume";

/// Has each function give up what it owns where a check fails in it or below
/// it, and warns where it cannot. Nothing may optimize `module` afterwards.
LogicalResult insertCleanups(ModuleOp module);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_CLEANUPS_H
