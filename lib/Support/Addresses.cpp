//===- Addresses.cpp - Where buffers lie in memory ------------------------===//

#include "pare/Support/Addresses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pare;

unsigned pare::getElementBytes(Type type) {
  constexpr unsigned kMaxAlignment = 16;
  Type element = getElementTypeOrSelf(type);
  unsigned bits = element.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : element.getIntOrFloatBitWidth();
  unsigned bytes = std::max(llvm::divideCeil(bits, 8), 1U);
  return llvm::alignTo(bytes, std::min(llvm::bit_ceil(bytes), kMaxAlignment));
}

ByteRange pare::createByteRange(OpBuilder &builder,
                                memref::ExtractStridedMetadataOp layout) {
  ImplicitLocOpBuilder b(layout.getLoc(), builder);
  auto add = [&](Value lhs, Value rhs) {
    return b.createOrFold<arith::AddIOp>(lhs, rhs);
  };
  auto buffer = cast<TypedValue<MemRefType>>(layout.getSource());
  Value zero = arith::ConstantIndexOp::create(b, 0);
  Value one = arith::ConstantIndexOp::create(b, 1);
  Value lowest = layout.getOffset(), highest = lowest;
  for (auto [size, stride] :
       llvm::zip_equal(layout.getSizes(), layout.getStrides())) {
    Value reach = b.createOrFold<arith::MulIOp>(
        b.createOrFold<arith::SubIOp>(size, one), stride);
    if (!buffer.getType().getLayout().isIdentity()) {
      lowest = add(lowest, b.createOrFold<arith::MinSIOp>(reach, zero));
      reach = b.createOrFold<arith::MaxSIOp>(reach, zero);
    }
    highest = add(highest, reach);
  }

  Value base = b.createOrFold<memref::ExtractAlignedPointerAsIndexOp>(buffer);
  Value bytes =
      arith::ConstantIndexOp::create(b, getElementBytes(buffer.getType()));
  auto getAddress = [&](Value element) {
    return add(base, b.createOrFold<arith::MulIOp>(element, bytes));
  };
  return {getAddress(lowest), getAddress(add(highest, one))};
}

Value pare::createAreDisjoint(OpBuilder &builder, Location loc,
                              const ByteRange &lhs, const ByteRange &rhs) {
  auto precedes = [&](const ByteRange &first, const ByteRange &second) {
    return builder.createOrFold<arith::CmpIOp>(loc, arith::CmpIPredicate::ule,
                                               first.end, second.first);
  };
  Value isBelow = precedes(lhs, rhs);
  return builder.createOrFold<arith::OrIOp>(loc, isBelow, precedes(rhs, lhs));
}
