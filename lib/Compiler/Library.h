//===- Library.h - What a library offers to C -------------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_LIBRARY_H
#define PARE_LIB_COMPILER_LIBRARY_H

#include "pare/Dialect/RC/IR/Layout.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::pare {

/// How C holds a parameter or a result.
struct Passed {
  Type type;
  /// Those of a value.
  SmallVector<rc::Slot, 0> slots;
  unsigned numCounted = 0;
  LocationAttr loc = nullptr;
  bool isOwned = false;
  /// Whether the function may write the elements of a memref.
  bool isWritten = false;
};

/// A public function, and the C function that calls it.
struct Export {
  /// What the source, the lowered module and C call it.
  std::string name, symbol, wrapper;
  SmallVector<Passed, 0> parameters, results;
};

struct Library {
  SmallVector<Export, 0> exports;
  std::string header;
  /// Whether each wrapper is a `PackedCall`, and has no header.
  bool isPacked = false;
  /// The globals that hold references, with the number that each holds.
  SmallVector<std::pair<std::string, unsigned>, 0> globals;
};

/// Releases what the globals of a packed library hold.
inline constexpr StringLiteral kUnloadName = "pare.unload";

/// The bits of the C integer that stands for `type`.
inline unsigned getWidthInC(IntegerType type) {
  return std::max<unsigned>(8, llvm::PowerOf2Ceil(type.getWidth()));
}

/// Whether `function` is public, and lowered in the usual way.
bool isExportable(FunctionOpInterface function);

/// Appends `function` to the exports.
Export &addExport(Library &library, FunctionOpInterface function,
                  StringRef wrapper, rc::Layouts &layouts);

/// Looks at `module` before it is lowered, and warns of each public function
/// that C cannot call. The names in C start with `prefix`.
Library describeLibrary(ModuleOp module, StringRef prefix, bool isAtomic);

/// Reads the symbols of the exports from the lowered `module`.
void findSymbols(ModuleOp module, Library &library);

/// Defines the C function of each export.
void addWrappers(llvm::Module &module, const Library &library);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_LIBRARY_H
