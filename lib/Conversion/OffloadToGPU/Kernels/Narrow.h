//===- Narrow.h - Indices of 32 bits ----------------------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_NARROW_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_NARROW_H

#include "KernelBuilder.h"

namespace mlir::pare::kernel {

/// Rewrites the complete kernel to compute its indices in 32 bits. Returns the
/// test, which `host` computes, that they fit. The grid has `extents`, and a
/// block takes `tiles` of them; both are in the order x, y, z.
Value narrowIndices(KernelBuilder &builder, IndexBuilder &host,
                    ValueRange extents, ArrayRef<int64_t> tiles);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_NARROW_H
