//===- Library.cpp - What a library offers to C ---------------------------===//

#include "Library.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "pare/Support/TailCalls.h"
#include "pare/Support/Unwinding.h"

using namespace mlir;
using namespace mlir::pare;

bool pare::isExportable(FunctionOpInterface function) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(*function);
  return function.isPublic() && !function.getName().empty() &&
         !function.isExternal() &&
         !function->hasAttr(kTailConventionAttrName) &&
         !function->hasAttr("llvm.bareptr") &&
         (lowered ? lowered.getLinkage() == LLVM::Linkage::External
                  : isa<func::FuncOp>(*function));
}

Export &pare::addExport(Library &library, FunctionOpInterface function,
                        StringRef wrapper, rc::Layouts &layouts) {
  function->setAttr(kExportAttrName,
                    Builder(function).getIndexAttr(
                        static_cast<int64_t>(library.exports.size())));
  auto describe = [&](Type type) {
    Passed passed = {type, {}, 0, function.getLoc(), /*isOwned=*/true};
    if (isa<rc::ValueType>(type)) {
      rc::Storage storage = layouts.getStorage(type, function);
      passed.slots.assign(storage.slots);
      passed.numCounted = storage.numCounted;
    }
    return passed;
  };
  Export &added = library.exports.emplace_back(
      Export{function.getName().str(), "", wrapper.str(),
             llvm::map_to_vector<0>(function.getArgumentTypes(), describe),
             llvm::map_to_vector<0>(function.getResultTypes(), describe)});
  for (auto [position, parameter] : llvm::enumerate(added.parameters))
    parameter.isOwned = rc::isOwnedParameter(function, position);
  return added;
}

void pare::findSymbols(ModuleOp module, Library &library) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (auto position =
            cast_if_present<IntegerAttr>(function->removeAttr(kExportAttrName));
        position && !function.getName().starts_with("_mlir_ciface_"))
      library.exports[position.getInt()].symbol = function.getName();
}
