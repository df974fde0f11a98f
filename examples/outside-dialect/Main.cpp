//===- Main.cpp - mlir-opt with the tiny dialect and Pare's passes --------===//

#include "Tiny.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "pare/Pipelines/Registration.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registry.insert<tiny::TinyDialect>();
  pare::registerDialects(registry);
  pare::registerPasses();
  registerPass(tiny::createLoweringPass);
  return asMainReturnCode(
      MlirOptMain(argc, argv, "Tiny's optimizer", registry));
}
