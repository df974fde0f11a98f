//===- Main.cpp - mlir-opt with Pare's dialects and passes ----------------===//

#include "Support/Text.h"
#include "pare/Pipelines/Registration.h"
#include "pare/Support/Statistic.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace mlir;

/// Upstream's way to run on files, but for a byte-order mark.
static LogicalResult optimize(StringRef inputPath, StringRef outputPath,
                              DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  std::string error;
  auto input = config.shouldShowDialects() || config.shouldListPasses()
                   ? llvm::MemoryBuffer::getMemBuffer("")
                   : openInputFile(inputPath, &error);
  auto output = input ? openOutputFile(outputPath, &error) : nullptr;
  if (!output) {
    llvm::errs() << error << "\n";
    return failure();
  }
  if (failed(MlirOptMain(output->os(), pare::copyWithoutMark(*input), registry,
                         config)))
    return failure();
  output->keep();
  return success();
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  pare::registerDialects(registry);
  registerAllPasses();
  pare::registerPasses();

  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "Pare's optimizer", registry);
  bool wantsStatistics = llvm::cl::getRegisteredOptions()
                             .lookup("mlir-pass-statistics")
                             ->getNumOccurrences() > 0;
  LogicalResult result = optimize(input, output, registry);
  if (wantsStatistics)
    pare::printStatistics(llvm::errs());
  return asMainReturnCode(result);
}
