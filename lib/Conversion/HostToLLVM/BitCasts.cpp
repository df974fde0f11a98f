//===- BitCasts.cpp - Vectors of lanes with odd widths --------------------===//
//
//   vector.bitcast %v : vector<8xi3> to vector<3xi8>
//
// LLVM 22 folds such a cast of constants to wrong bits, or to invalid IR. So
// each lane of the result is put together by shifts, lowest bits first.
//
//===----------------------------------------------------------------------===//

#include "HostToLLVM.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

/// The bits of `vector`, as one dimension of integers.
static VectorType getBits(VectorType vector) {
  return VectorType::get(
      vector.getNumElements(),
      IntegerType::get(vector.getContext(), vector.getElementTypeBitWidth()));
}

static bool needsExpansion(VectorType from, VectorType to) {
  auto isPlain = [](VectorType type) {
    Type lane = type.getElementType();
    return !type.isScalable() &&
           (lane.isSignlessInteger() || isa<FloatType>(lane));
  };
  if (!isPlain(from) || !isPlain(to))
    return false;
  unsigned before = from.getElementTypeBitWidth(),
           after = to.getElementTypeBitWidth();
  // Two casts that LLVM merges must not make such a one either.
  return before != after &&
         !(llvm::has_single_bit(before) && llvm::has_single_bit(after));
}

static void expand(vector::BitCastOp op) {
  VectorType from = op.getSourceVectorType(), to = op.getResultVectorType();
  if (!needsExpansion(from, to))
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  int64_t before = from.getElementTypeBitWidth(),
          after = to.getElementTypeBitWidth();
  Value source = b.createOrFold<vector::ShapeCastOp>(
      getBits(from),
      b.createOrFold<arith::BitcastOp>(
          from.clone(getBits(from).getElementType()), op.getSource()));
  Type wide = b.getIntegerType(before + after), lane = b.getIntegerType(after);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(b, wide, value);
  };

  SmallVector<Value> lanes;
  for (int64_t position : llvm::seq(to.getNumElements())) {
    int64_t start = position * after;
    Value bits = constant(0);
    for (int64_t part = start / before; part * before < start + after; ++part) {
      Value own = arith::ExtUIOp::create(
          b, wide, vector::ExtractOp::create(b, source, part));
      int64_t shift = (part * before) - start;
      own = shift < 0 ? b.createOrFold<arith::ShRUIOp>(own, constant(-shift))
                      : b.createOrFold<arith::ShLIOp>(own, constant(shift));
      bits = b.createOrFold<arith::OrIOp>(bits, own);
    }
    lanes.push_back(arith::TruncIOp::create(b, lane, bits));
  }
  op.replaceAllUsesWith(b.createOrFold<arith::BitcastOp>(
      to, vector::FromElementsOp::create(b, to.clone(lane), lanes)));
  op.erase();
}

void pare::expandOddBitCasts(ModuleOp module) { module.walk(expand); }
