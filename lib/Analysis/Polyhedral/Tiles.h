//===- Tiles.h - Tiles that fit the caches ----------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_TILES_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_TILES_H

#include "Analysis/Polyhedral/PointLoops.h"

namespace mlir::pare::poly {

/// A loop over the tiles along an index. Tiles of size one need no point loop.
struct TileLoop {
  Index index;
  int64_t size;
  /// Inside the loop, the number of the tile in terms of dimensions.
  isl::pw_aff number = {};

  /// Gives each instance the number of its tile.
  Index getTileIndex(const IslContext &context) const;
};
using TileLoops = SmallVector<TileLoop, 0>;

/// The pieces in which a lone parallel loop is handed to threads.
constexpr int64_t kStripSize = 4096;
/// The rows that are read at once when nothing but a sum or a row is reused.
constexpr int64_t kStreams = 8;
constexpr int64_t kSquareTileSize = 32;

/// Tiles around the point loops of one statement.
TileLoops chooseTiles(const Statement &statement, const PointLoops &loops,
                      const Dependences &dependences,
                      const Processor &processor, bool mayThread);

/// Tiles along all of `order` whose slices fit in the second cache.
TileLoops chooseCacheTiles(const Statements &statements, const Indices &order,
                           bool isContiguous, const Processor &processor);

/// The size along the loop at `position` of tiles that `loops` fill with whole
/// register blocks. They are small, so that a diagonal crosses few of them.
int64_t chooseInteriorSize(const PointLoops &loops, unsigned position);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_TILES_H
