//===- Addresses.h - Where buffers lie in memory ----------------*- C++ -*-===//

#ifndef PARE_SUPPORT_ADDRESSES_H
#define PARE_SUPPORT_ADDRESSES_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pare {

/// The bytes between neighbours in an array of `type`, a scalar, or of the
/// elements of `type`.
unsigned getElementBytes(Type type);

/// The addresses of a buffer's first byte, and of the one after its last. They
/// may wrap for an empty buffer.
struct ByteRange {
  Value first;
  Value end;
};

ByteRange createByteRange(OpBuilder &builder,
                          memref::ExtractStridedMetadataOp layout);

Value createAreDisjoint(OpBuilder &builder, Location loc, const ByteRange &lhs,
                        const ByteRange &rhs);

} // namespace mlir::pare

#endif // PARE_SUPPORT_ADDRESSES_H
