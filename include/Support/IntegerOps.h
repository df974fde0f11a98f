//===- IntegerOps.h - One vocabulary for several dialects -------*- C++ -*-===//

#ifndef PARE_SUPPORT_INTEGEROPS_H
#define PARE_SUPPORT_INTEGEROPS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// The integer operations of all dialects.
enum class Opcode : uint8_t {
  Add,
  Sub,
  Mul,
  Shl,
  Shr,
  Div,
  FloorDiv,
  CeilDiv,
  Rem,
  Min,
  Max,
  And,
  Or,
  Xor,
};

struct BinaryOp {
  Opcode opcode;
  /// How the operands are read, where that matters.
  bool isSigned = false;
};

/// What a plain op of `arith`, `index` or `llvm` computes.
std::optional<BinaryOp> getBinaryOp(Operation *op);
/// What a saturating intrinsic computes, before it saturates.
std::optional<BinaryOp> getSaturatingOp(Operation *op);
/// What a `with.overflow` intrinsic computes.
std::optional<BinaryOp> getOverflowingOp(Operation *op);

} // namespace mlir::pare

#endif // PARE_SUPPORT_INTEGEROPS_H
