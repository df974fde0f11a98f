//===- UndefinedOperands.h - Constants that no op may see -------*- C++ -*-===//

#ifndef PARE_SUPPORT_UNDEFINEDOPERANDS_H
#define PARE_SUPPORT_UNDEFINEDOPERANDS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Replaces the constants with which an op within `root` does not verify. A
/// pass that may have put a constant in the place of a value ends with this.
void keepValid(Operation *root);

/// Keeps upstream's folders from dividing by a value that turns out to be zero.
/// It must follow the insertion of checks, which would no longer see that zero.
void keepFoldable(Operation *root);

/// Like `keepValid`, but also replaces the constants with which upstream cannot
/// lower an op.
void keepLowerable(Operation *root);

} // namespace mlir::pare

#endif // PARE_SUPPORT_UNDEFINEDOPERANDS_H
