//===- Footprints.h - What statements touch of a buffer ---------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FOOTPRINTS_H
#define PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FOOTPRINTS_H

#include "Analysis/Polyhedral/Dependences.h"

#include "llvm/ADT/SmallBitVector.h"

namespace mlir::pare {

using Accesses = SmallVector<const poly::Access *>;

/// Stands for the box around `elements`.
struct Footprint {
  const poly::Buffer *buffer;
  isl::set elements;
  /// The dimensions along which a subscript is not affine.
  llvm::SmallBitVector isWhole;
};
using Footprints = SmallVector<Footprint, 0>;

/// The accesses of `statements`, by buffer.
llvm::MapVector<const poly::Buffer *, Accesses>
getAccesses(const poly::Statements &statements);

/// A few boxes that hold what `accesses`, which are to one buffer, touch in
/// `instances`. Neighbours share one, while a row and a column get one each.
Footprints findFootprints(const Accesses &accesses,
                          const isl::union_set &instances);

Footprint getHull(ArrayRef<Footprint> footprints);

/// Whether the nest surely stores each element of `box` before it loads it.
bool isOverwritten(const poly::LoopModel &model, const Footprint &box);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_LOOPSTOOFFLOAD_FOOTPRINTS_H
