//===- Main.cpp - mlir-opt with Pare's dialects and passes ----------------===//

#include "pare/Pipelines/Registration.h"
#include "pare/Support/Statistic.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  pare::registerDialects(registry);
  registerAllPasses();
  pare::registerPasses();

  LogicalResult result = MlirOptMain(argc, argv, "Pare's optimizer", registry);
  llvm::cl::Option *statistics =
      llvm::cl::getRegisteredOptions().lookup("mlir-pass-statistics");
  if (statistics->getNumOccurrences() > 0)
    pare::printStatistics(llvm::errs());
  return asMainReturnCode(result);
}
