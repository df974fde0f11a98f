//===- Comparisons.h - Integer comparisons of any dialect -------*- C++ -*-===//

#ifndef PARE_SUPPORT_COMPARISONS_H
#define PARE_SUPPORT_COMPARISONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare {

/// The predicate of `op`, which may be null, if it is an `arith.cmpi`, an
/// `index.cmp`, an `llvm.icmp` or an `IntegerComparisonOpInterface`.
std::optional<arith::CmpIPredicate> getPredicate(Operation *op);

} // namespace mlir::pare

#endif // PARE_SUPPORT_COMPARISONS_H
