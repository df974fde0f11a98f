//===- ToLoops.h - Tensors and linalg ops as input --------------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_TENSORSTOLOOPS_TOLOOPS_H
#define PARE_LIB_CONVERSION_TENSORSTOLOOPS_TOLOOPS_H

#include "mlir/Pass/Pass.h"

namespace mlir::pare {

/// Turns tensors into buffers, which it also frees, and `linalg` ops into
/// loops.
std::unique_ptr<Pass> createToLoopsPass();

/// The same, but it leaves the tensors alone if it cannot bufferize them all.
std::unique_ptr<Pass> createTryToLoopsPass();

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_TENSORSTOLOOPS_TOLOOPS_H
