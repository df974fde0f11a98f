//===- LoadedProgram.cpp - A module to call from this process -------------===//

#include "LoadedProgram.h"

#include "BufferFlow.h"
#include "Conversion/TensorsToLoops/ToLoops.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "pare/Pipelines/Pipelines.h"
#include "pare/Support/Walks.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

#include <set>

using namespace mlir;
using namespace mlir::pare;

static constexpr StringLiteral kWrapperPrefix = "pare.call.";

static LogicalResult runPass(ModuleOp module, std::unique_ptr<Pass> pass) {
  PassManager passes(module->getName());
  passes.addPass(std::move(pass));
  return passes.run(module);
}

static bool isVariable(Operation *op) {
  if (auto global = dyn_cast<memref::GlobalOp>(op))
    return !global.getConstant();
  if (auto global = dyn_cast<LLVM::GlobalOp>(op))
    return !global.getConstant();
  return isa<rc::GlobalOp>(op);
}

static LogicalResult specialize(ModuleOp module,
                                const LoadedProgram::Variant &variant,
                                const LinkOptions &link) {
  auto function = module.lookupSymbol<func::FuncOp>(variant.function);
  if (!function || function.isExternal())
    return emitError(module.getLoc(), "no function '")
           << variant.function << "'";
  SmallVector<Value> buffers;
  for (unsigned position : variant.parameters) {
    if (position >= function.getNumArguments() ||
        !isa<MemRefType>(function.getArgumentTypes()[position]))
      return emitError(function.getLoc(), "parameter ")
             << position << " is no ranked memref";
    buffers.push_back(function.getArgument(position));
  }
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (symbol != function && symbol.getNameAttr())
      symbol.setPrivate();
  if (failed(runPass(module, createSymbolDCEPass())))
    return failure();
  // A shared library is loaded only once.
  bool copiesCode = llvm::any_of(link.files, [](StringRef path) {
    return !llvm::sys::path::filename(path).contains(".so");
  });
  for (Operation &op : module.getOps()) {
    auto callee = dyn_cast<FunctionOpInterface>(op);
    if (isVariable(&op) || (callee && callee.isExternal() && copiesCode))
      return emitError(op.getLoc(), "a second version of the function would "
                                    "not share the state of this symbol");
  }
  return BufferFlow(module).acceptAnyStrides(buffers);
}

namespace {
/// What only the unoptimized function tells of a parameter.
struct Parameter {
  Location loc;
  bool isWritten;
};
using Parameters = llvm::StringMap<SmallVector<Parameter>>;
} // namespace

using Places = std::set<std::pair<std::string, unsigned>>;

/// Bufferization does not write to these, however it passes them around.
static Places findReadOnlyTensors(ModuleOp module) {
  Places tensors;
  for (auto function : module.getOps<func::FuncOp>()) {
    for (auto [position, type] : llvm::enumerate(function.getArgumentTypes())) {
      auto writable = function.getArgAttrOfType<BoolAttr>(
          position, "bufferization.writable");
      if (isa<TensorType>(type) && !(writable && writable.getValue()))
        tensors.emplace(function.getName(), position);
    }
  }
  return tensors;
}

static Parameters findParameters(ModuleOp module, const Places &readOnly) {
  Parameters parameters;
  BufferFlow flow(module);
  for (auto function : module.getOps<FunctionOpInterface>())
    if (isExportable(function))
      parameters[function.getName()] = llvm::map_to_vector(
          function.getArguments(), [&](BlockArgument value) {
            return Parameter{value.getLoc(),
                             isa<BaseMemRefType>(value.getType()) &&
                                 !readOnly.contains({function.getName().str(),
                                                     value.getArgNumber()}) &&
                                 flow.mayWrite(value)};
          });
  return parameters;
}

