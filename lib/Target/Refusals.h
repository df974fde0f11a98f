//===- Refusals.h - What cannot make the round trip -------------*- C++ -*-===//

#ifndef PARE_LIB_TARGET_REFUSALS_H
#define PARE_LIB_TARGET_REFUSALS_H

#include "Source.h"

namespace mlir::pare {

/// Emits an error that names the first thing in `module` that would be lost.
LogicalResult checkImportable(const llvm::Module &module, const Source &source);

/// Emits the error for one such thing.
InFlightDiagnostic refuse(Location loc, const Twine &what);

} // namespace mlir::pare

#endif // PARE_LIB_TARGET_REFUSALS_H
