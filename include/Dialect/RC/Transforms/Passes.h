//===- Passes.h - Passes over reference counts ------------------*- C++ -*-===//

#ifndef PARE_DIALECT_RC_TRANSFORMS_PASSES_H
#define PARE_DIALECT_RC_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "pare/Support/Statistic.h"

namespace mlir::pare {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Dialect/RC/Transforms/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_DIALECT_RC_TRANSFORMS_PASSES_H