static Library describe(ModuleOp module, const Parameters &parameters) {
  Library library;
  library.isPacked = true;
  SymbolTableCollection symbols;
  rc::Layouts layouts(&symbols);
  for (auto function : module.getOps<FunctionOpInterface>()) {
    auto known = parameters.find(function.getName());
    if (known == parameters.end())
      continue;
    Export &added = addExport(
        library, function,
        (kWrapperPrefix + Twine(library.exports.size())).str(), layouts);
    for (auto [passed, parameter] :
         llvm::zip_equal(added.parameters, known->second)) {
      passed.loc = parameter.loc;
      passed.isWritten = parameter.isWritten;
    }
  }
  // A finalizer could read a global that was released before.
  if (llvm::none_of(module.getOps<rc::TypeOp>(),
                    std::mem_fn(&rc::TypeOp::isResource)))
    for (auto global : module.getOps<rc::GlobalOp>())
      if (global.getInitial())
        library.globals.emplace_back(
            global.getName(),
            layouts.getStorage(global.getType(), global).numCounted);
  return library;
}

/// Has each function that makes a call fail a check before the stack overflows.
static void checkStackDepth(ModuleOp module) {
  if (!llvm::Triple(llvm::sys::getProcessTriple()).isX86_64())
    return;
  module.getContext()->loadDialect<cf::ControlFlowDialect, LLVM::LLVMDialect>();
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!holds<CallOpInterface>(function))
      continue;
    auto builder = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(),
                                                      &function.front());
    // `pare_limit_stack` has set that word.
    auto comparison = LLVM::InlineAsmOp::create(
        builder, builder.getI8Type(), ValueRange(), "cmpq %fs:0x70, %rsp",
        "={@cca}",
        /*has_side_effects=*/false, /*is_align_stack=*/false,
        LLVM::TailCallKind::None, /*asm_dialect=*/nullptr,
        /*operand_attrs=*/nullptr);
    cf::AssertOp::create(builder,
                         LLVM::TruncOp::create(builder, builder.getI1Type(),
                                               comparison.getRes()),
                         "stack overflow");
  }
}

LoadedProgram::LoadedProgram() = default;

LoadedProgram::~LoadedProgram() {
  if (!jit)
    return;
  cantFail(jit->lookup(kUnloadName)).toPtr<void (*)()>()();
  consumeError(jit->deinitialize(jit->getMainJITDylib()));
}

std::unique_ptr<LoadedProgram>
LoadedProgram::create(ModuleOp module, CompileOptions options,
                      const LinkOptions &link,
                      const std::optional<Variant> &variant) {
  for (auto symbol : module.getOps<SymbolOpInterface>()) {
    StringRef name = symbol.getNameAttr() ? symbol.getName() : "";
    if (name == kUnloadName || name.starts_with(kWrapperPrefix)) {
      symbol->emitOpError("has a name that loading needs");
      return nullptr;
    }
  }
  Places readOnly = findReadOnlyTensors(module);
  if (failed(runPass(module, createToLoopsPass())) ||
      (variant && failed(specialize(module, *variant, link))))
    return nullptr;
  Parameters parameters = findParameters(module, readOnly);

  std::unique_ptr<LoadedProgram> loaded(new LoadedProgram);
  options.isWholeProgram = link.files.empty() && link.libraries.empty();
  loaded->reachesGlobals =
      !module.getOps<rc::GlobalOp>().empty() || !options.isWholeProgram;
  loaded->writesCells = holds<rc::CellSetOp>(module);
  FailureOr<Program> program = Program::compile(module, options, [&] {
    checkStackDepth(module);
    return &(loaded->library = describe(module, parameters));
  });
  if (failed(program))
    return nullptr;
  loaded->prints = !options.isWholeProgram ||
                   llvm::any_of(program->getImports(), [](StringRef name) {
                     return name.contains("print") || name.contains("putc") ||
                            name.ends_with("puts") || name == "fwrite";
                   });
  loaded->jit = program->load(link, kUnloadName);
  if (!loaded->jit)
    return nullptr;
  loaded->machine = std::move(program->machine);
  for (const Export &exported : loaded->library.exports)
    loaded->functions.push_back(
        {&exported,
         cantFail(loaded->jit->lookup(exported.wrapper)).toPtr<void *>()});
  return loaded;
}
