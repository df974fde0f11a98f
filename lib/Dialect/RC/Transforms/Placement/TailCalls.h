//===- TailCalls.h - Calls that hand over all they have ---------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_TAILCALLS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_TAILCALLS_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::pare::rc {

/// Has each call marked `pare.musttail` go from and to functions that own all
/// their parameters, so that no release follows it. Fails at a call that cannot
/// be a tail call. Unless `root` is a symbol table, it does nothing.
LogicalResult prepareTailCalls(Operation *root, SymbolTableCollection &symbols);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_TAILCALLS_H
