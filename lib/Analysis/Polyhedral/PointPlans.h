//===- PointPlans.h - The steps inside a tile -------------------*- C++ -*-===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_POINTPLANS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_POINTPLANS_H

#include "Analysis/Polyhedral/Tiles.h"

namespace mlir::pare::poly {

/// Nests `loops` around `statement`. If they pack operands, `tiles` must have
/// a tile for each loop with a role.
Plans planPointLoops(IslContext &context, const Statement &statement,
                     const PointLoops &loops, ArrayRef<TileLoop> tiles);

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_POINTPLANS_H
