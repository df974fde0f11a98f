//===- Plugin.cpp - Pare inside a stock mlir-opt --------------------------===//

#include "pare/Pipelines/Registration.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

#include <mutex>

using namespace mlir;

/// Each flag that loads the plugin comes here.
static void addPasses() {
  static std::once_flag once;
  std::call_once(once, pare::registerPasses);
}

static void addDialects(DialectRegistry *registry) {
  pare::registerDialects(*registry);
  addPasses();
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Pare", PARE_VERSION, addDialects};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Pare", PARE_VERSION, addPasses};
}
