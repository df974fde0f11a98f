//===- Compiler.cpp - From a module to LLVM IR ----------------------------===//

#include "pare/Compiler/Compiler.h"

#include "Backend.h"
#include "Entry.h"
#include "pare/Pipelines/Registration.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"

#include <mutex>

using namespace mlir;
using namespace mlir::pare;

void pare::registerCompiler(DialectRegistry &registry) {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
    registerAllPasses();
    registerPasses();
  });
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerDialects(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerOpenMPDialectTranslation(registry);
}

static InFlightDiagnostic emitUnlocatedError(MLIRContext *context) {
  return emitError(UnknownLoc::get(context));
}

static LogicalResult runPipeline(ModuleOp module, StringRef pipeline) {
  PassManager passes(module->getName());
  std::string message;
  llvm::raw_string_ostream stream(message);
  if (failed(parsePassPipeline(pipeline, passes, stream)))
    return emitUnlocatedError(module.getContext()) << message;
  return passes.run(module);
}

static std::string describeOptimizer(const CompileOptions &options) {
  std::string text = llvm::formatv(
      "pare-optimize{{target={0} threads={1}",
      options.target == Target::CUDA ? "cuda" : "cpu", options.threads);
  if (!options.cpu.empty())
    text += " cpu=" + options.cpu;
  if (options.offloadThreshold)
    text += " offload-threshold=" + std::to_string(*options.offloadThreshold);
  return text + "}";
}

LogicalResult pare::optimize(ModuleOp module, const CompileOptions &options) {
  // The CPU's name is about to become part of a pipeline's text.
  if (llvm::Error error =
          createTargetMachine(options.cpu, options.optimize).takeError())
    return emitUnlocatedError(module.getContext())
           << toString(std::move(error));
  if (options.entry && failed(keepEntry(module, *options.entry)))
    return failure();
  if (options.insertChecks && failed(runPipeline(module, "insert-checks")))
    return failure();
  if (!options.optimize || !PassPipelineInfo::lookup("pare-optimize"))
    return success();
  return runPipeline(module, describeOptimizer(options));
}

static LogicalResult lower(ModuleOp module, const CompileOptions &options) {
  if (options.isWholeProgram)
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (symbol.getNameAttr())
        symbol.setPrivate();
  if (options.entry && failed(addMain(module, *options.entry, options.stats)))
    return failure();

  ToLLVMOptions lowering;
  lowering.target = options.target;
  lowering.threads = options.threads;
  lowering.count = options.stats;
  PassManager passes(module->getName());
  buildToLLVMPipeline(passes, lowering);
  return passes.run(module);
}

Program::Program(MLIRContext *context)
    : context(context), llvmContext(std::make_unique<llvm::LLVMContext>()) {}
Program::Program(Program &&) noexcept = default;
Program::~Program() = default;

FailureOr<Program> Program::compile(ModuleOp module,
                                    const CompileOptions &options) {
  Program program(module.getContext());
  if (llvm::Error error = createTargetMachine(options.cpu, options.optimize)
                              .moveInto(program.machine))
    return program.emitError() << toString(std::move(error));
  if (failed(optimize(module, options)) || failed(lower(module, options)))
    return failure();

  for (auto symbol : module.getOps<SymbolOpInterface>())
    program.symbolLocations.try_emplace(symbol.getName(), symbol.getLoc());

  // The translation takes default alignments from the data layout.
  Builder builder(module.getContext());
  llvm::TargetMachine &machine = *program.machine;
  module->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  builder.getStringAttr(
                      machine.createDataLayout().getStringRepresentation()));
  module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                  builder.getStringAttr(machine.getTargetTriple().str()));
  program.llvmModule =
      translateModuleToLLVMIR(module, *program.llvmContext, "pare");
  if (!program.llvmModule)
    return program.emitError() << "cannot translate the program to LLVM IR";

  // No function states a `min-legal-vector-width`, so that explicit vectors get
  // the widest registers even where LLVM's vectorizer prefers narrow ones.
  if (options.optimize)
    optimizeLLVM(*program.llvmModule, machine);
  return program;
}

std::string Program::printLLVM() const {
  std::string text;
  llvm::raw_string_ostream(text) << *llvmModule;
  return text;
}

static FailureOr<std::string> diagnose(MLIRContext *context,
                                       llvm::Expected<std::string> code) {
  if (!code)
    return emitUnlocatedError(context) << toString(code.takeError());
  return std::move(*code);
}

FailureOr<std::string> Program::emitAssembly() {
  return diagnose(context, generateCode(*llvmModule, *machine,
                                        llvm::CodeGenFileType::AssemblyFile));
}

FailureOr<std::string> Program::emitObject() {
  return diagnose(context, generateCode(*llvmModule, *machine,
                                        llvm::CodeGenFileType::ObjectFile));
}

SmallVector<StringRef> Program::getImports() const {
  SmallVector<StringRef> names;
  for (const llvm::GlobalValue &value : llvmModule->global_values())
    if (value.isDeclaration() && value.hasExternalLinkage() &&
        !value.use_empty() && !value.getName().starts_with("llvm."))
      names.push_back(value.getName());
  return names;
}

bool Program::usesOpenMP() const {
  return llvm::any_of(getImports(), [](StringRef name) {
    return name.starts_with("__kmpc_") || name.starts_with("omp_");
  });
}

InFlightDiagnostic Program::emitError() const {
  return emitUnlocatedError(context);
}

LogicalResult Program::reportUndefined(StringRef name) const {
  auto found = symbolLocations.find(name);
  Location loc =
      found == symbolLocations.end() ? UnknownLoc::get(context) : found->second;
  return mlir::emitError(loc)
         << "undefined "
         << (llvmModule->getFunction(name) ? "function" : "global") << " '"
         << name << "'";
}
