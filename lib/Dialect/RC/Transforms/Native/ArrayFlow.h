//===- ArrayFlow.h - What each op does with arrays --------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_ARRAYFLOW_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_ARRAYFLOW_H

#include "CountEffects.h"

namespace mlir::pare::rc {

bool isReference(Value value);

/// The flow graph of arrays and their views. A precise release only consumes.
class ArrayFlow : public FlowGraph {
public:
  ArrayFlow(Region &region, CountEffectAnalysis &effects);

  ArrayRef<Value> getBorrowedParameters() const { return borrowed; }

  /// No path from here leaves the region, or touches a reference or a memref.
  bool isDeadEnd(unsigned node) const { return !mattersLater.test(node); }

private:
  SmallVector<Value> borrowed;
  llvm::BitVector mattersLater;
};

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_ARRAYFLOW_H
