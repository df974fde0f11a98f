//===- Slice.cpp - The elements that one access may touch -----------------===//

#include "Slice.h"

#include "Buffers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

/// A span has at most so many indices, and a quarter of its dimension. For a
/// slice is sent after each run of its op, while an eviction happens once.
static constexpr int64_t kMaxWidth = 128, kLeastParts = 4;
/// Within these, no span of an `i32` overflows.
static constexpr unsigned kMaxSteps = 32, kConstantBits = 26;

namespace {
/// Finds the spans of integers during one run of `scope`.
struct SpanFinder {
  std::optional<Span> find(Value value);
  std::optional<Span> find(AffineExpr expr, AffineMap map, ValueRange operands);
  std::optional<Span> findByDefinition(Value value);

  Operation *scope;
  unsigned stepsLeft = kMaxSteps;
};
} // namespace

static std::optional<Span> getSpan(int64_t constant) {
  if (!llvm::isIntN(kConstantBits, constant))
    return std::nullopt;
  return Span{nullptr, constant, constant};
}

static std::optional<Span> add(std::optional<Span> lhs,
                               std::optional<Span> rhs) {
  if (!lhs || !rhs || (lhs->base && rhs->base))
    return std::nullopt;
  return Span{lhs->base ? lhs->base : rhs->base, lhs->first + rhs->first,
              lhs->last + rhs->last};
}

static std::optional<Span> negate(std::optional<Span> span) {
  if (!span || span->base)
    return std::nullopt;
  return Span{nullptr, -span->last, -span->first};
}

/// Bounds in the other order could wrap around, and then be far apart.
static std::optional<Span> between(std::optional<Span> lower,
                                   std::optional<Span> upper) {
  if (!lower || !upper || lower->base != upper->base ||
      lower->last >= upper->first)
    return std::nullopt;
  return Span{lower->base, lower->first, upper->last - 1};
}

std::optional<Span> SpanFinder::find(AffineExpr expr, AffineMap map,
                                     ValueRange operands) {
  if (stepsLeft == 0)
    return std::nullopt;
  --stepsLeft;
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return getSpan(constant.getValue());
  Value operand;
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    operand = operands[dim.getPosition()];
  else if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    operand = operands[map.getNumDims() + symbol.getPosition()];
  if (expr.getKind() != AffineExprKind::Add)
    return operand ? find(operand) : std::nullopt;
  auto sum = cast<AffineBinaryOpExpr>(expr);
  std::optional<Span> lhs = find(sum.getLHS(), map, operands);
  return add(lhs, find(sum.getRHS(), map, operands));
}

std::optional<Span> SpanFinder::findByDefinition(Value value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return getSpan(*constant);
  if (auto cast = value.getDefiningOp<arith::IndexCastOp>())
    return find(cast.getIn());
  if (Operation *op = value.getDefiningOp();
      isa_and_present<arith::AddIOp, arith::SubIOp>(op)) {
    std::optional<Span> lhs = find(op->getOperand(0));
    std::optional<Span> rhs = find(op->getOperand(1));
    return add(lhs, isa<arith::AddIOp>(op) ? rhs : negate(rhs));
  }
  if (isDefinedOutside(value, scope))
    return std::nullopt;
  if (scf::ForOp loop = scf::getForInductionVarOwner(value);
      loop && !loop.getUnsignedCmp()) {
    std::optional<Span> lower = find(loop.getLowerBound());
    return between(lower, find(loop.getUpperBound()));
  }
  affine::AffineForOp loop = affine::getForInductionVarOwner(value);
  if (!loop)
    return std::nullopt;
  // The counter keeps to each of several bounds, so any pair will do.
  AffineMap lowerMap = loop.getLowerBoundMap();
  AffineMap upperMap = loop.getUpperBoundMap();
  std::optional<Span> lower =
      find(lowerMap.getResult(0), lowerMap, loop.getLowerBoundOperands());
  return between(lower, find(upperMap.getResult(0), upperMap,
                             loop.getUpperBoundOperands()));
}

std::optional<Span> SpanFinder::find(Value value) {
  Type type = value.getType();
  if (stepsLeft == 0 ||
      !(type.isIndex() || type.isInteger(32) || type.isInteger(64)))
    return std::nullopt;
  --stepsLeft;
  std::optional<Span> span = findByDefinition(value);
  if (!span && isDefinedOutside(value, scope))
    span = Span{value, 0, 0};
  // A narrower sum would wrap where that of indices does not.
  return span && span->base && !type.isIndex() ? std::nullopt : span;
}

static std::optional<Span> findNarrowSpan(const Slice &slice, unsigned dim,
                                          Operation *scope) {
  std::optional<Span> span = SpanFinder{scope}.find(
      slice.subscripts.getResult(dim), slice.subscripts, slice.operands);
  auto type = cast<MemRefType>(slice.buffer.getType());
  int64_t limit = type.isDynamicDim(dim)
                      ? kMaxWidth
                      : std::min(kMaxWidth, type.getDimSize(dim) / kLeastParts);
  return span && span->last - span->first < limit ? span : std::nullopt;
}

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
  Slice slice{access.target, {}, {}, {}, access.target};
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
  for (unsigned dim : llvm::seq(slice.subscripts.getNumResults()))
    slice.spans.push_back(findNarrowSpan(slice, dim, op));
  for (Value &operand : slice.operands)
    if (operand && !isDefinedOutside(operand, op))
      operand = nullptr;
  if (slice.subscripts.getNumResults() > 0 &&
      llvm::none_of(slice.spans,
                    [](const auto &it) { return it.has_value(); }) &&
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
    } else if (const std::optional<Span> &span = spans[dim]) {
      Value first = arith::ConstantIndexOp::create(builder, loc, span->first);
      part.offsets.push_back(
          span->base ? arith::AddIOp::create(builder, loc, span->base, first)
                     : first);
      part.sizes.push_back(arith::ConstantIndexOp::create(
          builder, loc, span->last - span->first + 1));
    } else {
      part.offsets.push_back(arith::ConstantIndexOp::create(builder, loc, 0));
      part.sizes.push_back(
          builder.createOrFold<memref::DimOp>(loc, buffer, dim));
    }
  }
  return part;
}

BufferPart Slice::buildPartOf(Value view, OpBuilder &builder,
                              Location loc) const {
  ImplicitLocOpBuilder b(loc, builder);
  auto getStrides = [&](Value it) -> SmallVector<Value> {
    return memref::ExtractStridedMetadataOp::create(b, it).getStrides();
  };
  BufferPart own = buildPart(b, loc), part{view, {}, {}};
  Value rest = arith::ConstantIndexOp::create(b, 0);
  Value one = arith::ConstantIndexOp::create(b, 1);
  for (auto [index, stride] : llvm::zip_equal(own.offsets, getStrides(buffer)))
    rest =
        arith::AddIOp::create(b, rest, arith::MulIOp::create(b, index, stride));
  for (Value stride : getStrides(view)) {
    // That of an empty view may be zero.
    stride = arith::MaxSIOp::create(b, stride, one);
    part.offsets.push_back(arith::DivUIOp::create(b, rest, stride));
    part.sizes.push_back(one);
    rest = arith::RemUIOp::create(b, rest, stride);
  }
  return part;
}
