//===- Explain.h - What the optimizer made of a module ----------*- C++ -*-===//

#ifndef PARE_COMPILER_EXPLAIN_H
#define PARE_COMPILER_EXPLAIN_H

#include "pare/Compiler/Compiler.h"

#include "llvm/Support/SourceMgr.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace mlir::pare {

struct SourcePosition {
  /// Empty if the position is unknown.
  std::string file;
  unsigned line = 0;
  unsigned column = 0;

  auto operator<=>(const SourcePosition &) const = default;
};

/// The fate of one check, or one thing that a pass did or did not do.
struct Note {
  enum class Kind : uint8_t {
    /// The check is gone.
    Proved,
    /// The check is not in the version of its loop that is meant to run.
    Hoisted,
    Kept,
    KeptInLoop,
    Done,
    Missed,
  };

  SourcePosition position;
  /// The inlined calls that lead to this copy of the code, innermost first.
  std::vector<SourcePosition> callSites;
  Kind kind = Kind::Done;
  /// The pass that speaks. Empty for a check.
  std::string pass;
  /// What the check says when it fails, or what the pass says.
  std::string message;
  /// For a check that is not proved: the missing facts, and why it stays.
  std::vector<std::string> reasons;

  auto operator<=>(const Note &) const = default;
};

/// Optimizes a copy of `module`, and returns notes in the order of their
/// positions. Values are called as `names` has them, or else after their name
/// locations. The context is left without a remark engine.
FailureOr<std::vector<Note>> explain(ModuleOp module,
                                     const CompileOptions &options,
                                     const AsmParserState *names = nullptr);

/// Prints each source line that has notes, its notes, and then a summary.
/// `sources` holds the input, and gains the files that its locations name.
void printExplanation(ArrayRef<Note> notes, llvm::SourceMgr &sources,
                      raw_ostream &os);

} // namespace mlir::pare

#endif // PARE_COMPILER_EXPLAIN_H
