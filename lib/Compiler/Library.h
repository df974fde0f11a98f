//===- Library.h - What a library offers to C -------------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_LIBRARY_H
#define PARE_LIB_COMPILER_LIBRARY_H

#include "pare/Dialect/RC/IR/Layout.h"

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::pare {

/// How C holds a parameter or a result.
struct Passed {
  Type type;
  /// Those of a value.
  SmallVector<rc::Slot, 0> slots;
};

/// A public function, and the C function that calls it.
struct Export {
  std::string symbol, wrapper;
  SmallVector<Passed, 0> parameters, results;
};

struct Library {
  SmallVector<Export, 0> exports;
  std::string header;
};

/// Holds the position among the exports, on a function that lowering may
/// rename.
inline constexpr StringLiteral kExportAttrName = "pare.export";

/// The bits of the C integer that stands for `type`.
inline unsigned getWidthInC(IntegerType type) {
  return std::max<unsigned>(8, llvm::PowerOf2Ceil(type.getWidth()));
}

/// Looks at `module` before it is lowered, and warns of each public function
/// that C cannot call. The names in C start with `prefix`.
Library describeLibrary(ModuleOp module, StringRef prefix, bool isAtomic);

/// Reads the symbols of the exports from the lowered `module`.
void findSymbols(ModuleOp module, Library &library);

/// Turns the marks of `rc::insertCleanups` into landing pads, and defines the C
/// function of each export.
void addUnwinding(llvm::Module &module, const Library &library);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_LIBRARY_H
