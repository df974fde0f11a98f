//===- HostModule.cpp - What the lowering adds to a module ----------------===//

#include "HostModule.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "pare/Support/Declarations.h"

using namespace mlir;
using namespace mlir::pare;

SymbolTable &HostModule::getKernels(Location loc) {
  if (!kernels) {
    OpBuilder builder(module.getContext());
    module->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                    builder.getUnitAttr());
    auto kernelModule = gpu::GPUModuleOp::create(builder, loc, "kernels");
    symbols.insert(kernelModule);
    kernels.emplace(kernelModule);
  }
  return *kernels;
}

void HostModule::callHelper(BoxBuilder &b, StringRef name, ValueRange arguments,
                            function_ref<void(ValueRange)> buildBody) {
  func::FuncOp helper = helpers.lookup(name);
  if (!helper) {
    helper = addFunction(symbols, b.getLoc(), name,
                         b.getFunctionType(arguments.getTypes(), {}));
    helpers[name] = helper;
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(helper.addEntryBlock());
    buildBody(helper.getArguments());
    func::ReturnOp::create(b);
  }
  func::CallOp::create(b, helper, arguments);
}

func::CallOp HostModule::callRuntime(BoxBuilder &b, StringRef name,
                                     ValueRange arguments,
                                     TypeRange resultTypes) {
  FunctionType type = b.getFunctionType(arguments.getTypes(), resultTypes);
  Operation *symbol = symbols.lookup(name);
  auto function = dyn_cast_if_present<func::FuncOp>(symbol);
  if (symbol && !hasFailed &&
      (!function || function.getFunctionType() != type)) {
    symbol->emitError("'") << name
                           << "' must be the runtime's function of type "
                           << type;
    hasFailed = true;
  }
  return callExternal(b, symbols, name, arguments, resultTypes);
}

void HostModule::count(BoxBuilder &b, offload::Outcome outcome) {
  Value code = arith::ConstantIntOp::create(b, static_cast<int64_t>(outcome),
                                            /*width=*/32);
  callRuntime(b, "pare_count_nest", code, {});
}
