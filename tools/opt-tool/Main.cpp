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

  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "Pare's optimizer", registry);
  bool wantsStatistics = llvm::cl::getRegisteredOptions()
                             .lookup("mlir-pass-statistics")
                             ->getNumOccurrences() > 0;
  LogicalResult result = MlirOptMain(argc, argv, input, output, registry);
  if (wantsStatistics)
    pare::printStatistics(llvm::errs());
  return asMainReturnCode(result);
}
