//===- Fusion.h - Bands that share what they stream through -----*- C++ -*-===//
//
// Two loop nests that each read a matrix once wait for memory twice. They are
// fused strip by strip, not iteration by iteration: the second finds a few rows
// still in the cache, and each keeps the inner loops that suit it.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_FUSION_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_FUSION_H

#include "Analysis/Polyhedral/Tiles.h"

namespace mlir::pare::poly {

/// Bands that run one after another on each strip of rows.
struct Fusion {
  /// How many of the bands take part.
  size_t count;
  TileLoop strips;
};

/// Fuses a prefix of `bands`, if that is legal and saves a trip through memory.
/// With `keepParallel`, the strips must be independent.
std::optional<Fusion> findFusion(ArrayRef<Band> bands,
                                 const Dependences &dependences,
                                 const Indices &fixed, bool keepParallel);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_FUSION_H
