//===- Combiners.h - Updates that may happen in any order -------*- C++ -*-===//

#ifndef PARE_SUPPORT_COMBINERS_H
#define PARE_SUPPORT_COMBINERS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::pare {

/// What joins the results of chains of `update`, each of which passes its own
/// result on through `chained`. Nothing, if the order of the updates matters.
std::optional<arith::AtomicRMWKind> findCombiner(Operation *update,
                                                 Value chained);

/// The value that `combiner` leaves all others unchanged by.
TypedAttr getIdentity(arith::AtomicRMWKind combiner, Type type);
Value createIdentity(OpBuilder &builder, Location loc,
                     arith::AtomicRMWKind combiner, Type type);

/// Lets `op` wrap, if it is of the `arith` dialect.
void dropOverflowFlags(Operation *op);

/// Lets `update` overflow in any way: a partial result may, where the whole
/// does not.
void dropPromises(Operation *update);

} // namespace mlir::pare

#endif // PARE_SUPPORT_COMBINERS_H
