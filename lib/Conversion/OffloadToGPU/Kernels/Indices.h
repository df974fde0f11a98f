//===- Indices.h - How the integers of a launch vary ------------*- C++ -*-===//
//
// These take a launch whose invariant integers have been hoisted, so that a
// value is the same for all points if it comes from outside.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDICES_H
#define PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDICES_H

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::pare::kernel {

/// A sum of multiples of grid indices, counters of loops and values from
/// outside the launch. It is one coordinate of an access: `a[i * n + j]` has
/// two, though its buffer has one dimension.
struct Linear {
  unsigned dim = 0;
  /// The subscript of `dim` has the sum times these, modulo 2^64.
  SmallVector<Value, 2> stride = {};
  llvm::SmallMapVector<Value, int64_t, 4> factors = {};
  int64_t constant = 0;

  bool differsByConstant(const Linear &other) const;
};

/// The coordinates of `subscripts`, of which the last has no stride. Nothing if
/// one has another form.
std::optional<SmallVector<Linear, 2>> getCoordinates(ValueRange subscripts,
                                                     offload::LaunchOp launch);

/// Whether `index` is made of a few sums, differences, minima and maxima of
/// grid indices and values from outside. It then differs little between
/// neighbouring points, and cannot wrap in a kernel with 32-bit indices.
bool isSmooth(Value index, offload::LaunchOp launch);

/// Builds bounds on what the launch computes within a box of its grid.
class GridBox {
public:
  GridBox(ImplicitLocOpBuilder &builder, offload::LaunchOp launch,
          ValueRange first, ValueRange sizes);

  /// These take a smooth index.
  Value getLeast(Value index) { return getExtreme(index, false); }
  Value getGreatest(Value index) { return getExtreme(index, true); }
  /// False only if `condition` is false at each point. Null if nothing is
  /// known.
  Value mayHold(Value condition, unsigned depth = 0);

private:
  Value getExtreme(Value index, bool isGreatest);

  ImplicitLocOpBuilder &builder;
  offload::LaunchOp launch;
  SmallVector<Value> first, last;
};

} // namespace mlir::pare::kernel

#endif // PARE_LIB_CONVERSION_OFFLOADTOGPU_KERNELS_INDICES_H
