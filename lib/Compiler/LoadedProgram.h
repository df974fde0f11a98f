//===- LoadedProgram.h - A module to call from this process -----*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_LOADEDPROGRAM_H
#define PARE_LIB_COMPILER_LOADEDPROGRAM_H

#include "Library.h"
#include "pare/Compiler/Compiler.h"

namespace mlir::pare {

/// It needs no context, but the types and locations of its exports do.
class LoadedProgram {
public:
  /// Asks for one function alone, with any strides for these parameters.
  struct Variant {
    std::string function;
    SmallVector<unsigned> parameters;
  };

  struct Function {
    const Export *description;
    /// It takes an array of pointers to the arguments, one of pointers to the
    /// results, and a `PareError *`. It returns whether no check failed.
    void *wrapper;
  };

  /// Uses up `module`, and returns null after an error.
  static std::unique_ptr<LoadedProgram>
  create(ModuleOp module, CompileOptions options, const LinkOptions &link,
         const std::optional<Variant> &variant);
  ~LoadedProgram();

  ArrayRef<Function> getFunctions() const { return functions; }
  /// Whether a call may reach objects other than those that it is given.
  bool hasGlobalObjects() const { return reachesGlobals; }
  bool mayWriteCells() const { return writesCells; }
  /// Whether it may leave text in C's `stdout`.
  bool mayPrint() const { return prints; }

private:
  LoadedProgram();

  Library library;
  SmallVector<Function, 0> functions;
  bool reachesGlobals = false, writesCells = false, prints = false;
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::orc::LLJIT> jit;
};

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_LOADEDPROGRAM_H
