//===- Slice.h - The elements that one access may touch ---------*- C++ -*-===//

#ifndef PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_SLICE_H
#define PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_SLICE_H

#include "Accesses.h"

namespace mlir::pare::offload {

/// The integers from `base + first` to `base + last`. A null base is zero.
struct Span {
  bool operator==(const Span &) const = default;

  Value base;
  int64_t first, last;
};

/// What a load or a store may touch during one run of an op: one index in each
/// dimension whose subscript is fixed, a span in each where it varies little,
/// and all of the others.
struct Slice {
  /// Gives nothing if that would be the whole of a buffer with dimensions.
  static std::optional<Slice> get(const Access &access, Operation *op);

  BufferPart buildPart(OpBuilder &builder, Location loc) const;
  /// The one element, by its indices in `view`, a reshaping of the buffer.
  BufferPart buildPartOf(Value view, OpBuilder &builder, Location loc) const;
  bool isFixed(AffineExpr subscript) const;
  bool isOneElement() const;
  bool operator==(const Slice &) const = default;

  Value buffer;
  AffineMap subscripts;
  /// Those that vary are null.
  SmallVector<Value> operands;
  /// By dimension.
  SmallVector<std::optional<Span>> spans;
  /// Which of the buffers that take turns in `buffer` is meant.
  Value origin;
};

} // namespace mlir::pare::offload

#endif // PARE_LIB_DIALECT_OFFLOAD_TRANSFORMS_SLICE_H
