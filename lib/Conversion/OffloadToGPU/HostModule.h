//===- HostModule.h - What the lowering adds to a module --------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_HOSTMODULE_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_HOSTMODULE_H

#include "Box.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::pare {

/// Adds each thing when it is first asked for.
class HostModule {
public:
  explicit HostModule(ModuleOp module) : module(module), symbols(module) {}

  SymbolTable &getKernels(Location loc);

  /// Calls a private function, which `buildBody` fills given its parameters.
  void callHelper(BoxBuilder &b, StringRef name, ValueRange arguments,
                  function_ref<void(ValueRange)> buildBody);

  func::CallOp callRuntime(BoxBuilder &b, StringRef name, ValueRange arguments,
                           TypeRange resultTypes);
  void count(BoxBuilder &b, offload::Outcome outcome);

  /// Set once an error has been reported.
  bool hasFailed = false;

private:
  ModuleOp module;
  SymbolTable symbols;
  std::optional<SymbolTable> kernels;
  llvm::StringMap<func::FuncOp> helpers;
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_HOSTMODULE_H
