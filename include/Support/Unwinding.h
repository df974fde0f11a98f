//===- Unwinding.h - The marks of a library's cleanups ----------*- C++ -*-===//
//
// MLIR's structured control flow has no unwinding, so calls of these functions
// mark it for the compiler to spell in LLVM IR:
//
//   try(); op; if (catch()) { cleanup; resume(); }
//
//===----------------------------------------------------------------------===//

#ifndef PARE_SUPPORT_UNWINDING_H
#define PARE_SUPPORT_UNWINDING_H

#include "llvm/ADT/StringRef.h"

namespace mlir::pare {

/// Marks a module that declares them.
inline constexpr llvm::StringLiteral kCleanupsAttrName = "pare.cleanups";

inline constexpr llvm::StringLiteral kTryMarker = "pare.try";
inline constexpr llvm::StringLiteral kCatchMarker = "pare.catch";
inline constexpr llvm::StringLiteral kResumeMarker = "pare.resume";

/// Holds the position among the exports of a library, on a function that
/// lowering may rename.
inline constexpr llvm::StringLiteral kExportAttrName = "pare.export";

} // namespace mlir::pare

#endif // PARE_SUPPORT_UNWINDING_H
