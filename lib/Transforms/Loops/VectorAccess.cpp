//===- VectorAccess.cpp - Loads and stores of many lanes ------------------===//

#include "VectorAccess.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
/// The operands of a gather or a scatter, which index one dimension only.
struct FlatAccess {
  FlatAccess(OpBuilder &builder, const VectorAccess &access);

  Value buffer;
  Value zero;
  Value offsets;
  Value mask;
};
} // namespace

FlatAccess::FlatAccess(OpBuilder &outer, const VectorAccess &access)
    : mask(access.mask) {
  ImplicitLocOpBuilder builder(access.loc, outer);
  auto spread = [&](Value scalar) -> Value {
    return vector::BroadcastOp::create(
        builder, VectorType::get(access.width, scalar.getType()), scalar);
  };
  auto metadata =
      memref::ExtractStridedMetadataOp::create(builder, access.buffer);
  zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);
  Value end = arith::AddIOp::create(builder, metadata.getOffset(), one);
  offsets = spread(metadata.getOffset());
  for (auto [index, size, stride] : llvm::zip_equal(
           access.indices, metadata.getSizes(), metadata.getStrides())) {
    offsets = arith::AddIOp::create(
        builder, offsets,
        arith::MulIOp::create(builder, index, spread(stride)));
    Value reach = arith::MulIOp::create(
        builder, arith::SubIOp::create(builder, size, one), stride);
    end = arith::AddIOp::create(builder, end,
                                arith::MaxSIOp::create(builder, reach, zero));
  }
  buffer = memref::ReinterpretCastOp::create(
      builder,
      MemRefType::get({ShapedType::kDynamic},
                      access.buffer.getType().getElementType()),
      metadata.getBaseBuffer(), OpFoldResult(builder.getIndexAttr(0)),
      ArrayRef<OpFoldResult>(end),
      ArrayRef<OpFoldResult>(builder.getIndexAttr(1)));
  if (!mask)
    mask = spread(arith::ConstantIntOp::create(builder, 1, /*width=*/1));
}

static SmallVector<Value> getLowestElement(OpBuilder &builder,
                                           const VectorAccess &access) {
  SmallVector<Value> indices = access.indices;
  if (access.order == VectorAccess::Order::Backward)
    indices.back() = arith::SubIOp::create(
        builder, access.loc, indices.back(),
        arith::ConstantIndexOp::create(builder, access.loc, access.width - 1));
  return indices;
}

/// Turns the order of lanes into that of addresses, or back.
static Value reorder(OpBuilder &builder, const VectorAccess &access,
                     Value vector) {
  if (access.order == VectorAccess::Order::Forward)
    return vector;
  auto lanes = llvm::to_vector(llvm::seq(access.width));
  std::reverse(lanes.begin(), lanes.end());
  return vector::ShuffleOp::create(builder, access.loc, vector, vector, lanes);
}

Value VectorAccess::load(OpBuilder &builder) const {
  auto type = VectorType::get(width, buffer.getType().getElementType());
  Value zeros =
      arith::ConstantOp::create(builder, loc, builder.getZeroAttr(type));
  if (order == Order::Scattered) {
    FlatAccess flat(builder, *this);
    return vector::GatherOp::create(builder, loc, type, flat.buffer, flat.zero,
                                    flat.offsets, flat.mask, zeros);
  }
  if (mask)
    return vector::MaskedLoadOp::create(builder, loc, type, buffer, indices,
                                        mask, zeros);
  return reorder(builder, *this,
                 vector::LoadOp::create(builder, loc, type, buffer,
                                        getLowestElement(builder, *this)));
}

void VectorAccess::store(OpBuilder &builder, Value vector) const {
  if (order == Order::Scattered) {
    FlatAccess flat(builder, *this);
    vector::ScatterOp::create(builder, loc, Type(), flat.buffer, flat.zero,
                              flat.offsets, flat.mask, vector);
  } else if (mask) {
    vector::MaskedStoreOp::create(builder, loc, buffer, indices, mask, vector);
  } else {
    Value ordered = reorder(builder, *this, vector);
    vector::StoreOp::create(builder, loc, ordered, buffer,
                            getLowestElement(builder, *this));
  }
}
