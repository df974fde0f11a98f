//===- Proof.h - That counts balance on every path --------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H

#include "Usage.h"

namespace mlir::pare::rc {

/// Proves that the counts of `function`, whose matches are expanded, balance.
/// With `explains`, a failure is an error that shows a path.
LogicalResult proveBalanced(FunctionOpInterface function, Usages &usages,
                            bool explains);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H
