//===- Simplify.h - Sound inlining and canonicalization ---------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
#define PARE_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {

enum class Inlining : uint8_t {
  /// Only into functions that are yet to be counted. A call that follows a
  /// recursive one stays unless it passes references.
  BeforeCounting,
  /// Only what cannot change the verdict on `pare.tailrec`: plain arithmetic
  /// ahead of a recursive call, which may be its exit test.
  BeforeGuarantee,
  /// A call that follows a recursive one stays unless its callee is plain
  /// arithmetic, since it is easier to move as a whole.
  BeforeRecursion,
  All
};

/// Inlines private functions that are small or called once. Unlike `--inline`,
/// it leaves a recursive function whole, for tail recursion to find.
std::unique_ptr<Pass> createInlinePrivatePass(Inlining stage = Inlining::All);

/// The part of `--canonicalize` that keeps every checked program right.
std::unique_ptr<Pass> createSimplifyPass();

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_SIMPLIFY_SIMPLIFY_H
