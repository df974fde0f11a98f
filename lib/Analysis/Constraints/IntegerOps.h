//===- IntegerOps.h - One vocabulary for several dialects -------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H

#include "BitVectors.h"

#include "pare/Analysis/Constraints/Claim.h"
#include "pare/Support/Comparisons.h"

namespace mlir::pare::constraints {

/// What a plain op of `arith`, `index` or `llvm` computes.
std::optional<BinaryOp> getBinaryOp(Operation *op);
/// What a saturating intrinsic computes, before it saturates.
std::optional<BinaryOp> getSaturatingOp(Operation *op);
/// What a `with.overflow` intrinsic computes.
std::optional<BinaryOp> getOverflowingOp(Operation *op);

NoWrap getNoWrap(Operation *op);
/// Whether a division or a shift gives poison unless its remainder is zero.
bool isExact(Operation *op);
Opcode getOpcode(Claim::NoWrap::Kind kind);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H
