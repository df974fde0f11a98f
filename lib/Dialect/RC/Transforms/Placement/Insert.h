//===- Insert.h - Placing counts --------------------------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_INSERT_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_INSERT_H

#include "Lending.h"

namespace mlir::pare::rc {

struct Inserted {
  unsigned retains = 0, releases = 0;
};

/// Removes the blocks and loops of `function` that never run. Its matches must
/// be expanded.
void prepareForCounts(FunctionOpInterface function);

/// Places the counts of a function that is prepared and has none, and takes its
/// mark off. Emits an error if it cannot.
LogicalResult insertCounts(FunctionOpInterface function, Usages &usages,
                           Inserted &inserted);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_INSERT_H
