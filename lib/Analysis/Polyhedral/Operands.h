//===- Operands.h - Values worth computing once, into a buffer --*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_OPERANDS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_OPERANDS_H

#include "Analysis/Polyhedral/LoopModel.h"

namespace mlir::pare::poly {

/// A value of a statement that follows from some of its reads alone.
struct Operand {
  Value value;
  SetVector<const Access *> reads;
  /// The ops between the reads and the value, in order.
  SetVector<Operation *> ops;
};
using Operands = SmallVector<Operand, 0>;

/// The largest values of `statement` that follow from reads that `isUsable`.
Operands findOperands(const Statement &statement,
                      function_ref<bool(unsigned access)> isUsable);

/// A read in a loop of a statement, along which just one subscript moves. No
/// tile bounds that loop, so a copy must hold all of its iterations.
struct DeepOperand {
  const Access *read;
  unsigned dim;
  /// The least and the greatest value of that subscript.
  isl::pw_aff first;
  isl::pw_aff last;
};

/// Finds one that reads the same line of elements in each of `pairs`.
std::optional<DeepOperand> findDeepOperand(const Statement &statement,
                                           const Access &read,
                                           const isl::map &pairs);

/// Whether vectors of `type` lie in memory as arrays of it do.
bool isDense(Type type);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_OPERANDS_H
