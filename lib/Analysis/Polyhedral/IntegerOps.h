//===- IntegerOps.h - One name for the integer ops of all dialects *- C++ -*-=//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_INTEGEROPS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_INTEGEROPS_H

#include "pare/Support/Comparisons.h"

namespace mlir::pare::poly {

enum class IntegerOp : uint8_t {
  Unknown,
  Add,
  Sub,
  Mul,
  ShiftLeft,
  /// Extends or truncates.
  Cast,
  Min,
  Max,
  FloorDiv,
  CeilDiv,
  /// These two round toward zero.
  Div,
  Rem,
  ShiftRight,
  And,
  Or,
  Xor,
  Select,
  Freeze,
};

struct IntegerOpInfo {
  IntegerOp kind = IntegerOp::Unknown;
  /// How the operands are read, where that matters.
  bool isSigned = false;
};

/// What `op` of the `arith`, `index` or `llvm` dialect computes. For an op that
/// also reports overflow, that is the wrapped result.
IntegerOpInfo classify(Operation *op);

/// The op that computes `value`, or null. That is an op with an overflow flag
/// if `value` is its wrapped result.
Operation *getArithmetic(Value value);
/// The op of which `value` is the overflow flag, or null.
Operation *getOverflowing(Value value);

/// The signed value of a constant that may multiply or divide.
std::optional<int64_t> getFactor(Value value);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_INTEGEROPS_H
