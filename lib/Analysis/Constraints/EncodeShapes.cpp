//===- EncodeShapes.cpp - The sizes of memrefs, tensors and arrays --------===//

#include "Encoder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// The sizes that `type` states, where an array is a dynamic row.
static ArrayRef<int64_t> getStaticShape(Type type) {
  if (isa<rc::ArrayType>(type))
    return ShapedType::kDynamic;
  return isa<MemRefType, RankedTensorType>(type)
             ? cast<ShapedType>(type).getShape()
             : ArrayRef<int64_t>();
}

Term Encoder::unknownSize() {
  return {
      kIndexWidth,
      theory.variable({Integer(0), Interval::ofType(kIndexWidth, true).high})};
}

Shape Encoder::getShape(Value value) {
  ArrayRef<int64_t> stated = getStaticShape(value.getType());
  if (stated.empty())
    return {};
  Shape &known = shapes[getLeader(value)];
  if (known.size() != stated.size()) {
    known.clear();
    for (int64_t size : stated)
      known.push_back(ShapedType::isDynamic(size) ? unknownSize() : Term());
  }
  // A static size does not say that the source of a cast has that size, since
  // the cast may have been hoisted above its check.
  Shape sizes = known;
  for (auto [size, term] : llvm::zip(stated, sizes))
    if (ShapedType::isStatic(size))
      term = {kIndexWidth, size};
  return sizes;
}

void Encoder::bindShape(Value value, ArrayRef<OpFoldResult> sizes) {
  shapes[value] = llvm::map_to_vector<1>(
      sizes, [&](OpFoldResult size) { return getTerm(size); });
}

void Encoder::copyShape(Value value, Value source) {
  Shape sizes = getShape(source);
  shapes[value] = std::move(sizes);
}

bool Encoder::encodeSize(Operation *op) {
  Value result = op->getResult(0);
  if (isa<rc::ArrayLengthOp>(op)) {
    bind(result, getShape(op->getOperand(0)).front());
    propagatePoison(op);
    return true;
  }
  auto dim = dyn_cast<ShapedDimOpInterface>(op);
  if (!dim)
    return false;
  LinearExpr position = getTerm(dim.getDimension()).residue;
  Shape sizes = getShape(dim.getShapedValue());
  if (position.isConstant() && position.getConstant() >= 0 &&
      position.getConstant() < static_cast<int64_t>(sizes.size()))
    bind(result, sizes[static_cast<int64_t>(position.getConstant())]);
  else
    bind(result, unknownSize());
  propagatePoison(op);
  return true;
}

bool Encoder::encodeShape(Operation *op) {
  Value result = op->getResult(0);
  auto bindDynamicSizes = [&](ValueRange sizes) {
    ArrayRef<int64_t> stated = getStaticShape(result.getType());
    if (std::cmp_equal(llvm::count_if(stated, ShapedType::isDynamic),
                       sizes.size()))
      bindShape(result, getMixedValues(stated, sizes, op->getContext()));
  };
  TypeSwitch<Operation *>(op)
      .Case<memref::AllocOp, memref::AllocaOp>(
          [&](auto alloc) { bindDynamicSizes(alloc.getDynamicSizes()); })
      .Case([&](memref::ReallocOp) {
        bindDynamicSizes(op->getOperands().drop_front());
      })
      // A subview drops only static sizes.
      .Case<memref::SubViewOp, memref::ViewOp>(
          [&](auto view) { bindDynamicSizes(view.getSizes()); })
      .Case([&](rc::ArrayNewOp alloc) {
        bindShape(result, OpFoldResult(alloc.getLength()));
      })
      .Case([&](rc::ArrayTruncateOp update) {
        bindShape(result, OpFoldResult(update.getLength()));
      })
      .Case([&](rc::ConstantOp constant) {
        shapes[result] = {{kIndexWidth, constant.getLength()}};
      })
      .Case([&](rc::ArrayAppendOp update) {
        Term length = getShape(update.getArray()).front();
        shapes[result] = {
            bits.apply({Opcode::Add}, {}, length, {kIndexWidth, 1})};
      })
      .Case([&](rc::ArrayCopyOp copy) {
        Term length = getShape(copy.getArray()).front();
        Term end = bits.apply({Opcode::Add}, {}, getTerm(Value(copy.getAt())),
                              getTerm(Value(copy.getCount())));
        Formula grows = bits.compare(arith::CmpIPredicate::ult, length, end);
        shapes[result] = {bits.select(grows, end, length)};
      })
      .Case([&](memref::ReinterpretCastOp view) {
        bindShape(result, view.getMixedSizes());
      })
      .Case([&](memref::ExpandShapeOp view) {
        bindShape(result, view.getMixedOutputShape());
      })
      .Case<memref::AssumeAlignmentOp, memref::CastOp,
            memref::MemorySpaceCastOp, rc::ArrayViewOp, rc::ArrayMutableViewOp,
            rc::ArraySetOp, rc::ArrayReserveOp>([&](Operation *) {
        for (Value same : op->getResults())
          copyShape(same, op->getOperand(0));
      })
      .Case([&](memref::ExtractStridedMetadataOp metadata) {
        for (auto [size, term] :
             llvm::zip(metadata.getSizes(), getShape(metadata.getSource())))
          bind(size, term);
      })
      .Case([&](DestinationStyleOpInterface update) {
        for (OpResult updated : op->getResults())
          if (isa<RankedTensorType>(updated.getType()))
            copyShape(updated, update.getTiedOpOperand(updated)->get());
      });
  return shapes.contains(result);
}
