//===- Interior.h - Tiles that are clear of a diagonal ----------*- C++ -*-===//
//
// In a factorization or a triangular product, dependences rule out register
// blocks. But they occur only in the few tiles on a diagonal, the border.
// All other tiles are as simple as those of a matrix product.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_INTERIOR_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_INTERIOR_H

#include "Analysis/Polyhedral/Tiles.h"

namespace mlir::pare::poly {

/// A statement, and the point loops that it has in interior tiles.
struct IdealStatement {
  const Statement *statement;
  PointLoops loops;
};

/// The tiles in which some of `ideals` cannot run its loops on its own, or in
/// which another of `statements` runs. This is a set of the tiles' `number`s,
/// and `dependences` are those within one tile.
isl::set findBorderTiles(IslContext &context, const Statements &statements,
                         ArrayRef<IdealStatement> ideals,
                         ArrayRef<TileLoop> tiles,
                         const Dependences &dependences);

/// The tiles in which `instances` lie for some values of the parameters, or a
/// superset.
isl::set findTiles(IslContext &context, const isl::union_set &instances,
                   ArrayRef<TileLoop> tiles);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_INTERIOR_H
