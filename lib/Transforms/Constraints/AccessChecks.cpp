//===- AccessChecks.cpp - Checks of loads, stores and vector positions ----===//

#include "CheckBuilder.h"

#include "pare/Dialect/RC/IR/RCOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using enum arith::CmpIPredicate;

namespace {
/// How an access moves along one dimension of its memref.
struct Axis {
  Value start;
  /// The dimension of `Access::shape` that runs along this one, if any.
  std::optional<unsigned> vectorDim = std::nullopt;
  /// A vector of offsets from `start`, for a gather or a scatter.
  Value offsets = nullptr;
  /// The op itself leaves out the lanes past the end, but not those before 0.
  bool isClippedAtEnd = false;
};

struct Access {
  Value base;
  SmallVector<Axis> axes = {};
  VectorType shape = nullptr;
  /// The active lanes of `shape`, or null if all are.
  Value mask = nullptr;
};
} // namespace

static void requireInBounds(CheckBuilder &b, Value condition,
                            unsigned dimension) {
  b.require(condition, "index out of bounds in dimension " + Twine(dimension));
}

static Value laneCount(CheckBuilder &b, VectorType type, unsigned dimension) {
  Value count = b.index(type.getDimSize(dimension));
  if (!type.getScalableDims()[dimension])
    return count;
  return b.create<arith::MulIOp>(b.create<vector::VectorScaleOp>(), count);
}

/// For each lane of the flattened `type`, its position in `dimension`.
static Value lanePositions(CheckBuilder &b, VectorType type,
                           unsigned dimension) {
  Type index = IndexType::get(type.getContext());
  if (type.getRank() == 1)
    return b.create<vector::StepOp>(type.clone(index));
  int64_t stride =
      ShapedType::getNumElements(type.getShape().drop_front(dimension + 1));
  auto positions =
      llvm::map_to_vector(llvm::seq(type.getNumElements()), [&](int64_t lane) {
        return lane / stride % type.getDimSize(dimension);
      });
  return b.create<arith::ConstantOp>(DenseElementsAttr::get(
      VectorType::get(type.getNumElements(), index), ArrayRef(positions)));
}

static void checkAllLanes(CheckBuilder &b, const Access &access) {
  for (auto [dimension, axis] : llvm::enumerate(access.axes)) {
    if (axis.isClippedAtEnd) {
      requireInBounds(b, b.compare(sge, axis.start, 0), dimension);
      continue;
    }
    Value size = b.size(access.base, dimension);
    requireInBounds(b, b.compare(ult, axis.start, size), dimension);
    if (!axis.vectorDim)
      continue;
    // The start is now below 2^63, so the unsigned sum cannot wrap.
    Value reach = b.fold<arith::SubIOp>(
        laneCount(b, access.shape, *axis.vectorDim), b.index(1));
    Value last = b.fold<arith::AddIOp>(axis.start, reach);
    if (last != axis.start)
      requireInBounds(b, b.compare(ult, last, size), dimension);
  }
}

static void checkActiveLanes(CheckBuilder &b, const Access &access) {
  if (!CheckBuilder::canFlatten(access.shape))
    return b.leaveUnchecked("its mask cannot be flattened");
  Value mask = b.flatten(access.mask);
  Value inactive = b.fold<arith::XOrIOp>(mask, b.constant(mask.getType(), 1));
  Type type =
      cast<VectorType>(mask.getType()).clone(IndexType::get(mask.getContext()));

  for (auto [dimension, axis] : llvm::enumerate(access.axes)) {
    // These sums wrap just as the address does.
    Value lanes = b.create<vector::BroadcastOp>(type, axis.start);
    if (axis.offsets) {
      Value offsets = b.flatten(axis.offsets);
      if (offsets.getType() != type)
        offsets = b.create<arith::IndexCastOp>(type, offsets);
      lanes = b.create<arith::AddIOp>(lanes, offsets);
    } else if (axis.vectorDim) {
      lanes = b.create<arith::AddIOp>(
          lanes, lanePositions(b, access.shape, *axis.vectorDim));
    }
    Value sizes =
        b.create<vector::BroadcastOp>(type, b.size(access.base, dimension));
    Value inside = axis.isClippedAtEnd ? b.compare(sge, lanes, 0)
                                       : b.compare(ult, lanes, sizes);
    requireInBounds(b, b.either(inside, inactive), dimension);
  }
}

