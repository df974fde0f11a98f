//===- ProductBounds.h - The extremes of products, in a guard ---*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_PRODUCTBOUNDS_H
#define PARE_LIB_TRANSFORMS_LOOPS_PRODUCTBOUNDS_H

#include "IslEmitter.h"

namespace mlir::pare {

/// Computes the bounds of products that `assumptions` mentions, binds them in
/// `emitter`, and tests that they are modest.
Value emitProductBounds(IslEmitter &emitter,
                        const poly::Assumptions &assumptions);

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_PRODUCTBOUNDS_H
