//===- AddressTests.h - Whether buffers overlap, or are one -----*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_ADDRESSTESTS_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_ADDRESSTESTS_H

#include "mlir/IR/Operation.h"

namespace mlir::pare {

/// Replaces `offload.overlap` and `offload.same` by arithmetic on addresses.
void lowerAddressTests(Operation *root);

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_ADDRESSTESTS_H
