//===- Compiler.cpp - From a module to LLVM IR ----------------------------===//

#include "pare/Compiler/Compiler.h"

#include "Backend.h"
#include "Conversion/TensorsToLoops/ToLoops.h"
#include "Dialect/RC/Transforms/Placement/Cleanups.h"
#include "Entry.h"
#include "Library.h"
#include "LineTables.h"
#include "Optimize.h"
#include "Pipelines/PrivatePasses.h"
#include "Unwinding.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Pipelines/Registration.h"
#include "pare/Transforms/Constraints/Passes.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/Module.h"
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

LogicalResult pare::optimize(ModuleOp module, const CompileOptions &options) {
  PassManager passes(module->getName());
  return optimize(module, options, passes);
}

LogicalResult pare::optimize(ModuleOp module, const CompileOptions &options,
                             PassManager &passes) {
  // An unknown CPU is an error even if no code is generated.
  if (llvm::Error error =
          createTargetMachine(options.cpu, options.optimize).takeError())
    return emitUnlocatedError(module.getContext())
           << toString(std::move(error));
  if (options.managedMemory && options.target != Target::CUDA)
    return emitUnlocatedError(module.getContext())
           << "--managed-memory needs --target=cuda";
  if (options.entry && failed(keepEntry(module, *options.entry)))
    return failure();

  // Upstream exports a C wrapper whatever the visibility of its function.
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal() &&
        function->hasAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName()))
      function.setPublic();

  passes.addPass(createToLoopsPass());
  // Folding could remove an access that would have failed its check.
  if (options.insertChecks)
    passes.addPass(createInsertChecksPass());
  if (options.optimize) {
    OptimizeOptions optimization;
    optimization.target = options.target;
    optimization.cpu = options.cpu;
    optimization.threads = options.threads;
    optimization.count = options.stats;
    if (options.offloadThreshold)
      optimization.offloadThreshold = *options.offloadThreshold;
    addOptimizations(passes, optimization);
  } else {
    passes.addPass(createRCInsertPass());
    passes.addPass(createEliminateTailRecursionPass({.onlyMarked = true}));
  }
  return passes.run(module);
}

static LogicalResult lower(ModuleOp module, const CompileOptions &options,
                           bool isLibrary) {
  // The lowering takes a private `memref.global` for a definition.
  if (options.isWholeProgram)
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (auto global = dyn_cast<memref::GlobalOp>(*symbol);
          global ? !global.isExternal() : symbol.getNameAttr() != nullptr)
        symbol.setPrivate();
  if (options.entry && failed(addMain(module, *options.entry, options)))
    return failure();

  if (isLibrary && failed(rc::insertCleanups(module)))
    return failure();

  ToLLVMOptions lowering;
  lowering.target = options.target;
  lowering.threads = options.threads;
  lowering.managedMemory = options.managedMemory;
  lowering.count = options.stats;
  lowering.checkRC = options.checkRC;
  lowering.atomicRC = options.atomicRC;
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
  Library library;
  auto describe = [&] {
    if (options.libraryPrefix)
      library =
          describeLibrary(module, *options.libraryPrefix, options.atomicRC);
    return options.libraryPrefix ? &library : nullptr;
  };
  return compile(module, options, describe);
}

FailureOr<Program> Program::compile(ModuleOp module,
                                    const CompileOptions &options,
                                    function_ref<Library *()> describe) {
  Program program(module.getContext());
  if (llvm::Error error = createTargetMachine(options.cpu, options.optimize)
                              .moveInto(program.machine))
    return program.emitError() << toString(std::move(error));
  FunctionNames names =
      options.lineTables ? findFunctionNames(module) : FunctionNames();
  if (failed(optimize(module, options)))
    return failure();
  Library *library = describe();
  if (failed(lower(module, options, library != nullptr)))
    return failure();
  if (library) {
    findSymbols(module, *library);
    program.header = library->header;
  }
  program.hasLineTables = options.lineTables;

  for (auto symbol : module.getOps<SymbolOpInterface>())
    program.symbolLocations.try_emplace(symbol.getName(), symbol.getLoc());

  if (options.lineTables)
    addLineTables(module, names, options.optimize);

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

  if (library) {
    addUnwinding(*program.llvmModule);
    addWrappers(*program.llvmModule, *library);
  }
  // One call for several checks would have no line.
  if (llvm::Function *hook = program.llvmModule->getFunction("pare_fail_check");
      hook && options.lineTables)
    hook->addFnAttr(llvm::Attribute::NoMerge);

  // A large frame must not step over the end of the stack.
  for (llvm::Function &function : *program.llvmModule)
    if (!function.isDeclaration())
      function.addFnAttr("probe-stack", "inline-asm");

  lowerMatrices(*program.llvmModule, machine);
  // No function states a `min-legal-vector-width`, so that explicit vectors get
  // the widest registers even where LLVM's vectorizer prefers narrow ones.
  if (options.optimize)
    optimizeLLVM(*program.llvmModule, machine);
  relaxTailCalls(*program.llvmModule);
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
