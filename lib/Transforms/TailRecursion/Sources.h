//===- Sources.h - Where a value may come from ------------------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_TAILRECURSION_SOURCES_H
#define PARE_LIB_TRANSFORMS_TAILRECURSION_SOURCES_H

#include "mlir/IR/Value.h"

namespace mlir::pare::recursion {

/// The values that `value` may be, through selects, forks and branches. What
/// the search cannot follow, or has no budget for, is a source itself.
SmallVector<Value> findSources(Value value);

/// Also looks through views and offsets, to the memory that `address` lies in.
SmallVector<Value> findBases(Value address);

} // namespace mlir::pare::recursion

#endif // PARE_LIB_TRANSFORMS_TAILRECURSION_SOURCES_H
