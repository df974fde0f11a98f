//===- Symbols.cpp - Names and linkage ------------------------------------===//
//
// Lowering adds calls by name: `printI64` for a print, `memcpy` for a copy,
// `exp` for `math.exp`. A program may define functions of these names and mean
// something else by them, so such definitions step aside and become private.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/SymbolTable.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Unwinding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Support/Regex.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;

static constexpr StringLiteral sourceNameAttr = "pare.source_name";
static constexpr StringLiteral wrapperPrefix = "_mlir_ciface_";

static bool isReserved(StringRef name) {
  static const llvm::TargetLibraryInfoImpl libc(
      (llvm::Triple(llvm::sys::getProcessTriple())));
  static const llvm::Regex runtime(
      "^(pare_|mi_|omp_|mgpu|llvm\\.|__|_mlir_memref_to_llvm_|printMemref|"
      "verifyMemRef)|"
      "^(print(I64|U64|B?F16|F32|F64|String|Open|Close|Comma|Newline|Flops)|"
      "memrefCopy|rtclock|erfcf?|fmaf?|sincosf?)$");
  llvm::LibFunc function;
  // To a linker, what follows an `@` is a version.
  return libc.getLibFunc(name, function) || runtime.match(name) ||
         name.contains('@');
}

static bool isDefinition(SymbolOpInterface symbol) {
  if (auto global = dyn_cast<LLVM::GlobalOp>(*symbol))
    return global.getValueOrNull() || global.getInitializerBlock();
  if (auto global = dyn_cast<memref::GlobalOp>(*symbol))
    return !global.isExternal();
  if (auto global = dyn_cast<pare::rc::GlobalOp>(*symbol))
    return global.getInitial().has_value();
  auto function = dyn_cast<FunctionOpInterface>(*symbol);
  return function && !function.isExternal();
}

namespace {
struct ReserveSymbols : PassWrapper<ReserveSymbols, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReserveSymbols)

  StringRef getArgument() const override { return "pare-reserve-symbols"; }

  void runOnOperation() override {
    SymbolTable table(getOperation());
    for (auto symbol : getOperation().getOps<SymbolOpInterface>()) {
      if (!isDefinition(symbol) || !isReserved(symbol.getName()))
        continue;
      StringAttr sourceName = symbol.getNameAttr();
      std::string name = ("local." + sourceName.getValue()).str();
      llvm::replace(name, '@', '.');
      while (table.lookup(name))
        name += '_';
      if (failed(table.rename(symbol, name))) {
        symbol->emitError("cannot rename ")
            << sourceName << ", a name that the runtime or the C library uses";
        return signalPassFailure();
      }
      if (symbol->hasAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName()))
        symbol->setAttr(sourceNameAttr, sourceName);
      else if (symbol.isPublic() && !symbol->hasAttr(pare::kExportAttrName))
        emitWarning(symbol.getLoc(), "other modules cannot use ")
            << sourceName
            << (sourceName.getValue().contains('@')
                    ? ": the linker reads '@' as a version"
                    : ": the runtime or the C library has that name");
      symbol.setPrivate();
    }
  }
};
} // namespace

std::unique_ptr<Pass> pare::createReserveSymbolsPass() {
  return std::make_unique<ReserveSymbols>();
}

void pare::finalizeSymbols(ModuleOp module) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    auto sourceName =
        cast_if_present<StringAttr>(function->removeAttr(sourceNameAttr));
    if (sourceName && function.getName().starts_with(wrapperPrefix))
      function.setName((wrapperPrefix + sourceName.getValue()).str());
    else if (function.isPrivate() && !function.isExternal() &&
             function.getLinkage() == LLVM::Linkage::External)
      function.setLinkage(LLVM::Linkage::Internal);
  }
  for (auto global : module.getOps<LLVM::GlobalOp>())
    if (global.isPrivate() && isDefinition(global) &&
        global.getLinkage() == LLVM::Linkage::External)
      global.setLinkage(LLVM::Linkage::Internal);
}
