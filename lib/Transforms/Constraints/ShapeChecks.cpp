//===- ShapeChecks.cpp - Checks of views, copies and allocation sizes -----===//
//
// An access is checked against the sizes of its memref. That is enough because
// the checks here keep every memref inside the one that it was made from.
//
//===----------------------------------------------------------------------===//

#include "CheckBuilder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "pare/Dialect/RC/IR/Layout.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using enum arith::CmpIPredicate;

static constexpr int64_t kLargestSize = std::numeric_limits<int64_t>::max();

namespace {
struct Layout {
  Value offset;
  SmallVector<Value> sizes;
  SmallVector<Value> strides;
};
} // namespace

static Layout getLayout(CheckBuilder &b, Value memref) {
  auto [strides, offset] =
      cast<MemRefType>(memref.getType()).getStridesAndOffset();
  auto metadata = b.create<memref::ExtractStridedMetadataOp>(memref);
  auto preferStatic = [&](int64_t known, Value dynamic) {
    return ShapedType::isStatic(known) ? b.index(known) : dynamic;
  };
  Layout layout{
      preferStatic(offset, metadata.getOffset()), b.sizes(memref), {}};
  for (auto [known, dynamic] : llvm::zip(strides, metadata.getStrides()))
    layout.strides.push_back(preferStatic(known, dynamic));
  return layout;
}

static Value isEmpty(CheckBuilder &b, ValueRange sizes) {
  Value result = b.boolean(false);
  for (Value size : sizes)
    result = b.either(result, b.compare(eq, size, 0));
  return result;
}

static void requireNonNegative(CheckBuilder &b, ValueRange sizes) {
  for (Value size : sizes)
    b.require(b.compare(sge, size, 0), "size is negative");
}

/// The signed distance from the first to the last element, in 128 bits.
static Value span(CheckBuilder &b, Value size, Value stride) {
  return b.fold<arith::MulIOp>(b.widen(b.fold<arith::SubIOp>(size, b.index(1))),
                               b.widen(stride));
}

/// The sizes of `type`, with `dynamicSizes` in the places of the unknown ones.
static SmallVector<Value> getSizes(CheckBuilder &b, MemRefType type,
                                   ValueRange dynamicSizes) {
  return b.indices(
      getMixedValues(type.getShape(), dynamicSizes, type.getContext()));
}

//===----------------------------------------------------------------------===//
// Allocations
//===----------------------------------------------------------------------===//

static std::optional<uint64_t> getElementBytes(Operation *op, Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return (3 + (2 * memref.getRank())) * sizeof(int64_t);
  if (isa<UnrankedMemRefType>(type))
    return 2 * sizeof(int64_t);
  if (auto point = dyn_cast<VectorType>(type); point && point.getRank() == 0)
    type = VectorType::get(1, point.getElementType());
  if (rc::isNative(type))
    return rc::Layouts().getStorage(type, op).size;
  Type scalar = getElementTypeOrSelf(type);
  bool isBuiltin = scalar.isIntOrIndexOrFloat() || isa<ComplexType>(scalar);
  if (isa<TensorType>(type) ||
      (!isBuiltin && !isa<DataLayoutTypeInterface>(scalar)))
    return std::nullopt;
  DataLayout layout = DataLayout::closest(op);
  llvm::TypeSize bytes = layout.getTypeSize(type);
  if (bytes.isScalable())
    return std::nullopt;
  return llvm::alignTo(bytes.getFixedValue(),
                       std::max<uint64_t>(layout.getTypeABIAlignment(type), 1));
}

/// Checks that `sizes` are non-negative, and returns the 128-bit byte count.
static Value checkedByteCount(CheckBuilder &b, Operation *op, Type element,
                              SmallVector<Value> sizes) {
  requireNonNegative(b, sizes);
  if (std::optional<uint64_t> bytes = getElementBytes(op, element))
    sizes.push_back(b.index(static_cast<int64_t>(*bytes)));
  else
    b.leaveUnchecked("the size of its elements is unknown");
  return b.product(sizes);
}

