//===- Origins.h - Tracing optimized code to its source ---------*- C++ -*-===//
//
// Locations survive cloning and inlining, but ops may share one, or have none.
// So each op and block argument gets an opaque location of its own. Two ops
// then have equal locations only if a pass made one from the other.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_COMPILER_ORIGINS_H
#define PARE_LIB_COMPILER_ORIGINS_H

#include "pare/Compiler/Explain.h"

#include <deque>

namespace mlir::pare {

struct Origin {
  /// What kind of op it was. A block argument has none.
  std::optional<OperationName> kind;
  /// The names of its results, or of the argument. Some may be empty.
  SmallVector<std::string, 1> names;
  bool isCheck = false;
};

/// Owns the origins, and so must outlive the marked code.
class Origins {
public:
  /// Returns a copy of `module` in which everything has its origin.
  OwningOpRef<ModuleOp> copyAndMark(ModuleOp module,
                                    const AsmParserState *names);

  /// Sets `check` apart from the op that it guards, and that op's other checks.
  void markCheck(Operation *check);

private:
  Location mark(Location loc, Origin origin);

  std::deque<Origin> origins;
};

/// The origin of code at `loc`, whichever call it was inlined into, or null.
const Origin *getOrigin(Location loc);

/// What the source calls `value`, or nothing if a pass made it.
StringRef getSourceName(Value value);

/// Whether `name` is one that a printer made up, such as `%12` or `%arg1`.
bool isNumber(StringRef name);

SourcePosition getPosition(Location loc);

/// The inlined calls that lead to `loc`, innermost first.
std::vector<SourcePosition> getCallSites(Location loc);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_ORIGINS_H
