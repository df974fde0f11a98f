//===- MissingFacts.h - Why a check was not proved --------------*- C++ -*-===//

#ifndef PARE_LIB_COMPILER_MISSINGFACTS_H
#define PARE_LIB_COMPILER_MISSINGFACTS_H

#include "CheckSites.h"

namespace mlir::pare {

/// Says for each of `checks` what could not be proved, in the names of the
/// source. It adds comparisons to `root`, to ask about those.
std::vector<std::vector<std::string>>
findMissingFacts(Operation *root, ArrayRef<CheckSite> checks);

} // namespace mlir::pare

#endif // PARE_LIB_COMPILER_MISSINGFACTS_H
