//===- TensorBuffers.h - Freeing the buffers of tensors ---------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_TENSORSTOLOOPS_TENSORBUFFERS_H
#define PARE_LIB_CONVERSION_TENSORSTOLOOPS_TENSORBUFFERS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::pare {

/// The types that the functions with tensors had.
using OriginalTypes = DenseMap<Operation *, FunctionType>;

/// Frees the buffers that stand for tensors in `function`, which is bufferized.
/// Its other allocations must be marked for manual deallocation.
LogicalResult freeTensorBuffers(func::FuncOp function,
                                const OriginalTypes &originalTypes,
                                SymbolTableCollection &symbols);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_TENSORSTOLOOPS_TENSORBUFFERS_H
