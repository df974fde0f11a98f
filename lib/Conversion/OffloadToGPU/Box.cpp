//===- Box.cpp - Code that computes with boxes of elements ----------------===//

#include "Box.h"

#include "pare/Support/Addresses.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using offload::BufferPart;

Box BoxBuilder::getEmptyBox(size_t rank) {
  SmallVector<Value> zeros(rank, index(0));
  return {zeros, zeros};
}

Box BoxBuilder::getWhole(Value buffer) {
  int64_t rank = cast<MemRefType>(buffer.getType()).getRank();
  if (rank == 0)
    return {{index(0)}, {index(1)}};
  Box box = getEmptyBox(rank);
  for (int64_t d : llvm::seq(rank))
    box.end[d] = createOrFold<memref::DimOp>(buffer, d);
  return box;
}

Box BoxBuilder::clamp(const BufferPart &part) {
  Box box = getWhole(part.buffer);
  Value zero = box.begin.front();
  for (auto [d, offset, size] : llvm::enumerate(part.offsets, part.sizes)) {
    Value limit = box.end[d];
    box.begin[d] = min(max(offset, zero), limit);
    Value length = max(size, zero);
    Value rest = max(add(length, min(offset, zero)), zero);
    box.end[d] = add(box.begin[d], min(rest, sub(limit, box.begin[d])));
  }
  return box;
}

Box BoxBuilder::getHull(const Box &a, const Box &b) {
  Box hull;
  for (size_t d : llvm::seq(a.getRank())) {
    hull.begin.push_back(min(a.begin[d], b.begin[d]));
    hull.end.push_back(max(a.end[d], b.end[d]));
  }
  hull = select(isEmpty(b), a, hull);
  return select(isEmpty(a), b, hull);
}

Box BoxBuilder::getHull(ArrayRef<BufferPart> parts) {
  Box hull = clamp(parts.front());
  for (const BufferPart &part : parts.drop_front())
    hull = getHull(hull, clamp(part));
  return hull;
}

Box BoxBuilder::intersect(const Box &a, const Box &b) {
  Box box;
  for (size_t d : llvm::seq(a.getRank())) {
    box.begin.push_back(max(a.begin[d], b.begin[d]));
    box.end.push_back(max(min(a.end[d], b.end[d]), box.begin[d]));
  }
  return box;
}

Box BoxBuilder::select(Value condition, const Box &a, const Box &b) {
  Box box;
  for (size_t d : llvm::seq(a.getRank())) {
    box.begin.push_back(select(condition, a.begin[d], b.begin[d]));
    box.end.push_back(select(condition, a.end[d], b.end[d]));
  }
  return box;
}

Value BoxBuilder::isEmpty(const Box &box) {
  Value any = flag(false);
  for (auto [begin, end] : llvm::zip_equal(box.begin, box.end))
    any = either(equal(begin, end), any);
  return any;
}

Value BoxBuilder::contains(const Box &outer, const Box &inner) {
  Value sticksOut = flag(false);
  for (size_t d : llvm::seq(outer.getRank())) {
    sticksOut = either(less(inner.begin[d], outer.begin[d]), sticksOut);
    sticksOut = either(less(outer.end[d], inner.end[d]), sticksOut);
  }
  return negate(sticksOut);
}

SmallVector<Value> BoxBuilder::shift(ValueRange indices, ValueRange origin) {
  SmallVector<Value> shifted;
  for (auto [at, begin] : llvm::zip_equal(indices, origin))
    shifted.push_back(sub(at, begin));
  return shifted;
}

Value BoxBuilder::real(double value) {
  return arith::ConstantOp::create(*this, getF64FloatAttr(value));
}

Value BoxBuilder::toReal(Value count) {
  return createOrFold<arith::SIToFPOp>(
      getF64Type(), createOrFold<arith::IndexCastOp>(getI64Type(), count));
}

Value BoxBuilder::getVolume(const Box &box) {
  Value volume = real(1);
  for (Value size : getSizes(box))
    volume = createOrFold<arith::MulFOp>(toReal(size), volume);
  return volume;
}

Value BoxBuilder::isAtMost(Value volume, double factor, Value other) {
  return createOrFold<arith::CmpFOp>(
      arith::CmpFPredicate::OLE, volume,
      createOrFold<arith::MulFOp>(other, real(factor)));
}
