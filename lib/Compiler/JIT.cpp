//===- JIT.cpp - Running a program in this process ------------------------===//
//
// The program sees the libraries that an executable would be linked with, and
// none of the compiler's own symbols.
//
//===----------------------------------------------------------------------===//

#include "pare/Compiler/Compiler.h"

#include "Backend.h"
#include "Dependencies.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/ExecutionEngine/Orc/CompileUtils.h"
#include "llvm/ExecutionEngine/Orc/Debugging/DebuggerSupport.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/ExecutionEngine/Orc/TargetProcess/TargetExecutionUtils.h"
#include "llvm/Support/FileSystem.h"

#include <dlfcn.h>

using namespace llvm;
using namespace llvm::orc;
using mlir::pare::LinkOptions;
using mlir::pare::Program;

static Error addSharedLibrary(JITDylib &dylib, const Twine &path,
                              int scope = RTLD_GLOBAL) {
  void *handle = dlopen(path.str().c_str(), RTLD_LAZY | scope);
  if (!handle)
    return createStringError(dlerror());
  dylib.addGenerator(std::make_unique<DynamicLibrarySearchGenerator>(
      sys::DynamicLibrary(handle), /*GlobalPrefix=*/'\0'));
  return Error::success();
}

static Error addFile(LLJIT &jit, StringRef path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> file = MemoryBuffer::getFile(path);
  if (!file)
    return createFileError(path, file.getError());
  JITDylib &dylib = jit.getMainJITDylib();
  switch (identify_magic((*file)->getBuffer())) {
  case file_magic::elf_relocatable:
    return jit.addObjectFile(std::move(*file));
  case file_magic::archive:
    return jit.linkStaticLibraryInto(dylib, std::move(*file));
  case file_magic::elf_shared_object:
    // The loader would look for a bare name in the system's directories.
    return addSharedLibrary(dylib, (path.contains('/') ? "" : "./") + path);
  default:
    return createStringError("'" + path + "' is no object file or library");
  }
}

static Error addLibrary(LLJIT &jit, StringRef name,
                        ArrayRef<std::string> searchPaths) {
  // The C library's parts are always there, and `libm.so` is a linker script.
  if (is_contained({"c", "dl", "m", "pthread", "rt"}, name))
    return Error::success();
  for (const std::string &directory : searchPaths) {
    for (StringRef suffix : {".so", ".a"}) {
      std::string path = (directory + "/lib" + name + suffix).str();
      if (sys::fs::exists(path))
        return addFile(jit, path);
    }
  }
  if (Error error =
          addSharedLibrary(jit.getMainJITDylib(), "lib" + name + ".so"))
    return createStringError("cannot find -l" + name + ": " +
                             toString(std::move(error)));
  return Error::success();
}

static Expected<JITDylibSP>
loadSystemLibraries(LLJIT &jit, const LinkOptions &options, bool usesOpenMP) {
  JITDylib &dylib = jit.getExecutionSession().createBareJITDylib("<system>");
  SmallVector<std::string> paths = {options.runtimeDirectory +
                                        "/libPareRuntimeShared.so",
                                    "libm.so.6", "libc.so.6", "libgcc_s.so.1"};
  if (usesOpenMP)
    paths.push_back(mlir::pare::findOpenMP(options));
  // The user's libraries may call these. mimalloc must then come after
  // libstdc++, or it would lend its `new` to whatever the process loads next.
  bool isHidden = options.files.empty() && options.libraries.empty();
  if (!isHidden)
    dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_GLOBAL | RTLD_NOLOAD);
  for (const std::string &path : paths)
    if (Error error =
            addSharedLibrary(dylib, path, isHidden ? RTLD_LOCAL : RTLD_GLOBAL))
      return error;
  return &dylib;
}

static Expected<std::unique_ptr<LLJIT>>
createJIT(TargetMachine &machine, const LinkOptions &options, bool usesOpenMP) {
  if (Error error = mlir::pare::checkRunsOnHost(machine))
    return error;
  Expected<std::unique_ptr<LLJIT>> jit =
      LLJITBuilder()
          .setCompileFunctionCreator([&](const JITTargetMachineBuilder &) {
            return std::make_unique<SimpleCompiler>(machine);
          })
          .setProcessSymbolsJITDylibSetup([&](LLJIT &jit) {
            return loadSystemLibraries(jit, options, usesOpenMP);
          })
          .create();
  if (!jit)
    return jit;
  for (const std::string &path : options.files)
    if (Error error = addFile(**jit, path))
      return error;
  for (const std::string &name : options.libraries)
    if (Error error = addLibrary(**jit, name, options.searchPaths))
      return error;
  return jit;
}

static Expected<bool> isDefined(LLJIT &jit, StringRef name) {
  JITDylibSearchOrder order = jit.getMainJITDylib().withLinkOrderDo(
      [](const JITDylibSearchOrder &order) { return order; });
  Expected<SymbolFlagsMap> found = jit.getExecutionSession().lookupFlags(
      LookupKind::Static, order,
      SymbolLookupSet(jit.mangleAndIntern(name),
                      SymbolLookupFlags::WeaklyReferencedSymbol));
  if (!found)
    return found.takeError();
  return !found->empty();
}

std::unique_ptr<LLJIT> Program::load(const LinkOptions &options,
                                     StringRef entry) {
  // A failed lookup says only that it failed. The cause arrives separately.
  auto cause = std::make_shared<std::string>();
  auto fail = [&](Error error) {
    std::string message = toString(std::move(error));
    emitError() << (cause->empty() ? message : *cause);
    return nullptr;
  };
  std::unique_ptr<LLJIT> jit;
  if (Error error = createJIT(*machine, options, usesOpenMP()).moveInto(jit))
    return fail(std::move(error));
  jit->getExecutionSession().setErrorReporter([cause](Error error) {
    std::string message = toString(std::move(error));
    if (cause->empty())
      *cause = "cannot link the program: " + message;
  });

  if (Error error =
          hasLineTables ? enableDebuggerSupport(*jit) : Error::success())
    return fail(std::move(error));

  for (StringRef name : getImports()) {
    Expected<bool> isFound = isDefined(*jit, name);
    if (!isFound)
      return fail(isFound.takeError());
    if (!*isFound) {
      std::ignore = reportUndefined(name);
      return nullptr;
    }
  }
  if (Error error =
          jit->addIRModule({std::move(llvmModule), std::move(llvmContext)}))
    return fail(std::move(error));
  if (Error error = jit->lookup(entry).takeError())
    return fail(std::move(error));
  if (Error error = jit->initialize(jit->getMainJITDylib()))
    return fail(std::move(error));
  return jit;
}

FailureOr<int> Program::run(const LinkOptions &options,
                            ArrayRef<std::string> arguments) {
  std::unique_ptr<LLJIT> jit = load(options, "main");
  if (!jit)
    return failure();
  int status = runAsMain(
      cantFail(jit->lookup("main")).toPtr<int (*)(int, char **)>(), arguments);
  if (Error error = jit->deinitialize(jit->getMainJITDylib()))
    return emitError() << toString(std::move(error));
  return status;
}
