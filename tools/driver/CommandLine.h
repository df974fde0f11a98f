//===- CommandLine.h - The arguments of pare --------------------*- C++ -*-===//

#ifndef PARE_TOOLS_DRIVER_COMMANDLINE_H
#define PARE_TOOLS_DRIVER_COMMANDLINE_H

#include "pare/Compiler/Compiler.h"

#include "llvm/Support/Error.h"

namespace mlir::pare {

enum class Command : uint8_t { Help, Version, Run, Build, Explain };

/// What `pare build` writes.
enum class Stage : uint8_t {
  MLIR,
  LLVM,
  Assembly,
  Object,
  PTX,
  OpenCL,
  /// Or a shared library.
  Executable
};

struct Invocation {
  Command command = Command::Help;
  Stage stage = Stage::Executable;
  bool isShared = false;
  std::string input;
  std::string output;
  /// A regular expression for the passes whose remarks are printed.
  std::optional<std::string> remarks;
  std::vector<std::string> programArguments;
  CompileOptions compile;
  LinkOptions link;
};

llvm::Expected<Invocation> parseCommandLine(int argc, char **argv);

void printHelp(raw_ostream &os);
void printVersion(raw_ostream &os);

} // namespace mlir::pare

#endif // PARE_TOOLS_DRIVER_COMMANDLINE_H
