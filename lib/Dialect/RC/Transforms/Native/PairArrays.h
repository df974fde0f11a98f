//===- PairArrays.h - Pairing on native objects -----------------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRARRAYS_H
#define PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRARRAYS_H

#include "../Report.h"

namespace mlir::pare::rc {

void pairArrays(Operation *root, Tally &tally);

} // namespace mlir::pare::rc

#endif // PARE_LIB_DIALECT_RC_TRANSFORMS_NATIVE_PAIRARRAYS_H
