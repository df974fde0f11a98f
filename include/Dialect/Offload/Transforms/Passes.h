//===- Passes.h - Passes over the offload dialect ---------------*- C++ -*-===//

#ifndef PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_H
#define PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_H

#include "pare/Support/Statistic.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

namespace mlir::pare {
namespace offload {

constexpr uint64_t kDefaultTransferBudget = 10'000'000;

// Each family leaves a right program, and works on what the one before it left.

/// Give each launch and prefetch implicit mirrors, and `offload.to_device`.
void populateDeriveTransfersPatterns(RewritePatternSet &patterns);

/// Hoist the maps and unmaps of implicit mirrors, and cancel them.
void populateKeepOnDevicePatterns(RewritePatternSet &patterns);

/// Give an implicit mirror the transfers that other code needs of it, which
/// makes it an explicit one.
void populateExplicitTransfersPatterns(RewritePatternSet &patterns);

} // namespace offload

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "pare/Dialect/Offload/Transforms/Passes.h.inc"

} // namespace mlir::pare

#endif // PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_H
