//===- Elements.h - Whether two accesses of a nest meet ---------*- C++ -*-===//
//
// Answers hold under the guard of a model that has these accesses: different
// buffers are disjoint, and no subscript wraps. No op with a result may be
// erased between two questions.
//
//===----------------------------------------------------------------------===//

#ifndef PARE_LIB_ANALYSIS_POLYHEDRAL_ELEMENTS_H
#define PARE_LIB_ANALYSIS_POLYHEDRAL_ELEMENTS_H

#include "Analysis/Polyhedral/AffineNest.h"

namespace mlir::pare::poly {

class Elements {
public:
  Elements(IslContext &context, Operation *root) : nest(context, root) {}

  /// Whether the model knows in just which iterations the regions of `op` run.
  bool isExact(Operation *op);
  /// Whether `access` has affine subscripts, and a buffer from outside.
  bool isAffine(Operation *access);
  /// Whether two accesses in one block always touch the same element.
  bool areSame(Operation *lhs, Operation *rhs);
  /// Whether two accesses may touch one element in one run of `block`.
  bool mayMeet(Operation *lhs, Operation *rhs, Block *block);

  enum class Touch : uint8_t { Write, ReadOrWrite };
  /// Whether one of `ops`, or an op in them, may touch the element of `access`.
  /// That is an op of the same block.
  bool mayTouch(llvm::iterator_range<Block::iterator> ops, Operation *access,
                Touch touch);

private:
  isl::set getFootprint(Operation *access, Block *block);

  AffineNest nest;
  SmallVector<isl::id> coordinates;
};

} // namespace mlir::pare::poly

#endif // PARE_LIB_ANALYSIS_POLYHEDRAL_ELEMENTS_H
