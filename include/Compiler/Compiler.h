//===- Compiler.h - From a module to machine code ---------------*- C++ -*-===//
//
// Failures are reported as diagnostics of the module's context, which must have
// been set up with `registerCompiler`.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_COMPILER_COMPILER_H
#define PARE_COMPILER_COMPILER_H

#include "pare/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
namespace orc {
class LLJIT;
} // namespace orc
} // namespace llvm

namespace mlir::pare {

struct Library;

struct CompileOptions {
  /// If false, the module is only lowered: the reference for what it means.
  bool optimize = true;
  bool insertChecks = true;
  Target target = Target::CPU;
  /// LLVM's name of the processor, or empty for the host's.
  std::string cpu;
  /// 0 stands for all cores.
  unsigned threads = 0;
  std::optional<uint64_t> offloadThreshold;
  /// Whether large buffers are in CUDA's managed memory, and need no copies.
  bool managedMemory = false;
  /// The function that a C `main` is to call. A library has none.
  std::optional<std::string> entry;
  /// Makes a library whose C functions start with this, and return from a
  /// failed check.
  std::optional<std::string> libraryPrefix;
  /// Whether no other code calls into the module, so only `main` is exported.
  bool isWholeProgram = false;
  /// Whether the program counts events, and reports them when it exits.
  bool stats = false;
  /// Whether it reports leaks, double frees and uses after free.
  bool checkRC = false;
  bool atomicRC = false;
  bool lineTables = false;
};

struct LinkOptions {
  /// The directory that holds Pare's runtime libraries.
  std::string runtimeDirectory;
  /// Paths of object files and libraries.
  std::vector<std::string> files;
  /// Names as the C compiler's `-l` takes them.
  std::vector<std::string> libraries;
  std::vector<std::string> searchPaths;
};

/// Registers the dialects, passes and code generator that compilation needs.
void registerCompiler(DialectRegistry &registry);

/// Inserts checks into `module` and optimizes it, as far as `options` ask.
LogicalResult optimize(ModuleOp module, const CompileOptions &options);

/// A compiled module. Generating code uses it up, so each program is emitted,
/// linked or run only once.
class Program {
public:
  /// Optimizes and lowers `module` in place, and translates it to LLVM IR.
  static FailureOr<Program> compile(ModuleOp module,
                                    const CompileOptions &options);

  Program(Program &&) noexcept;
  ~Program();

  std::string printLLVM() const;
  FailureOr<std::string> emitAssembly();
  FailureOr<std::string> emitObject();

  /// The C header of a library, and otherwise empty.
  const std::string &getHeader() const { return header; }

  /// Links with the C compiler, and returns the bytes of the executable or of
  /// the shared library.
  FailureOr<std::string> link(const LinkOptions &options);

  /// Calls the entry in this process, and returns the exit status. `arguments`
  /// start with the program's name. A failed check ends the process.
  FailureOr<int> run(const LinkOptions &options,
                     ArrayRef<std::string> arguments);

private:
  friend class LoadedProgram;

  explicit Program(MLIRContext *context);
  /// `describe` runs after optimization, and returns null for no library.
  static FailureOr<Program> compile(ModuleOp module,
                                    const CompileOptions &options,
                                    function_ref<Library *()> describe);
  /// Puts the code into this process, and runs its constructors.
  std::unique_ptr<llvm::orc::LLJIT> load(const LinkOptions &options,
                                         StringRef entry);

  /// The functions and variables that the code takes from elsewhere.
  SmallVector<StringRef> getImports() const;
  bool usesOpenMP() const;
  InFlightDiagnostic emitError() const;
  LogicalResult reportUndefined(StringRef name) const;

  MLIRContext *context;
  std::string header;
  bool hasLineTables = false;
  llvm::StringMap<Location> symbolLocations;
  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<llvm::LLVMContext> llvmContext;
  std::unique_ptr<llvm::Module> llvmModule;
};

} // namespace mlir::pare

#endif // PARE_COMPILER_COMPILER_H
