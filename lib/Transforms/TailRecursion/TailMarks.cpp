//===- TailMarks.cpp - LLVM's marks on calls ------------------------------===//

#include "Legality.h"
#include "Rewrites.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare;

/// Other bundles may stand for code that runs after the call.
static bool hasOnlyHarmlessBundles(LLVM::CallOp call) {
  ArrayAttr tags = call.getOpBundleTagsAttr();
  return !tags ||
         llvm::all_of(tags.getAsValueRange<StringAttr>(), [](StringRef tag) {
           return llvm::is_contained(
               {"clang.arc.attachedcall", "kcfi", "ptrauth"}, tag);
         });
}

unsigned recursion::markTailCalls(FunctionOpInterface function,
                                  Program &program) {
  if (!isa<LLVM::LLVMFuncOp>(*function) ||
      findObstacle(function, program.calls))
    return 0;
  unsigned count = 0;
  for (Operation *op :
       StackSlots(function, program.captures).findCallsClearOfSlots()) {
    auto call = dyn_cast<LLVM::CallOp>(op);
    if (call && call.getTailCallKind() == LLVM::TailCallKind::None &&
        hasOnlyHarmlessBundles(call)) {
      call.setTailCallKind(LLVM::TailCallKind::Tail);
      ++count;
    }
  }
  return count;
}
