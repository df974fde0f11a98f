//===- Link.cpp - Making an executable or a library -----------------------===//

#include "pare/Compiler/Compiler.h"

#include "Dependencies.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using mlir::pare::LinkOptions;
using mlir::pare::Program;

static std::string makeAbsolute(StringRef path) {
  SmallString<128> absolute(path);
  // Without a working directory the linker will not find the path either.
  std::ignore = sys::fs::make_absolute(absolute);
  return std::string(absolute);
}

/// What follows the program's object file on the C compiler's command line.
static std::vector<std::string> listLibraries(const LinkOptions &options,
                                              bool usesOpenMP, bool isShared) {
  std::vector<std::string> arguments;
  auto searchAtRunTime = [&](StringRef directory) {
    append_values(arguments, "-Xlinker", "-rpath", "-Xlinker",
                  makeAbsolute(directory));
  };
  for (const std::string &file : options.files) {
    // An absolute path can be taken neither for a flag nor for a response file.
    std::string path = makeAbsolute(file);
    append_values(arguments, "-Xlinker", path);
    if (sys::path::filename(path).contains(".so"))
      searchAtRunTime(sys::path::parent_path(path));
  }
  for (const std::string &directory : options.searchPaths) {
    arguments.push_back("-L" + makeAbsolute(directory));
    searchAtRunTime(directory);
  }
  for (const std::string &name : options.libraries)
    arguments.push_back("-l" + name);
  // Libraries keep their own names apart, but share one runtime, all of which C
  // may call.
  if (isShared)
    append_values(arguments, "-shared", "-Wl,-Bsymbolic",
                  "-Wl,--export-dynamic-symbol=pare_*", "-Wl,--whole-archive");
  append_values(arguments, options.runtimeDirectory + "/libPareRuntime.a",
                "-Wl,--no-whole-archive", "-lm");
  std::string mimalloc = mlir::pare::findMimalloc(options);
  // After the C library it is needed only for objects, and replaces no
  // `malloc`.
  append_values(arguments, "-lc", "-Wl,--push-state,--as-needed", mimalloc,
                "-Wl,--pop-state");
  if (StringRef(mimalloc).starts_with(options.runtimeDirectory + "/"))
    searchAtRunTime(options.runtimeDirectory);
  if (usesOpenMP) {
    std::string openMP = mlir::pare::findOpenMP(options);
    arguments.push_back(openMP);
    searchAtRunTime(sys::path::parent_path(openMP));
  }
  return arguments;
}

static Expected<std::string> readFile(const std::string &path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  return (*file)->getBuffer().str();
}

/// Returns the executable's bytes, or else what the linker had to say.
static Expected<std::string> runLinker(StringRef object,
                                       ArrayRef<std::string> libraries) {
  ErrorOr<std::string> compiler = sys::fs::can_execute(PARE_C_COMPILER)
                                      ? std::string(PARE_C_COMPILER)
                                      : sys::findProgramByName("cc");
  if (!compiler)
    return createStringError("no C compiler 'cc' is on the PATH");

  SmallString<128> parent;
  sys::path::system_temp_directory(/*ErasedOnReboot=*/true, parent);
  // LLVM's own function would put random digits in place of each % in that.
  std::string directory = (parent + "/pare-XXXXXX").str();
  if (!mkdtemp(directory.data()))
    return createStringError("no temporary directory: " +
                             errnoAsErrorCode().message());
  scope_exit cleanUp(
      [&] { std::ignore = sys::fs::remove_directories(directory); });
  std::string objectPath = directory + "/program.o";
  std::string outputPath = directory + "/program";
  std::string logPath = directory + "/log";
  if (std::error_code code = sys::writeFileWithEncoding(objectPath, object))
    return createFileError(objectPath, code);

  SmallVector<StringRef> command = {*compiler, "-o", outputPath, objectPath};
  append_range(command, libraries);
  std::string message;
  if (sys::ExecuteAndWait(*compiler, command, std::nullopt,
                          {StringRef(), StringRef(logPath), StringRef(logPath)},
                          0, 0, &message) == 0)
    return readFile(outputPath);
  Expected<std::string> log = readFile(logPath);
  if (!log)
    return log.takeError();
  // The compiler's last line only says that the linker failed.
  return createStringError(StringRef(*log).rtrim().rsplit('\n').first +
                           message);
}

/// Whether `log` is GNU ld's or LLD's complaint that `name` is undefined.
static bool blames(StringRef log, StringRef name) {
  return log.contains(("undefined reference to `" + name + "'").str()) ||
         log.contains(("undefined symbol: " + name + "\n").str());
}

FailureOr<std::string> Program::link(const LinkOptions &options) {
  std::vector<std::string> libraries =
      listLibraries(options, usesOpenMP(), /*isShared=*/!header.empty());
  auto imports = to_vector_of<std::string>(getImports());
  FailureOr<std::string> object = emitObject();
  if (failed(object))
    return failure();
  Expected<std::string> executable = runLinker(*object, libraries);
  if (executable)
    return std::move(*executable);

  std::string log = toString(executable.takeError());
  for (const std::string &name : imports)
    if (blames(log, name))
      return reportUndefined(name);
  return emitError() << "cannot link the program: " << log;
}