static void checkAllocation(CheckBuilder &b, Operation *op, Type element,
                            SmallVector<Value> sizes) {
  Value bytes = checkedByteCount(b, op, element, std::move(sizes));
  b.require(b.compare(ule, bytes, kLargestSize), "size in bytes overflows");
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

static void checkSubView(CheckBuilder &b, memref::SubViewOp op) {
  for (auto [dimension, offset, size, stride] : llvm::enumerate(
           b.indices(op.getMixedOffsets()), b.indices(op.getMixedSizes()),
           b.indices(op.getMixedStrides()))) {
    std::string failure =
        "view out of bounds in dimension " + std::to_string(dimension);
    Value limit = b.size(op.getSource(), dimension);
    // An empty view may start at the very end.
    b.require(b.compare(ule, offset, limit), failure);
    if (isOneInteger(stride)) {
      b.require(b.compare(ule, size, b.fold<arith::SubIOp>(limit, offset)),
                failure);
      continue;
    }
    requireNonNegative(b, size);
    Value last = b.fold<arith::AddIOp>(b.widen(offset), span(b, size, stride));
    Value inside = b.both(b.compare(ult, offset, limit),
                          b.compare(ult, last, b.widen(limit)));
    b.require(b.either(inside, b.compare(eq, size, 0)), failure);
  }
}

static void checkView(CheckBuilder &b, memref::ViewOp op) {
  Value bytes = checkedByteCount(b, op, op.getType().getElementType(),
                                 getSizes(b, op.getType(), op.getSizes()));
  Value limit = b.size(op.getSource(), 0);
  b.require(b.compare(ule, op.getByteShift(), limit), "view out of bounds");
  Value room = b.fold<arith::SubIOp>(limit, op.getByteShift());
  b.require(b.compare(ule, bytes, b.widen(room)), "view out of bounds");
}

/// The lowest and the highest offset of a non-empty layout, in 128 bits.
static std::pair<Value, Value> getExtent(CheckBuilder &b,
                                         const Layout &layout) {
  Value lowest = b.widen(layout.offset);
  Value highest = lowest;
  Type wide = lowest.getType();
  // No buffer reaches this far, and a sum of such terms cannot wrap.
  APInt far = APInt::getOneBitSet(wide.getIntOrFloatBitWidth(), 65);
  auto addClamped = [&](Value sum, Value term, const APInt &low,
                        const APInt &high) {
    term = b.fold<arith::MaxSIOp>(term, b.constant(wide, low));
    term = b.fold<arith::MinSIOp>(term, b.constant(wide, high));
    return b.fold<arith::AddIOp>(sum, term);
  };
  APInt zero = APInt::getZero(far.getBitWidth());
  for (auto [size, stride] : llvm::zip(layout.sizes, layout.strides)) {
    Value distance = span(b, size, stride);
    lowest = addClamped(lowest, distance, -far, zero);
    highest = addClamped(highest, distance, zero, far);
  }
  return {lowest, highest};
}

/// The earliest strided memref that has the base pointer of `memref`.
static Value findOrigin(Value memref) {
  Value origin;
  llvm::SmallDenseSet<Value> seen; // Unreachable code may use itself.
  while (seen.insert(memref).second) {
    auto type = dyn_cast<MemRefType>(memref.getType());
    if (type && type.isStrided())
      origin = memref;
    Operation *op = memref.getDefiningOp();
    if (!isa_and_present<memref::AssumeAlignmentOp, memref::CastOp,
                         memref::CollapseShapeOp, memref::ExpandShapeOp,
                         memref::ExtractStridedMetadataOp,
                         memref::ReinterpretCastOp, memref::ReshapeOp,
                         memref::SubViewOp, memref::TransposeOp>(op))
      break;
    memref = op->getOperand(0);
  }
  return origin;
}

static void checkReinterpretCast(CheckBuilder &b,
                                 memref::ReinterpretCastOp op) {
  Layout view{b.index(op.getMixedOffsets().front()),
              b.indices(op.getMixedSizes()), b.indices(op.getMixedStrides())};
  requireNonNegative(b, view.sizes);
  Value origin = findOrigin(op.getSource());
  if (!origin)
    return b.leaveUnchecked("the extent of its source is unknown");
  Layout source = getLayout(b, origin);
  auto [viewLowest, viewHighest] = getExtent(b, view);
  auto [lowest, highest] = getExtent(b, source);
  Value inside = b.both(b.compare(sge, viewLowest, lowest),
                        b.compare(sle, viewHighest, highest));
  inside = b.both(inside, b.compare(eq, isEmpty(b, source.sizes), 0));
  b.require(b.either(inside, isEmpty(b, view.sizes)), "view out of bounds");
}

/// Checks that `dimensions` of `layout` step through memory as a single one
/// with the stride of the last would.
static void requireContiguous(CheckBuilder &b, const Layout &layout,
                              ArrayRef<int64_t> dimensions) {
  if (dimensions.size() < 2)
    return;
  Value unit = b.widen(layout.strides[dimensions.back()]);
  Value empty = isEmpty(b, layout.sizes);
  SmallVector<Value> inner = {layout.sizes[dimensions.back()]};
  for (int64_t dimension : llvm::reverse(dimensions.drop_back())) {
    Value size = layout.sizes[dimension];
    Value count = b.product(inner);
    Value fits = b.compare(ule, count, kLargestSize);
    Value matches = b.compare(eq, b.widen(layout.strides[dimension]),
                              b.fold<arith::MulIOp>(count, unit));
    Value isUnused = b.either(empty, b.compare(eq, size, 1));
    b.require(b.either(b.both(fits, matches), isUnused),
              "dimension " + Twine(dimension) + " is not contiguous");
    inner.push_back(size);
  }
}

static void requireEqual(CheckBuilder &b, Value actual, int64_t promised,
                         const Twine &what) {
  if (ShapedType::isStatic(promised))
    b.require(b.compare(eq, actual, promised), what + " differs from the type");
}

static void checkCast(CheckBuilder &b, memref::CastOp op) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type)
    return;
  Value source = op.getSource();
  if (isa<UnrankedMemRefType>(source.getType())) {
    requireEqual(b, b.create<memref::RankOp>(source), type.getRank(), "rank");
    SmallVector<int64_t> unknown(type.getRank(), ShapedType::kDynamic);
    auto layout =
        StridedLayoutAttr::get(op.getContext(), ShapedType::kDynamic, unknown);
    source =
        b.create<memref::CastOp>(MemRefType::get(unknown, type.getElementType(),
                                                 layout, type.getMemorySpace()),
                                 source);
  }
  for (auto [dimension, size] : llvm::enumerate(b.sizes(source)))
    requireEqual(b, size, type.getDimSize(dimension),
                 "size of dimension " + Twine(dimension));

  auto sourceType = cast<MemRefType>(source.getType());
  if (sourceType.getLayout() == type.getLayout())
    return;
  if (!type.isStrided() || !sourceType.isStrided())
    return b.leaveUnchecked("its layout is not strided");
  Layout layout = getLayout(b, source);
  auto [strides, offset] = type.getStridesAndOffset();
  requireEqual(b, layout.offset, offset, "offset");
  for (auto [dimension, stride] : llvm::enumerate(layout.strides))
    requireEqual(b, stride, strides[dimension],
                 "stride of dimension " + Twine(dimension));
  // The identity layout also fixes the strides that follow from dynamic sizes.
  if (type.getLayout().isIdentity() && ShapedType::isDynamicShape(strides))
    requireContiguous(b, layout, llvm::to_vector(llvm::seq(type.getRank())));
}

