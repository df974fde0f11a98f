//===- IntegerOps.h - The flags of integer ops ------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H
#define PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H

#include "BitVectors.h"

#include "pare/Analysis/Constraints/Claim.h"
#include "pare/Support/Comparisons.h"

namespace mlir::pare::constraints {

NoWrap getNoWrap(Operation *op);
/// Whether a division or a shift gives poison unless its remainder is zero.
bool isExact(Operation *op);
Opcode getOpcode(Claim::NoWrap::Kind kind);

} // namespace mlir::pare::constraints

#endif // PARE_LIB_ANALYSIS_CONSTRAINTS_INTEGEROPS_H
