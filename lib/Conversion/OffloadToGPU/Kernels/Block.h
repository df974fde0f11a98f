//===- Block.h - What a block of threads does -------------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_BLOCK_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_BLOCK_H

#include "KernelBuilder.h"
#include "Mapping.h"

namespace mlir::pare::kernel {

/// Builds the code that runs the points of one tile of the grid, from `origin`
/// on. The buffers of shared tiles must not be empty. A barrier must come
/// before the next tile.
void runTile(KernelBuilder &builder, offload::LaunchOp launch,
             const Mapping &mapping, ValueRange origin);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_BLOCK_H
