//===- Listening.h - Remarks and statistics for C ---------------*- C++ -*-===//

#ifndef PARE_LIB_CAPI_LISTENING_H
#define PARE_LIB_CAPI_LISTENING_H

#include "pare-c/Passes.h"

#include "mlir/IR/MLIRContext.h"

namespace mlir::pare {

/// Does `work` on this thread alone, and tells `listener` what passes report.
MlirLogicalResult listen(MLIRContext &context, PareListener listener,
                         function_ref<LogicalResult()> work);

} // namespace mlir::pare

#endif // PARE_LIB_CAPI_LISTENING_H