static void checkCollapse(CheckBuilder &b, memref::CollapseShapeOp op) {
  MemRefType type = op.getSrcType();
  if (type.getLayout().isIdentity())
    return;
  Layout layout = getLayout(b, op.getSrc());
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    if (group.size() < 2)
      continue;
    // A view with a stride of zero can have any number of elements.
    Value count =
        b.product(ArrayRef(layout.sizes).slice(group.front(), group.size()));
    b.require(b.compare(ule, count, kLargestSize), "size overflows");
    requireContiguous(b, layout,
                      llvm::filter_to_vector(group, [&](int64_t dimension) {
                        return type.getDimSize(dimension) != 1;
                      }));
  }
}

static void checkExpand(CheckBuilder &b, memref::ExpandShapeOp op) {
  SmallVector<Value> sizes = b.indices(op.getMixedOutputShape());
  requireNonNegative(b, sizes);
  for (auto [dimension, size] : llvm::enumerate(sizes))
    requireEqual(b, size, op.getResultType().getDimSize(dimension),
                 "size of dimension " + Twine(dimension));
  for (auto [dimension, group] :
       llvm::enumerate(op.getReassociationIndices())) {
    Value count = b.product(ArrayRef(sizes).slice(group.front(), group.size()));
    b.require(b.compare(eq, count, b.widen(b.size(op.getSrc(), dimension))),
              "sizes do not multiply to dimension " + Twine(dimension));
  }
}

