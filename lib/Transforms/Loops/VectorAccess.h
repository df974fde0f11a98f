//===- VectorAccess.h - Loads and stores of many lanes ----------*- C++ -*-===//

#ifndef PARE_LIB_TRANSFORMS_LOOPS_VECTORACCESS_H
#define PARE_LIB_TRANSFORMS_LOOPS_VECTORACCESS_H

#include "mlir/IR/Builders.h"

namespace mlir::pare {

/// The elements that the lanes of a vector touch.
struct VectorAccess {
  enum class Order { Forward, Backward, Scattered };

  Location loc;
  TypedValue<MemRefType> buffer;
  int64_t width;
  Order order;
  /// Those of the first lane, or vectors if the elements are scattered.
  SmallVector<Value> indices;
  /// Null if all lanes are active, as they must be for a backward access.
  Value mask;

  Value load(OpBuilder &builder) const;
  void store(OpBuilder &builder, Value vector) const;
};

} // namespace mlir::pare

#endif // PARE_LIB_TRANSFORMS_LOOPS_VECTORACCESS_H
