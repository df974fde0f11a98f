//===- Main.cpp - Running and building programs ---------------------------===//

#include "CommandLine.h"
#include "Output.h"
#include "pare/Compiler/Explain.h"
#include "pare/Compiler/Source.h"
#include "pare/Pipelines/Device.h"

#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/IR/Remarks.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::pare;

static constexpr int badInputStatus = 1;

static LogicalResult fail(const Twine &message) {
  llvm::errs() << "pare: error: " << message << '\n';
  return failure();
}

/// The `lib` beside the `bin` that holds this program.
static std::string findRuntimeDirectory(const char *argv0) {
  static char anchor;
  std::string self = llvm::sys::fs::getMainExecutable(argv0, &anchor);
  using llvm::sys::path::parent_path;
  return (parent_path(parent_path(self)) + "/lib").str();
}

/// If there are `names`, they learn what the text calls its values.
static OwningOpRef<ModuleOp> parse(StringRef path, llvm::SourceMgr &sources,
                                   MLIRContext &context,
                                   AsmParserState *names) {
  auto file = readSource(path);
  if (file)
    return parseSource(path, std::move(*file), sources, context, names);
  std::ignore =
      fail("cannot read '" + path + "': " + file.getError().message());
  return nullptr;
}

/// The name of the file at `path`, up to its first dot.
static StringRef getStem(StringRef path) {
  return llvm::sys::path::filename(path).split('.').first;
}

/// Empty unless the output is a file that has a header.
static std::string getHeaderPath(const Invocation &invocation) {
  StringRef output = invocation.output;
  if (!invocation.isShared || isStream(output) ||
      (invocation.stage != Stage::Executable &&
       invocation.stage != Stage::Object))
    return "";
  return (output.drop_back(llvm::sys::path::filename(output).size()) +
          getStem(output) + ".h")
      .str();
}

static FailureOr<std::string>
build(ModuleOp module, const Invocation &invocation, std::string &header) {
  if (invocation.stage == Stage::MLIR) {
    if (failed(optimize(module, invocation.compile)))
      return failure();
    std::string text;
    llvm::raw_string_ostream(text) << module << '\n';
    return text;
  }
  if (invocation.stage == Stage::PTX || invocation.stage == Stage::OpenCL) {
    if (failed(optimize(module, invocation.compile)))
      return failure();
    return compileKernels(module, invocation.compile.target,
                          invocation.compile.managedMemory);
  }

  FailureOr<Program> program = Program::compile(module, invocation.compile);
  if (failed(program))
    return failure();
  header = program->getHeader();
  switch (invocation.stage) {
  case Stage::LLVM:
    return program->printLLVM();
  case Stage::Assembly:
    return program->emitAssembly();
  case Stage::Object:
    return program->emitObject();
  default:
    return program->link(invocation.link);
  }
}

static FailureOr<std::string> describe(ModuleOp module,
                                       const CompileOptions &options,
                                       llvm::SourceMgr &sources,
                                       const AsmParserState &names) {
  FailureOr<std::vector<Note>> notes = explain(module, options, &names);
  if (failed(notes))
    return failure();
  std::string text;
  llvm::raw_string_ostream stream(text);
  printExplanation(*notes, sources, stream);
  return text;
}

static FailureOr<int> run(ModuleOp module, const Invocation &invocation) {
  FailureOr<Program> program = Program::compile(module, invocation.compile);
  if (failed(program))
    return failure();
  std::vector<std::string> arguments = {invocation.input};
  llvm::append_range(arguments, invocation.programArguments);
  return program->run(invocation.link, arguments);
}