static void check(CheckBuilder &b, const Access &access) {
  if (!isa<MemRefType>(access.base.getType()))
    b.leaveUnchecked("its base is a tensor");
  else if (access.mask)
    checkActiveLanes(b, access);
  else
    checkAllLanes(b, access);
}

/// An access to one element.
static Access elementAt(Value base, ValueRange indices) {
  Access access{base};
  for (Value index : indices)
    access.axes.push_back({index});
  return access;
}

/// An access whose vector runs along the last dimensions of the memref.
static Access sliceAt(Value base, ValueRange indices, VectorType shape,
                      Value mask = nullptr) {
  Access access = elementAt(base, indices);
  access.shape = shape;
  access.mask = mask;
  if (isa<VectorType>(cast<ShapedType>(base.getType()).getElementType()))
    return access;
  for (auto [axis, dimension] :
       llvm::zip(llvm::reverse(access.axes),
                 llvm::reverse(llvm::seq<unsigned>(shape.getRank()))))
    axis.vectorDim = dimension;
  return access;
}

static void checkSlice(CheckBuilder &b, Value base, ValueRange indices,
                       VectorType shape, Value mask = nullptr) {
  auto type = cast<MemRefType>(base.getType());
  if (!isa<VectorType>(type.getElementType()) &&
      shape.getRank() > type.getRank() && shape.getNumElements() > 1)
    b.leaveUnchecked("its vector has more dimensions than its memref");
  check(b, sliceAt(base, indices, shape, mask));
}

/// The mask of the `vector.mask` around `op`, if there is one.
static Value enclosingMask(Operation *op) {
  auto masking = dyn_cast<vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : Value();
}

static Value intersect(CheckBuilder &b, Value mask, Value other) {
  if (mask && other)
    return b.both(mask, other);
  return mask ? mask : other;
}

static void checkTransfer(CheckBuilder &b, VectorTransferOpInterface op) {
  Access access = elementAt(op.getBase(), op.getIndices());
  access.shape = op.getVectorType();
  for (auto [vectorDim, expr] :
       llvm::enumerate(op.getPermutationMap().getResults())) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
      Axis &axis = access.axes[dim.getPosition()];
      axis.vectorDim = vectorDim;
      axis.isClippedAtEnd = !op.isDimInBounds(vectorDim);
    }
  }
  access.mask = intersect(b, op.getMask(), enclosingMask(op));
  if (access.mask) {
    // A mask is ordered like the memref, and has no broadcast dimensions.
    access.shape = cast<VectorType>(access.mask.getType());
    unsigned next = 0;
    for (Axis &axis : access.axes)
      if (axis.vectorDim)
        axis.vectorDim = next++;
  }
  check(b, access);
}

template <typename Op>
static void checkIndirect(CheckBuilder &b, Op op) {
  Value base = op.getBase();
  SmallVector<Value> offsets(op.getOffsets());
  // The lanes may run on into the next rows, if those follow in memory.
  if (auto type = dyn_cast<MemRefType>(base.getType());
      type && type.getRank() > 1 && type.getLayout().isIdentity()) {
    Value position = b.index(0);
    for (auto [size, offset] : llvm::zip_equal(b.sizes(base), offsets))
      position =
          b.fold<arith::AddIOp>(b.fold<arith::MulIOp>(position, size), offset);
    offsets = {position};
    base = b.create<memref::CollapseShapeOp>(
        base, ArrayRef{llvm::to_vector<2>(llvm::seq(type.getRank()))});
  }
  Access access = elementAt(base, offsets);
  if (access.axes.empty() ||
      !op.getIndexVectorType().getElementType().isSignlessIntOrIndex())
    return b.leaveUnchecked(
        "its indices have no dimension or are not signless");
  access.axes.back().offsets = op.getIndices();
  access.shape = op.getMaskVectorType();
  access.mask = intersect(b, op.getMask(), enclosingMask(op));
  check(b, access);
}

/// Expanding loads and compressing stores touch one element per active lane.
template <typename Op>
static void checkPacked(CheckBuilder &b, Op op) {
  if (op.getIndices().empty() ||
      !CheckBuilder::canFlatten(op.getMaskVectorType()))
    return b.leaveUnchecked("its lanes cannot be counted along a dimension");
  Value mask = b.flatten(op.getMask());
  Type counters =
      cast<VectorType>(mask.getType()).clone(IndexType::get(op.getContext()));
  Value count = b.create<vector::ReductionOp>(
      vector::CombiningKind::ADD,
      b.create<arith::IndexCastUIOp>(counters, mask).getResult());
  Value isIdle = b.compare(eq, count, 0);
  for (auto [dimension, start] : llvm::enumerate(op.getIndices())) {
    Value size = b.size(op.getBase(), dimension);
    Value inside = b.compare(ult, start, size);
    if (dimension + 1 == op.getIndices().size())
      inside = b.both(
          inside, b.compare(ule, count, b.fold<arith::SubIOp>(size, start)));
    requireInBounds(b, b.either(inside, isIdle), dimension);
  }
}

