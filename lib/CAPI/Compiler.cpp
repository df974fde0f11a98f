//===- Compiler.cpp - The C API of the compiler ---------------------------===//

#include "pare-c/Compiler.h"

#include "Compiler/Limits.h"
#include "Compiler/LoadedProgram.h"
#include "Listening.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/Verifier.h"
#include "pare/Compiler/Explain.h"
#include "pare/Compiler/Source.h"
#include "pare/Runtime.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SaveAndRestore.h"

#include <csetjmp>
#include <dlfcn.h>

using namespace mlir;
using namespace mlir::pare;

namespace {
struct Options {
  CompileOptions compile;
  LinkOptions link;
};
} // namespace

DEFINE_C_API_PTR_METHODS(PareCompileOptions, Options)

void pareRegisterCompiler(MlirDialectRegistry registry) {
  registerCompiler(*unwrap(registry));
}

static OwningOpRef<ModuleOp> parse(MlirContext context, MlirStringRef name,
                                   MlirStringRef source,
                                   llvm::SourceMgr &sources,
                                   AsmParserState *names) {
  return parseSource(
      unwrap(name),
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(name)),
      sources, *unwrap(context), names);
}

static_assert(PareMaxRegionDepth == kMaxRegionDepth);

MlirLogicalResult pareSourceCheckLimits(MlirContext context, MlirStringRef name,
                                        MlirStringRef source) {
  return wrap(checkLimits({unwrap(source), unwrap(name)}, *unwrap(context)));
}

MlirLogicalResult pareOperationCheckLimits(MlirOperation op) {
  return wrap(checkLimits(unwrap(op)));
}

MlirModule pareModuleCreateParse(MlirContext context, MlirStringRef name,
                                 MlirStringRef source) {
  llvm::SourceMgr sources;
  return wrap(parse(context, name, source, sources, nullptr).release());
}

//===----------------------------------------------------------------------===//
// Options
//===----------------------------------------------------------------------===//

PareCompileOptions pareCompileOptionsCreate() {
  Dl_info runtime;
  dladdr(reinterpret_cast<void *>(pareCompileOptionsCreate), &runtime);
  auto *options = new Options;
  options->link.runtimeDirectory =
      llvm::sys::path::parent_path(runtime.dli_fname);
  return wrap(options);
}

void pareCompileOptionsDestroy(PareCompileOptions options) {
  delete unwrap(options);
}

void pareCompileOptionsSetTarget(PareCompileOptions options,
                                 PareTargetKind target) {
  unwrap(options)->compile.target = static_cast<Target>(target);
}

void pareCompileOptionsSetOptimize(PareCompileOptions options, bool optimize) {
  unwrap(options)->compile.optimize = optimize;
}

void pareCompileOptionsSetInsertChecks(PareCompileOptions options,
                                       bool insertChecks) {
  unwrap(options)->compile.insertChecks = insertChecks;
}

void pareCompileOptionsSetThreads(PareCompileOptions options,
                                  unsigned threads) {
  unwrap(options)->compile.threads = threads;
}

void pareCompileOptionsSetCPU(PareCompileOptions options, MlirStringRef cpu) {
  unwrap(options)->compile.cpu = unwrap(cpu);
}

void pareCompileOptionsSetOffloadThreshold(PareCompileOptions options,
                                           uint64_t threshold) {
  unwrap(options)->compile.offloadThreshold = threshold;
}

void pareCompileOptionsSetAtomicRC(PareCompileOptions options, bool atomicRC) {
  unwrap(options)->compile.atomicRC = atomicRC;
}

void pareCompileOptionsSetLineTables(PareCompileOptions options,
                                     bool lineTables) {
  unwrap(options)->compile.lineTables = lineTables;
}

void pareCompileOptionsAddFile(PareCompileOptions options, MlirStringRef path) {
  unwrap(options)->link.files.emplace_back(unwrap(path));
}

void pareCompileOptionsAddLibrary(PareCompileOptions options,
                                  MlirStringRef name) {
  unwrap(options)->link.libraries.emplace_back(unwrap(name));
}

//===----------------------------------------------------------------------===//
// Stages
//===----------------------------------------------------------------------===//

namespace {
struct Escape {
  std::jmp_buf target;
  MLIRContext *context;
};
} // namespace

static thread_local Escape *escape;

