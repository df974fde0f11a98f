//===- FlatBuffers.h - Launches on the buffers of the input -----*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FLATBUFFERS_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FLATBUFFERS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Makes the launches, prefetches and accesses in `version` use the source of
/// each of `views`, which split its last dimension.
void useFlatBuffers(Operation *version, const DenseSet<Value> &views);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FLATBUFFERS_H
