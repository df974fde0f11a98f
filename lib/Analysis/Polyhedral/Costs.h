//===- Costs.h - What a statement spends time on ----------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_COSTS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_COSTS_H

#include "Analysis/Polyhedral/LoopModel.h"

namespace mlir::pare::poly {

/// The size of the widest element that `statement` accesses.
unsigned getWidestElementBytes(const Statement &statement);

/// Then an iteration that waits for the one before waits long.
bool computesWithFloats(const Statement &statement);

/// A call is slow whatever surrounds it, and sends all sums to the stack.
bool callsLibrary(const Statement &statement);

/// Whether there is little arithmetic for each access.
bool isBoundByMemory(const Statement &statement);

/// Whether a loop in `statement` has too many iterations for LLVM to unroll.
bool hasLongLoop(const Statement &statement);

/// Whether the bounds of a loop in `statement` are not affine. Neighbouring
/// instances may then have no iteration in common, as in a sparse matrix.
bool hasIrregularLoop(const Statement &statement);

bool storesInLoop(const Statement &statement);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_COSTS_H
