//===- Passes.h - From a runtime's calls to rc ------------------*- C++ -*-===//

#ifndef PARE_CONVERSION_CALLSTORC_PASSES_H
#define PARE_CONVERSION_CALLSTORC_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "pare/Support/Statistic.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Conversion/CallsToRC/Passes.h.inc"

/// Raises the calls of `llvm.objc.*` intrinsics, as `importLLVMIR` does.
LogicalResult raiseObjCIntrinsics(ModuleOp module);

} // namespace mlir::pare

#endif // PARE_CONVERSION_CALLSTORC_PASSES_H
