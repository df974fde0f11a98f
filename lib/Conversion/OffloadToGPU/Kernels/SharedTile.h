//===- SharedTile.h - Boxes that a block keeps in shared memory -*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_SHAREDTILE_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_SHAREDTILE_H

#include "Indices.h"

#include "pare/Support/Addresses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::pare::kernel {

/// A load whose subscripts are linear.
struct LinearLoad {
  memref::LoadOp op;
  SmallVector<Linear, 2> coordinates;

  bool variesWith(Value variable) const;
  /// Whether it moves by one element in memory as `variable` does.
  bool isContiguousAlong(Value variable) const;
};

/// How many consecutive values a block takes of a grid index or a counter.
struct Span {
  Value variable;
  int64_t size;
  /// Of those, one thread takes so many in a row.
  int64_t run = 1;
};

/// The box of a buffer that some loads touch while variables cross their spans.
struct SharedTile {
  TypedValue<MemRefType> buffer;
  /// Its first element, if each variable stands for the start of its span.
  SmallVector<Linear, 2> corner;
  SmallVector<int64_t> shape;
  /// The layout in shared memory.
  SmallVector<int64_t> strides;
  int64_t size = 0;
  /// A load's place there is its offset, plus each variable's step times how
  /// far into its span it is.
  llvm::SmallMapVector<Operation *, int64_t, 2> offsets;
  llvm::SmallMapVector<Value, int64_t, 4> steps;

  int64_t getVolume() const { return llvm::product_of(shape); }
  int64_t getBytes() const;
};
using SharedTiles = SmallVector<SharedTile, 0>;

/// Gives the loads tiles, one for those that differ by small constants. The
/// first of `spans` that a tile varies with becomes contiguous in it. Nothing
/// if the tiles exceed `maxBytes`, or one is mostly gaps.
std::optional<SharedTiles> layOutTiles(ArrayRef<LinearLoad> loads,
                                       ArrayRef<Span> spans, int64_t maxBytes);

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_SHAREDTILE_H
