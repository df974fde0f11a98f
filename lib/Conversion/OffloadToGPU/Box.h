//===- Box.h - Code that computes with boxes of elements --------*- C++ -*-===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_BOX_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_BOX_H

#include "Kernels/IndexBuilder.h"

#include "pare/Dialect/Offload/IR/OffloadOps.h"

namespace mlir::pare {

/// In each dimension, 0 <= begin <= end <= the buffer's size. So no arithmetic
/// on boxes overflows. A buffer of rank 0 counts as one of rank 1.
struct Box {
  SmallVector<Value> begin, end;

  size_t getRank() const { return begin.size(); }
};

class BoxBuilder : public IndexBuilder {
public:
  using IndexBuilder::IndexBuilder;
  using IndexBuilder::select;

  Box getEmptyBox(size_t rank);
  Box getWhole(Value buffer);
  /// What lies within the buffer of any offsets and sizes.
  Box clamp(const offload::BufferPart &part);
  Box getHull(const Box &a, const Box &b);
  Box getHull(ArrayRef<offload::BufferPart> parts);
  Box intersect(const Box &a, const Box &b);
  Box select(Value condition, const Box &a, const Box &b);

  Value isEmpty(const Box &box);
  /// May be false for an empty `inner`.
  Value contains(const Box &outer, const Box &inner);
  /// `indices`, counted from `origin`.
  SmallVector<Value> shift(ValueRange indices, ValueRange origin);
  SmallVector<Value> getSizes(const Box &box) {
    return shift(box.end, box.begin);
  }

  /// An `f64`, since a view may repeat its elements any number of times.
  Value getVolume(const Box &box);
  Value real(double value);
  Value toReal(Value count);
  /// Whether `volume <= factor * other`.
  Value isAtMost(Value volume, double factor, Value other);
};

} // namespace mlir::pare

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_BOX_H
