//===- Frames.h - The positions in a location -------------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_FRAMES_H
#define PARE_LIB_COMPILER_FRAMES_H

#include "mlir/IR/Location.h"

namespace mlir::pare {

using Frames = SmallVector<FileLineColLoc, 2>;

/// The position of the code at `loc`, and then those of the calls that led
/// there.
Frames getFrames(Location loc);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_FRAMES_H
