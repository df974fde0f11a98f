//===- Presets.h - The runtimes that Pare knows -----------------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_IR_PRESETS_H
#define PARE_DIALECT_RC_IR_PRESETS_H

#include "pare/Dialect/RC/IR/Runtime.h"

namespace mlir::pare::rc {

/// A runtime as data.
struct RuntimeDescription {
  struct Entry {
    /// The name of a `RuntimeFunction` or of a `Role`.
    StringRef kind;
    std::string symbol;
  };

  void add(StringRef kind, const Twine &symbol) {
    entries.push_back({kind, symbol.str()});
  }

  /// Names the first symbol of each kind.
  RuntimeAttr getAttr(MLIRContext *context) const;

  SmallVector<Entry, 0> entries;
  /// A release is precise unless it has `clang.imprecise_release`.
  bool isPrecise = true;
  bool isArc = false;
  bool borrowsParameters = false;
  bool keepsSize = false;
};

/// The preset `objc`, `swift` or `numba`. Emits an error for any other name.
FailureOr<RuntimeDescription> getPreset(StringRef name, Location loc);

/// `objc`, with LLVM's intrinsics in place of the runtime's functions.
RuntimeDescription describeObjCIntrinsics();

} // namespace mlir::pare::rc

#endif // PARE_DIALECT_RC_IR_PRESETS_H
