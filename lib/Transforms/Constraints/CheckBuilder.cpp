//===- CheckBuilder.cpp - Building the checks of one op -------------------===//

#include "CheckBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::pare;

static constexpr unsigned kWideBits = 128;
/// A flattened vector may need a constant with one entry for each lane.
static constexpr uint64_t kMaxFlattenedLanes = 1 << 16;

CheckBuilder::CheckBuilder(Operation *checked)
    : checked(checked), location(checked->getLoc()),
      builder(checked->getContext()) {
  builder.setInsertionPointToEnd(&pending);
}

void CheckBuilder::require(Value condition, const Twine &failure) {
  std::string message =
      (checked->getName().getStringRef() + ": " + failure).str();
  if (matchPattern(condition, m_One()))
    return folded.push_back(message);
  if (isa<VectorType>(condition.getType()))
    condition = create<vector::ReductionOp>(vector::CombiningKind::AND,
                                            flatten(condition));
  create<cf::AssertOp>(condition, message);
  ++numChecks;
}

void CheckBuilder::commit(Operation *anchor) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(pending)))
    if (isOpTriviallyDead(&op))
      op.erase();
  anchor->getBlock()->getOperations().splice(anchor->getIterator(),
                                             pending.getOperations());
}

Value CheckBuilder::constant(Type type, const APInt &value) {
  Attribute scalar = builder.getIntegerAttr(getElementTypeOrSelf(type), value);
  auto shaped = dyn_cast<ShapedType>(type);
  return create<arith::ConstantOp>(cast<TypedAttr>(
      shaped ? DenseElementsAttr::get(shaped, scalar) : scalar));
}

Value CheckBuilder::constant(Type type, int64_t value) {
  unsigned width = ConstantIntRanges::getStorageBitwidth(type);
  return constant(type, APInt(64, value, /*isSigned=*/true).sextOrTrunc(width));
}

Value CheckBuilder::index(int64_t value) {
  return create<arith::ConstantIndexOp>(value);
}

Value CheckBuilder::index(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return dynamic;
  return index(cast<IntegerAttr>(cast<Attribute>(value)).getInt());
}

SmallVector<Value> CheckBuilder::indices(ArrayRef<OpFoldResult> values) {
  return llvm::map_to_vector(values,
                             [&](OpFoldResult value) { return index(value); });
}

Value CheckBuilder::boolean(bool value) {
  return create<arith::ConstantOp>(builder.getBoolAttr(value));
}

Value CheckBuilder::compare(Predicate predicate, Value lhs, Value rhs) {
  return fold<arith::CmpIOp>(predicate, lhs, rhs);
}

Value CheckBuilder::compare(Predicate predicate, Value lhs, int64_t rhs) {
  return compare(predicate, lhs, constant(lhs.getType(), rhs));
}

Value CheckBuilder::both(Value lhs, Value rhs) {
  // The folders expect a constant on the right.
  if (matchPattern(lhs, m_Constant()))
    std::swap(lhs, rhs);
  return fold<arith::AndIOp>(lhs, rhs);
}

Value CheckBuilder::either(Value lhs, Value rhs) {
  if (matchPattern(lhs, m_Constant()))
    std::swap(lhs, rhs);
  return fold<arith::OrIOp>(lhs, rhs);
}

Value CheckBuilder::widen(Value value) {
  return fold<arith::IndexCastOp>(builder.getIntegerType(kWideBits), value);
}

Value CheckBuilder::product(ValueRange sizes) {
  Type wide = builder.getIntegerType(kWideBits);
  Value result = sizes.empty() ? constant(wide, 1) : widen(sizes.front());
  for (size_t i = 1; i < sizes.size(); ++i) {
    if (i > 1)
      result = fold<arith::MinUIOp>(
          result, constant(wide, APInt::getOneBitSet(kWideBits, 63)));
    result = fold<arith::MulIOp>(result, widen(sizes[i]));
  }
  return result;
}

Value CheckBuilder::size(Value memref, unsigned dimension) {
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dimension))
    return index(type.getDimSize(dimension));
  return create<memref::DimOp>(memref, index(dimension));
}

SmallVector<Value> CheckBuilder::sizes(Value memref) {
  unsigned rank = cast<MemRefType>(memref.getType()).getRank();
  return llvm::map_to_vector(llvm::seq(rank), [&](unsigned dimension) {
    return size(memref, dimension);
  });
}

Value CheckBuilder::evaluate(AffineExpr expr, unsigned numDims,
                             ValueRange operands) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return index(number.getValue());
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operands[numDims + symbol.getPosition()];
  return create<affine::AffineApplyOp>(
      AffineMap::get(numDims, operands.size() - numDims, expr), operands);
}

Value CheckBuilder::flatten(Value vector) {
  auto type = cast<VectorType>(vector.getType());
  if (type.getRank() == 1)
    return vector;
  return create<vector::ShapeCastOp>(
      VectorType::get(type.getNumElements(), type.getElementType()), vector);
}

bool CheckBuilder::canFlatten(VectorType type) {
  uint64_t lanes = 1;
  for (uint64_t size : type.getShape())
    lanes = llvm::SaturatingMultiply(lanes, size);
  return type.getRank() == 1 ||
         (!type.isScalable() && lanes <= kMaxFlattenedLanes);
}
