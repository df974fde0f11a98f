//===- Proof.h - That counts balance on every path --------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H

#include "Conditions.h"
#include "Usage.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::pare::rc {

/// Proves that the counts of `function`, whose matches are expanded, balance.
/// With `explains`, a failure is an error that shows a path.
LogicalResult proveBalanced(FunctionOpInterface function, Usages &usages,
                            bool explains);

/// What a function holds on some paths while an op runs.
struct Holding {
  static constexpr int kInert = -1;

  /// For each name of a held object, its position in `held`.
  llvm::SmallMapVector<Value, int, 4> objects;
  SmallVector<unsigned, 4> held;
  Conditions conditions;
};

using Holdings = llvm::MapVector<Operation *, SmallVector<Holding, 1>>;

/// Proves the same, and finds the holdings at each op that `isWatched`, once it
/// has taken what it consumes. An op with regions that the proof does not enter
/// has those of the region around it, and the ops in it have the rest.
FailureOr<Holdings> findHoldings(FunctionOpInterface function, Usages &usages,
                                 function_ref<bool(Operation *)> isWatched);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_PLACEMENT_PROOF_H
