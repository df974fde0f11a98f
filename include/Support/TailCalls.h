//===- TailCalls.h - Calls that take their caller's place -------*- C++ -*-===//

#ifndef PARE_SUPPORT_TAILCALLS_H
#define PARE_SUPPORT_TAILCALLS_H

#include "llvm/ADT/StringRef.h"

namespace mlir::pare {

/// Marks a function that must run in constant stack, or fail to compile.
inline constexpr llvm::StringLiteral kTailRecAttrName = "pare.tailrec";

/// Marks a call that takes its caller's place.
inline constexpr llvm::StringLiteral kMustTailAttrName = "pare.musttail";

// `--rc-insert` leaves the rest for the lowering.

/// Marks a function that such calls may leave and enter. It owns all its
/// parameters, and has LLVM's `tailcc`.
inline constexpr llvm::StringLiteral kTailConventionAttrName = "pare.tailcc";

/// On a function, names the one of that convention that has its body.
inline constexpr llvm::StringLiteral kTailEntryAttrName = "pare.tail_entry";

/// Marks a declaration of that convention, which the lowering defines. It goes
/// on to the declaration that this names, or else to its first parameter, a
/// closure.
inline constexpr llvm::StringLiteral kJumpAttrName = "pare.jump";

/// What follows a function's name in that of its tail entry.
inline constexpr llvm::StringLiteral kTailEntrySuffix = ".tail";

} // namespace mlir::pare

#endif // PARE_SUPPORT_TAILCALLS_H