static LogicalResult checkPaths(const Invocation &invocation) {
  std::vector<std::string> inputs = invocation.link.files;
  for (const std::string &path : inputs) {
    using llvm::file_magic;
    file_magic kind;
    if (std::error_code code = llvm::identify_magic(path, kind))
      return fail("cannot read '" + path + "': " + code.message());
    if (kind != file_magic::elf_relocatable && kind != file_magic::archive &&
        kind != file_magic::elf_shared_object)
      return fail("'" + path + "' is no object file or library");
  }
  inputs.push_back(invocation.input);
  std::string header = getHeaderPath(invocation);
  if (!header.empty() && header == invocation.output)
    return fail("the header would overwrite the output '" + header + "'");
  for (const std::string &path : inputs)
    if (llvm::sys::fs::equivalent(path, invocation.output) ||
        llvm::sys::fs::equivalent(path, header))
      return fail("the output would overwrite the input '" + path + "'");
  return success();
}

static FailureOr<int> execute(Invocation &invocation) {
  DialectRegistry registry;
  registerCompiler(registry);
  // The program gets the cores, and diagnostics come in a stable order.
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler located(sources, &context);
  ScopedDiagnosticHandler unlocated(&context, [](Diagnostic &diagnostic) {
    if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
        diagnostic.getSeverity() != DiagnosticSeverity::Error)
      return failure();
    std::ignore = fail(diagnostic.str());
    return success();
  });
  if (invocation.remarks) {
    remark::RemarkCategories categories;
    categories.passed = categories.missed = invocation.remarks;
    if (failed(remark::enableOptimizationRemarks(
            context, nullptr,
            std::make_unique<remark::RemarkEmittingPolicyAll>(), categories,
            /*printAsEmitRemarks=*/true)))
      return failure();
  }

  if (failed(checkPaths(invocation)))
    return failure();
  bool explains = invocation.command == Command::Explain;
  AsmParserState names;
  OwningOpRef<ModuleOp> module =
      parse(invocation.input, sources, context, explains ? &names : nullptr);
  if (!module)
    return failure();

  CompileOptions &options = invocation.compile;
  bool isExecutable = !explains && !invocation.isShared &&
                      invocation.stage == Stage::Executable;
  if (invocation.isShared) {
    StringRef stem = getStem(isStream(invocation.output) ? invocation.input
                                                         : invocation.output);
    stem.consume_front("lib");
    options.libraryPrefix = stem;
  }
  if (!options.entry && !invocation.isShared &&
      (isExecutable || module->lookupSymbol("main")))
    options.entry = "main";
  options.isWholeProgram = isExecutable && invocation.link.files.empty() &&
                           invocation.link.libraries.empty();
  if (invocation.command == Command::Run)
    return run(*module, invocation);
  std::string header;
  FailureOr<std::string> output =
      explains ? describe(*module, options, sources, names)
               : build(*module, invocation, header);
  if (failed(output))
    return failure();
  if (explains)
    invocation.output = "-";
  SmallVector<Output> outputs = {
      {invocation.output, *output, invocation.stage == Stage::Executable}};
  if (std::string path = getHeaderPath(invocation); !path.empty())
    outputs.push_back({path, header, /*isExecutable=*/false});
  if (llvm::Error error = writeOutputs(outputs))
    return fail(toString(std::move(error)));
  return 0;
}

int main(int argc, char **argv) {
  llvm::Expected<Invocation> invocation = parseCommandLine(argc, argv);
  if (!invocation) {
    std::ignore = fail(toString(invocation.takeError()));
    return badInputStatus;
  }
  if (invocation->command == Command::Help) {
    printHelp(llvm::outs());
    return 0;
  }
  if (invocation->command == Command::Version) {
    printVersion(llvm::outs());
    return 0;
  }

  // LLVM gives up this way on types and intrinsics that the processor lacks.
  llvm::install_fatal_error_handler([](void *, const char *reason, bool) {
    std::ignore = fail(Twine("LLVM cannot compile the program: ") + reason);
    std::_Exit(badInputStatus);
  });
  invocation->link.runtimeDirectory = findRuntimeDirectory(argv[0]);
  return execute(*invocation).value_or(badInputStatus);
}