static void checkPosition(CheckBuilder &b, VectorType type,
                          ArrayRef<OpFoldResult> position) {
  for (auto [dimension, index] : llvm::enumerate(position))
    if (auto dynamic = dyn_cast<Value>(index))
      requireInBounds(b, b.compare(ult, dynamic, laneCount(b, type, dimension)),
                      dimension);
}

template <typename Op>
static SmallVector<Value> affineSubscripts(CheckBuilder &b, Op op) {
  AffineMap map = op.getAffineMap();
  ValueRange operands = op.getMapOperands();
  checkAffineDivisors(b, map.getResults(), map.getNumDims(), operands);
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr expr) {
    return b.evaluate(expr, map.getNumDims(), operands);
  });
}

/// Returns the length of `array`, which `position` may equal.
static Value checkPosition(CheckBuilder &b, Value array, Value position,
                           StringRef what) {
  Value length = b.fold<rc::ArrayLengthOp>(array);
  b.require(b.compare(ule, position, length), what + " out of bounds");
  return length;
}

static void checkRange(CheckBuilder &b, Value array, Value from, Value count) {
  Value length = checkPosition(b, array, from, "start of range");
  b.require(b.compare(ule, count, b.fold<arith::SubIOp>(length, from)),
            "end of range out of bounds");
}

bool pare::checkAccess(CheckBuilder &b, Operation *op) {
  bool isAccess = true;
  TypeSwitch<Operation *>(op)
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp,
            memref::GenericAtomicRMWOp>([&](auto access) {
        check(b, elementAt(access.getMemref(), access.getIndices()));
      })
      .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto access) {
        check(b, elementAt(access.getMemref(), affineSubscripts(b, access)));
      })
      .Case<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(
          [&](auto access) {
            checkSlice(b, access.getMemref(), affineSubscripts(b, access),
                       access.getVectorType());
          })
      .Case<vector::LoadOp, vector::StoreOp>([&](auto access) {
        checkSlice(b, access.getBase(), access.getIndices(),
                   access.getVectorType());
      })
      .Case<vector::MaskedLoadOp, vector::MaskedStoreOp>([&](auto access) {
        checkSlice(b, access.getBase(), access.getIndices(),
                   access.getMaskVectorType(), access.getMask());
      })
      .Case<vector::GatherOp, vector::ScatterOp>(
          [&](auto access) { checkIndirect(b, access); })
      .Case<vector::ExpandLoadOp, vector::CompressStoreOp>(
          [&](auto access) { checkPacked(b, access); })
      .Case<rc::ArrayGetOp, rc::ArraySetOp>([&](auto access) {
        Value length = b.create<rc::ArrayLengthOp>(access.getArray());
        b.require(b.compare(ult, access.getIndex(), length),
                  "index out of bounds");
      })
      .Case([&](rc::ArrayTruncateOp update) {
        checkPosition(b, update.getArray(), update.getLength(), "length");
      })
      .Case([&](rc::ArrayCopyOp copy) {
        checkPosition(b, copy.getArray(), copy.getAt(), "position");
        checkRange(b, copy.getSource(), copy.getFrom(), copy.getCount());
      })
      .Case([&](rc::ArrayCompareOp compare) {
        checkRange(b, compare.getLhs(), compare.getLhsFrom(),
                   compare.getLhsCount());
        checkRange(b, compare.getRhs(), compare.getRhsFrom(),
                   compare.getRhsCount());
      })
      .Case([&](VectorTransferOpInterface access) { checkTransfer(b, access); })
      .Case([&](vector::ExtractOp extract) {
        checkPosition(b, extract.getSourceVectorType(),
                      extract.getMixedPosition());
      })
      .Case([&](vector::InsertOp insert) {
        checkPosition(b, insert.getDestVectorType(), insert.getMixedPosition());
      })
      .Default([&](Operation *) { isAccess = false; });
  return isAccess;
}
