//===- Slice.cpp - The elements that one access may touch -----------------===//

#include "Slice.h"

#include "Buffers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

bool Slice::isFixed(AffineExpr subscript) const {
  unsigned numDims = subscripts.getNumDims();
  for (auto [at, operand] : llvm::enumerate(operands))
    if (!operand && (at < numDims ? subscript.isFunctionOfDim(at)
                                  : subscript.isFunctionOfSymbol(at - numDims)))
      return false;
  // Any other may divide by zero in a loop that does not run.
  return subscript.isPureAffine();
}

bool Slice::isOneElement() const {
  return llvm::all_of(subscripts.getResults(),
                      [&](AffineExpr it) { return isFixed(it); });
}

std::optional<Slice> Slice::get(const Access &access, Operation *op) {
  Slice slice{access.target, {}, {}};
  auto setIndices = [&](ValueRange indices, size_t vectorRank) {
    slice.subscripts =
        AffineMap::getMultiDimIdentityMap(indices.size(), op->getContext());
    slice.operands =
        indices.drop_back(std::min<size_t>(vectorRank, indices.size()));
    slice.operands.resize(indices.size());
  };
  llvm::TypeSwitch<Operation *>(access.op)
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto it) { setIndices(it.getIndices(), 0); })
      .Case<vector::LoadOp, vector::MaskedLoadOp, vector::MaskedStoreOp,
            vector::StoreOp>([&](auto it) {
        setIndices(it.getIndices(), it.getVectorType().getRank());
      })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto it) {
        slice.operands = it.getMapOperands();
        slice.subscripts = it.getAffineMap();
      });
  if (!slice.subscripts || !isDefinedOutside(slice.buffer, op))
    return std::nullopt;
  for (Value &operand : slice.operands)
    if (operand && !isDefinedOutside(operand, op))
      operand = nullptr;
  if (slice.subscripts.getNumResults() > 0 &&
      llvm::none_of(slice.subscripts.getResults(),
                    [&](AffineExpr it) { return slice.isFixed(it); }))
    return std::nullopt;
  return slice;
}

BufferPart Slice::buildPart(OpBuilder &builder, Location loc) const {
  ArrayRef<Value> dims = ArrayRef(operands).take_front(subscripts.getNumDims());
  ArrayRef<Value> symbols = ArrayRef(operands).drop_front(dims.size());
  BufferPart part{buffer, {}, {}};
  for (auto [dim, subscript] : llvm::enumerate(subscripts.getResults())) {
    if (isFixed(subscript)) {
      part.offsets.push_back(
          affine::expandAffineExpr(builder, loc, subscript, dims, symbols));
      part.sizes.push_back(arith::ConstantIndexOp::create(builder, loc, 1));
    } else {
      part.offsets.push_back(arith::ConstantIndexOp::create(builder, loc, 0));
      part.sizes.push_back(
          builder.createOrFold<memref::DimOp>(loc, buffer, dim));
    }
  }
  return part;
}
