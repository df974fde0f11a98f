//===- Runtime.h - How rc ops map to a foreign runtime ----------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_IR_RUNTIME_H
#define PARE_DIALECT_RC_IR_RUNTIME_H

#include "pare/Dialect/RC/IR/RCOps.h"

namespace mlir::pare::rc {

/// A function that a runtime may have, and the op that stands for its calls.
struct RuntimeFunction {
  /// Its key in `#rc.runtime`.
  StringRef name;
  /// Empty if only fusing makes such calls.
  StringRef opName;
  /// The unit attributes that set it apart from other forms of the op.
  std::array<StringRef, 2> flags;
  /// It takes so many pointers.
  unsigned numOperands;
  enum class Result : uint8_t { None, Optional, Required } result;
};

ArrayRef<RuntimeFunction> getRuntimeFunctions();

/// Null if there is none of that name.
const RuntimeFunction *findRuntimeFunction(StringRef name);

/// Whether `op` is an rc op on foreign objects.
bool isForeign(Operation *op);

/// The function that a foreign op stands for.
const RuntimeFunction &getRuntimeFunction(Operation *op);

/// The runtime of a foreign op, or null if it names none.
RuntimeAttr getRuntime(Operation *op);

/// Looks through the foreign ops that yield their operand.
Value stripForwarding(Value pointer);

/// Erases a foreign op whose result, if it has one, is its last operand.
void eraseForwarding(Operation *op);

/// The metadata by which Clang marks a release that is not precise.
inline constexpr StringLiteral kImpreciseMetadata = "clang.imprecise_release";

/// What `rc.role` says of a call, or of all calls of a function. None but
/// `Counts` releases, autoreleases or unwinds.
enum class Role : uint8_t {
  /// Does nothing, and does not even need its arguments to be alive.
  Ignores,
  /// Returns its first argument, and does nothing else.
  Casts,
  /// Uses its arguments, and may keep them.
  Borrows,
  /// Likewise, and returns the first.
  Forwards,
  /// Returns a new object with a count of one, or null.
  Creates,
  /// Reads a count.
  Tests,
  /// May do anything to counts, whatever its body looks like.
  Counts,
};

StringRef getRoleName(Role role);
std::optional<Role> findRole(StringRef name);
std::optional<Role> getRole(Operation *op);
LogicalResult verifyRole(Operation *op);

} // namespace mlir::pare::rc

#endif // PARE_DIALECT_RC_IR_RUNTIME_H
