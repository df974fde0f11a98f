//===- Main.cpp - mlir-translate with a faithful LLVM IR round trip -------===//

#include "pare/Target/LLVMIR.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/InitAllTranslations.h"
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

static LogicalResult
importModule(const std::shared_ptr<llvm::SourceMgr> &sources,
             raw_ostream &output, MLIRContext *context) {
  OwningOpRef<ModuleOp> module = pare::importLLVMIR(
      *sources->getMemoryBuffer(sources->getMainFileID()), context);
  if (!module || failed(verify(*module)))
    return failure();
  if (emitBytecode)
    return writeBytecodeToFile(*module, output);
  module->print(output, OpPrintingFlags().assumeVerified());
  return success();
}

static void registerLLVMIRTranslations() {
  TranslateRegistration("import-llvm", "Translate LLVM IR to MLIR",
                        importModule);
  TranslateFromMLIRRegistration(
      "mlir-to-llvmir", "Translate MLIR to LLVM IR",
      [](Operation *module, raw_ostream &output) {
        llvm::LLVMContext context;
        auto exported = pare::exportLLVMIR(module, context);
        if (!exported)
          return failure();
        exported->print(output, nullptr);
        return success();
      },
      [](DialectRegistry &registry) {
        registry.insert<DLTIDialect, func::FuncDialect, pare::rc::RCDialect>();
        pare::registerConvertRCToLLVMInterface(registry);
        registerAllToLLVMIRTranslations(registry);
      });
}

int main(int argc, char **argv) {
  registerLLVMIRTranslations();
  // Upstream's other translations. Its two of the same names would clash.
  registerFromSPIRVTranslation();
  registerFromWasmTranslation();
  registerIRDLToCppTranslation();
  registerToCppTranslation();
  registerToSPIRVTranslation();
  smt::registerExportSMTLIBTranslation();
  return failed(mlirTranslateMain(argc, argv, "Pare's translator"));
}