static void handleFatalError(void *, const char *reason, bool) {
  if (!escape) {
    llvm::errs() << "LLVM ERROR: " << reason << '\n';
    return;
  }
  emitError(UnknownLoc::get(escape->context))
      << "LLVM cannot compile the program: " << reason;
  std::longjmp(escape->target, 1);
}

static LogicalResult check(MlirModule module) {
  return failure(failed(checkLimits(unwrap(module))) ||
                 failed(verify(unwrap(module))));
}

/// Does `work` on a copy of `module`. LLVM ends the process at a type or an
/// intrinsic that the processor lacks, so the work is then left unfinished.
static void compileCopy(MlirModule module, function_ref<void(ModuleOp)> work) {
  static std::once_flag once;
  std::call_once(once,
                 [] { llvm::install_fatal_error_handler(handleFatalError); });
  if (failed(check(module)))
    return;
  OwningOpRef<ModuleOp> copy = unwrap(module).clone();
  Escape own = {{}, copy->getContext()};
  llvm::SaveAndRestore escaping(escape, &own);
  if (setjmp(own.target) == 0)
    work(*copy);
}

MlirLogicalResult pareOptimize(MlirModule module, PareCompileOptions options,
                               PareListener listener) {
  return listen(*unwrap(module).getContext(), listener, [&] {
    return success(
        succeeded(check(module)) &&
        succeeded(optimize(unwrap(module), unwrap(options)->compile)));
  });
}

MlirLogicalResult pareEmit(MlirModule module, PareCompileOptions options,
                           PareCode code, MlirStringCallback callback,
                           void *userData) {
  FailureOr<std::string> bytes;
  compileCopy(module, [&](ModuleOp copy) {
    FailureOr<Program> program =
        Program::compile(copy, unwrap(options)->compile);
    if (failed(program))
      return;
    if (code == PareCodeLLVM)
      bytes = program->printLLVM();
    else
      bytes = code == PareCodeAssembly ? program->emitAssembly()
                                       : program->emitObject();
  });
  if (succeeded(bytes))
    callback(wrap(StringRef(*bytes)), userData);
  return wrap(LogicalResult(bytes));
}

MlirLogicalResult pareExplain(MlirContext context, MlirStringRef name,
                              MlirStringRef source, PareCompileOptions options,
                              void (*note)(const PareNote *note,
                                           void *userData),
                              MlirStringCallback text, void *userData) {
  llvm::SourceMgr sources;
  AsmParserState names;
  OwningOpRef<ModuleOp> module = parse(context, name, source, sources, &names);
  FailureOr<std::vector<Note>> notes;
  if (module)
    notes = explain(*module, unwrap(options)->compile, &names);
  if (failed(notes))
    return mlirLogicalResultFailure();
  auto lend = [](StringRef string) { return wrap(string); };
  for (const Note &own : *notes) {
    auto reasons = llvm::map_to_vector(own.reasons, lend);
    PareNote lent = {static_cast<PareNoteKind>(own.kind),
                     lend(own.position.file),
                     lend(own.pass),
                     lend(own.message),
                     own.position.line,
                     own.position.column,
                     std::ssize(reasons),
                     reasons.data()};
    if (note)
      note(&lent, userData);
  }
  if (text) {
    mlir::detail::CallbackOstream stream(text, userData);
    printExplanation(*notes, sources, stream);
  }
  return mlirLogicalResultSuccess();
}

static PareProgram load(MlirModule module, const Options &options,
                        const std::optional<LoadedProgram::Variant> &variant) {
  // The runtime numbers the targets alike.
  if (options.compile.target != Target::CPU) {
    if (const char *obstacle =
            pare_try_target(static_cast<PareTarget>(options.compile.target))) {
      emitError(UnknownLoc::get(unwrap(module).getContext()), obstacle);
      return {nullptr};
    }
  }
  std::unique_ptr<LoadedProgram> program;
  compileCopy(module, [&](ModuleOp copy) {
    program =
        LoadedProgram::create(copy, options.compile, options.link, variant);
  });
  return {program.release()};
}

PareProgram pareProgramCreate(MlirModule module, PareCompileOptions options) {
  return load(module, *unwrap(options), std::nullopt);
}

PareProgram pareProgramCreateStrided(MlirModule module,
                                     PareCompileOptions options,
                                     MlirStringRef function,
                                     intptr_t numPositions,
                                     const unsigned *positions) {
  return load(module, *unwrap(options),
              LoadedProgram::Variant{unwrap(function).str(),
                                     {positions, positions + numPositions}});
}
