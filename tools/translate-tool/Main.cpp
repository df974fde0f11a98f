//===- Main.cpp - mlir-translate with a faithful LLVM IR round trip -------===//

#include "pare/Target/LLVMIR.h"

#include "Support/Text.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllTranslations.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"
#include "mlir/Tools/mlir-translate/MlirTranslateMain.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

static llvm::cl::opt<bool>
    emitBytecode("emit-bytecode",
                 llvm::cl::desc("Have --import-llvm write MLIR bytecode"));

static std::unique_ptr<llvm::MemoryBuffer> getText(llvm::SourceMgr &sources) {
  return pare::copyWithoutMark(
      *sources.getMemoryBuffer(sources.getMainFileID()));
}

static LogicalResult
importModule(const std::shared_ptr<llvm::SourceMgr> &sources,
             raw_ostream &output, MLIRContext *context) {
  OwningOpRef<ModuleOp> module =
      pare::importLLVMIR(*getText(*sources), context);
  if (!module || failed(verify(*module)))
    return failure();
  if (emitBytecode)
    return writeBytecodeToFile(*module, output);
  module->print(output, OpPrintingFlags().assumeVerified());
  return success();
}

static LogicalResult
exportModule(const std::shared_ptr<llvm::SourceMgr> &sources,
             raw_ostream &output, MLIRContext *context) {
  DialectRegistry registry;
  registry.insert<DLTIDialect, func::FuncDialect, pare::rc::RCDialect>();
  pare::registerConvertRCToLLVMInterface(registry);
  registerAllToLLVMIRTranslations(registry);
  context->appendDialectRegistry(registry);
  auto text = std::make_shared<llvm::SourceMgr>();
  text->AddNewSourceBuffer(getText(*sources), SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(text, context);
  llvm::LLVMContext llvmContext;
  auto exported = module ? pare::exportLLVMIR(*module, llvmContext) : nullptr;
  if (exported)
    exported->print(output, nullptr);
  return success(exported != nullptr);
}

int main(int argc, char **argv) {
  TranslateRegistration("import-llvm", "Translate LLVM IR to MLIR",
                        importModule);
  TranslateRegistration("mlir-to-llvmir", "Translate MLIR to LLVM IR",
                        exportModule);
  // Upstream's other translations. Its two of the same names would clash.
  registerFromSPIRVTranslation();
  registerFromWasmTranslation();
  registerIRDLToCppTranslation();
  registerToCppTranslation();
  registerToSPIRVTranslation();
  smt::registerExportSMTLIBTranslation();
  return failed(mlirTranslateMain(argc, argv, "Pare's translator"));
}
