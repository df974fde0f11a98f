//===- DeviceBuffer.cpp - The device's copy of a buffer -------------------===//

#include "DeviceBuffer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using offload::BufferPart;

void DeviceBuffer::addPart(const BufferPart &part, bool isWritten) {
  host = offload::skipCasts(part.buffer);
  auto *same = llvm::find_if(parts, [&](const Part &other) {
    return other.listed.offsets == part.offsets &&
           other.listed.sizes == part.sizes;
  });
  if (same == parts.end())
    parts.push_back({part, isWritten});
  else
    same->isWritten |= isWritten;
}

bool DeviceBuffer::isWritten() const {
  return llvm::any_of(parts, [](const Part &part) { return part.isWritten; });
}

/// No step overflows, whatever the offsets and sizes are.
DeviceBuffer::Box DeviceBuffer::clamp(ImplicitLocOpBuilder &builder,
                                      const BufferPart &part,
                                      ValueRange shape) {
  auto min = [&](Value a, Value b) {
    return builder.createOrFold<arith::MinSIOp>(a, b);
  };
  auto max = [&](Value a, Value b) {
    return builder.createOrFold<arith::MaxSIOp>(a, b);
  };
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Box box;
  for (auto [offset, size, limit] :
       llvm::zip_equal(part.offsets, part.sizes, shape)) {
    Value begin = max(offset, zero);
    Value room = builder.createOrFold<arith::SubIOp>(limit, begin);
    Value shortfall = min(offset, zero);
    Value rest =
        builder.createOrFold<arith::AddIOp>(max(size, zero), shortfall);
    Value length = max(min(rest, room), zero);
    box.begin.push_back(begin);
    box.end.push_back(builder.createOrFold<arith::AddIOp>(begin, length));
  }
  return box;
}

DeviceBuffer::Box DeviceBuffer::buildHull(ImplicitLocOpBuilder &builder,
                                          ValueRange shape) const {
  if (parts.size() == 1)
    return parts.front().box;

  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Box hull{shape, SmallVector<Value>(shape.size(), zero)};
  for (const Part &part : parts) {
    const Box &box = part.box;
    Value isEmpty = arith::ConstantIntOp::create(builder, 0, /*width=*/1);
    for (auto [begin, end] : llvm::zip_equal(box.begin, box.end))
      isEmpty = builder.createOrFold<arith::OrIOp>(
          builder.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, begin,
                                              end),
          isEmpty);
    for (size_t d : llvm::seq(shape.size())) {
      hull.begin[d] = builder.createOrFold<arith::SelectOp>(
          isEmpty, hull.begin[d],
          builder.createOrFold<arith::MinSIOp>(hull.begin[d], box.begin[d]));
      hull.end[d] = builder.createOrFold<arith::SelectOp>(
          isEmpty, hull.end[d],
          builder.createOrFold<arith::MaxSIOp>(hull.end[d], box.end[d]));
    }
  }
  // If all parts are empty, the hull is still inside out.
  for (auto [begin, end] : llvm::zip_equal(hull.begin, hull.end))
    begin = builder.createOrFold<arith::MinSIOp>(begin, end);
  return hull;
}

SmallVector<Value> DeviceBuffer::translate(ImplicitLocOpBuilder &builder,
                                           ValueRange indices) const {
  SmallVector<Value> translated;
  for (auto [index, begin] : llvm::zip_equal(indices, origin))
    translated.push_back(builder.createOrFold<arith::SubIOp>(index, begin));
  return translated;
}

void DeviceBuffer::forEachElement(
    ImplicitLocOpBuilder &builder, const Box &box,
    function_ref<void(ValueRange)> buildBody) const {
  SmallVector<Value> ones(origin.size(),
                          arith::ConstantIndexOp::create(builder, 1));
  scf::buildLoopNest(
      builder, builder.getLoc(), box.begin, box.end, ones,
      [&](OpBuilder &, Location, ValueRange indices) { buildBody(indices); });
}

void DeviceBuffer::gather(ImplicitLocOpBuilder &builder) {
  auto hostType = cast<MemRefType>(host.getType());
  SmallVector<Value> shape;
  for (int64_t d : llvm::seq(hostType.getRank()))
    shape.push_back(builder.createOrFold<memref::DimOp>(host, d));
  for (Part &part : parts)
    part.box = clamp(builder, part.listed, shape);

  Box hull = buildHull(builder, shape);
  origin = hull.begin;
  sizes = translate(builder, hull.end);
  auto denseType =
      MemRefType::get(SmallVector<int64_t>(shape.size(), ShapedType::kDynamic),
                      hostType.getElementType());
  staging = memref::AllocOp::create(builder, denseType, sizes);

  for (const Part &part : parts)
    forEachElement(builder, part.box, [&](ValueRange indices) {
      Value element = memref::LoadOp::create(builder, host, indices);
      memref::StoreOp::create(builder, element, staging,
                              translate(builder, indices));
    });
}

Value DeviceBuffer::copyToDevice(ImplicitLocOpBuilder &builder, Value token) {
  auto alloc = gpu::AllocOp::create(builder, staging.getType(), token.getType(),
                                    token, sizes, /*symbolOperands=*/{},
                                    /*hostShared=*/false);
  device = alloc.getMemref();
  return gpu::MemcpyOp::create(builder, token.getType(), alloc.getAsyncToken(),
                               device, staging)
      .getAsyncToken();
}

Value DeviceBuffer::copyFromDevice(ImplicitLocOpBuilder &builder, Value token) {
  return gpu::MemcpyOp::create(builder, token.getType(), token, staging, device)
      .getAsyncToken();
}

Value DeviceBuffer::freeOnDevice(ImplicitLocOpBuilder &builder, Value token) {
  return gpu::DeallocOp::create(builder, token.getType(), token, device)
      .getAsyncToken();
}

void DeviceBuffer::scatter(ImplicitLocOpBuilder &builder) {
  for (const Part &part : parts) {
    if (!part.isWritten)
      continue;
    forEachElement(builder, part.box, [&](ValueRange indices) {
      Value element =
          memref::LoadOp::create(builder, staging, translate(builder, indices));
      memref::StoreOp::create(builder, element, host, indices);
    });
  }
  memref::DeallocOp::create(builder, staging);
}