static void checkReshape(CheckBuilder &b, memref::ReshapeOp op) {
  auto type = dyn_cast<MemRefType>(op.getResult().getType());
  if (!type || !isa<MemRefType>(op.getSource().getType()))
    return b.leaveUnchecked("it is unranked");
  SmallVector<Value> sizes;
  for (auto [dimension, promised] : llvm::enumerate(type.getShape())) {
    Value size = b.create<memref::LoadOp>(
        op.getShape(), b.index(static_cast<int64_t>(dimension)));
    if (!size.getType().isIndex())
      size =
          b.create<arith::IndexCastOp>(IndexType::get(op.getContext()), size);
    requireEqual(b, size, promised, "size of dimension " + Twine(dimension));
    sizes.push_back(size);
  }
  requireNonNegative(b, sizes);
  b.require(b.compare(eq, b.product(sizes), b.product(b.sizes(op.getSource()))),
            "number of elements differs");
}

static void checkCopy(CheckBuilder &b, memref::CopyOp op) {
  if (!llvm::all_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>))
    return b.leaveUnchecked("it is unranked");
  SmallVector<Value> sources = b.sizes(op.getSource());
  SmallVector<Value> targets = b.sizes(op.getTarget());
  for (auto [dimension, source, target] : llvm::enumerate(sources, targets))
    b.require(b.compare(eq, source, target),
              "sizes differ in dimension " + Twine(dimension));
}

bool pare::checkShape(CheckBuilder &b, Operation *op) {
  bool hasShape = true;
  TypeSwitch<Operation *>(op)
      .Case<memref::AllocOp, memref::AllocaOp>([&](auto alloc) {
        checkAllocation(b, op, alloc.getType().getElementType(),
                        getSizes(b, alloc.getType(), alloc.getDynamicSizes()));
      })
      .Case([&](memref::ReallocOp alloc) {
        checkAllocation(
            b, op, alloc.getType().getElementType(),
            getSizes(b, alloc.getType(), op->getOperands().drop_front()));
      })
      .Case([&](rc::ArrayNewOp alloc) {
        checkAllocation(b, op, alloc.getFiller().getType(),
                        {alloc.getLength()});
      })
      .Case([&](rc::ArrayReserveOp alloc) {
        checkAllocation(b, op, alloc.getType().getElementType(),
                        {alloc.getCapacity()});
      })
      .Case([&](memref::DimOp dim) {
        Value rank = b.fold<memref::RankOp>(dim.getSource());
        b.require(b.compare(ult, dim.getIndex(), rank), "no such dimension");
      })
      .Case([&](memref::CastOp cast) { checkCast(b, cast); })
      .Case([&](memref::CollapseShapeOp view) { checkCollapse(b, view); })
      .Case([&](memref::CopyOp copy) { checkCopy(b, copy); })
      .Case([&](memref::ExpandShapeOp view) { checkExpand(b, view); })
      .Case([&](memref::ReinterpretCastOp view) {
        checkReinterpretCast(b, view);
      })
      .Case([&](memref::ReshapeOp view) { checkReshape(b, view); })
      .Case([&](memref::SubViewOp view) { checkSubView(b, view); })
      .Case([&](memref::ViewOp view) { checkView(b, view); })
      .Default([&](Operation *) { hasShape = false; });
  return hasShape;
}
