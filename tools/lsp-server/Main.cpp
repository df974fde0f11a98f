//===- Main.cpp - MLIR's language server with Pare's dialects -------------===//

#include "pare/Pipelines/Registration.h"

#include "mlir/IR/DialectRegistry.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  pare::registerDialects(registry);
  return failed(MlirLspServerMain(argc, argv, registry));
}
