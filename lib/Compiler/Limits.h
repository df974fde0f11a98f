//===- Limits.h - The largest input that is accepted ------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_LIMITS_H
#define PARE_LIB_COMPILER_LIMITS_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::pare {

inline constexpr size_t kMaxSourceBytes = size_t(1) << 27;
inline constexpr unsigned kMaxOps = 1'000'000;
/// MLIR's parser, verifier and walks recurse, and some take quadratic time.
inline constexpr unsigned kMaxRegionDepth = 512;
/// The generic form takes two for each region.
inline constexpr unsigned kMaxBracketDepth = 3 * kMaxRegionDepth;
inline constexpr unsigned kMaxAttributeDepth = 4096;
inline constexpr int64_t kMaxConstantElements = int64_t(1) << 27;

/// Fails if it is not safe to parse `source`, which is text or bytecode.
LogicalResult checkLimits(llvm::MemoryBufferRef source, MLIRContext &context);

/// Fails if it is not safe to verify or compile `root`. It does not recurse.
LogicalResult checkLimits(Operation *root);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_LIMITS_H
