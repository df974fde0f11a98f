//===- Views.cpp - Accesses to views become accesses to their source ------===//
//
//   for i { row = subview a[i, 0]; row[j] }   =>   for i { a[i, j] }
//
// A view that changes within the nest cannot be a buffer of the model. Nor can
// a view beside its source, since the guard would find that they overlap.
//
//===----------------------------------------------------------------------===//

#include "Draft.h"
#include "Nests.h"

#include "Analysis/Polyhedral/Elements.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;

/// The longest chain of views that is followed.
static constexpr unsigned kMaxViews = 16;

/// Whether `op` merges no two dimensions that may both have several elements.
static bool onlyDropsUnits(memref::CollapseShapeOp op) {
  return llvm::all_of(op.getReassociationIndices(), [&](auto &group) {
    return llvm::count_if(group, [&](int64_t dim) {
             return op.getSrcType().getDimSize(dim) != 1;
           }) <= 1;
  });
}

/// What `buffer` is a view of, if its subscripts translate without a division.
static Value getSource(Value buffer) {
  Operation *op = buffer.getDefiningOp();
  if (!isa_and_present<memref::AssumeAlignmentOp, memref::CastOp,
                       memref::CollapseShapeOp, memref::ExpandShapeOp,
                       memref::ReinterpretCastOp, memref::SubViewOp,
                       memref::TransposeOp>(op))
    return nullptr;
  auto type = dyn_cast<MemRefType>(op->getOperand(0).getType());
  auto collapse = dyn_cast<memref::CollapseShapeOp>(op);
  if (!type || (collapse && !onlyDropsUnits(collapse)) ||
      (isa<memref::ReinterpretCastOp>(op) &&
       (type.getRank() != 1 || !type.getLayout().isIdentity())))
    return nullptr;
  return op->getOperand(0);
}

/// The subscripts in the source of `view` of its element at `indices`.
static SmallVector<Value> translate(OpBuilder &builder, Operation *view,
                                    ValueRange indices) {
  Location loc = view->getLoc();
  auto materialize = [&](OpFoldResult number) {
    return getValueOrCreateConstantIndexOp(builder, loc, number);
  };
  auto multiplyAdd = [&](Value index, OpFoldResult stride, Value start) {
    return builder.createOrFold<arith::AddIOp>(
        loc, start,
        builder.createOrFold<arith::MulIOp>(loc, index, materialize(stride)));
  };
  int64_t rank = cast<MemRefType>(view->getOperand(0).getType()).getRank();
  SmallVector<Value> result(rank,
                            arith::ConstantIndexOp::create(builder, loc, 0));
  TypeSwitch<Operation *>(view)
      .Case([&](memref::SubViewOp op) {
        llvm::SmallBitVector isDropped = op.getDroppedDims();
        auto index = indices.begin();
        for (auto [dim, offset, stride] :
             llvm::enumerate(op.getMixedOffsets(), op.getMixedStrides()))
          result[dim] = isDropped[dim] ? materialize(offset)
                                       : multiplyAdd(*index++, stride,
                                                     materialize(offset));
      })
      .Case([&](memref::ReinterpretCastOp op) {
        result[0] = materialize(op.getMixedOffsets().front());
        for (auto [index, stride] : llvm::zip(indices, op.getMixedStrides()))
          result[0] = multiplyAdd(index, stride, result[0]);
      })
      .Case([&](memref::ExpandShapeOp op) {
        SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
        for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices()))
          for (int64_t part : group)
            result[dim] = multiplyAdd(result[dim], sizes[part], indices[part]);
      })
      .Case([&](memref::CollapseShapeOp op) {
        for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices()))
          for (int64_t part : group)
            if (op.getSrcType().getDimSize(part) != 1)
              result[part] = indices[dim];
      })
      .Case([&](memref::TransposeOp op) {
        for (auto [dim, index] : llvm::enumerate(indices))
          result[op.getPermutation().getDimPosition(dim)] = index;
      })
      .Default([&](Operation *) { result = indices; });
  return result;
}

/// Makes `access` one to the source of its buffer, while `shouldFold` that.
/// Adds it to `unbounded` if it may then lie beyond the sizes of its buffer.
static void fold(Operation *access, function_ref<bool(Value)> shouldFold,
                 SetVector<Operation *> &unbounded) {
  OpBuilder builder(access);
  for (unsigned count = 0; count < kMaxViews; ++count) {
    OpOperand &buffer = getBufferOperand(access);
    Value source = getSource(buffer.get());
    if (!source || !shouldFold(buffer.get()))
      return;
    if (buffer.get().getDefiningOp<memref::ReinterpretCastOp>())
      unbounded.insert(access);
    unsigned first = buffer.getOperandNumber();
    SmallVector<Value> operands = translate(
        builder, buffer.get().getDefiningOp(), getSubscriptMap(access).second);
    operands.insert(operands.begin(), source);
    access->setOperands(first, access->getNumOperands() - first, operands);
  }
}

namespace {
struct ExpandedCopy {
  memref::CopyOp copy;
  memref::LoadOp load = {};
  memref::StoreOp store = {};
};
} // namespace

/// Puts loops ahead of `copy` that go element by element.
static ExpandedCopy expandCopy(memref::CopyOp copy, unsigned rank) {
  ExpandedCopy expanded{copy};
  OpBuilder builder(copy);
  Location loc = copy.getLoc();
  SmallVector<Value> zeros(rank,
                           arith::ConstantIndexOp::create(builder, loc, 0));
  SmallVector<Value> ones(rank,
                          arith::ConstantIndexOp::create(builder, loc, 1));
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      builder, loc, memref::getMixedSizes(builder, loc, copy.getSource()));
  scf::buildLoopNest(builder, loc, zeros, sizes, ones,
                     [&](OpBuilder &inner, Location, ValueRange indices) {
                       expanded.load = memref::LoadOp::create(
                           inner, loc, copy.getSource(), indices);
                       expanded.store =
                           memref::StoreOp::create(inner, loc, expanded.load,
                                                   copy.getTarget(), indices);
                     });
  return expanded;
}

void pare::foldViews(Operation *body, IslContext &context, BufferNotes &notes) {
  SmallVector<ExpandedCopy> copies;
  body->walk([&](memref::CopyOp copy) {
    if (llvm::all_of(copy->getOperandTypes(), llvm::IsaPred<MemRefType>))
      copies.push_back(expandCopy(copy, copy.getSource().getType().getRank()));
  });
  body->walk([](memref::DimOp dim) {
    OpBuilder builder(dim);
    dim.replaceAllUsesWith(builder.createOrFold<memref::DimOp>(
        dim.getLoc(), dim.getSource(), dim.getIndex()));
  });

  DenseSet<Value> accessed;
  SmallVector<Operation *> accesses;
  SetVector<Operation *> unbounded;
  body->walk([&](Operation *op) {
    if (!isa<memref::LoadOp, memref::StoreOp>(op))
      return;
    accesses.push_back(op);
    fold(op, [&](Value view) { return Loop(body).defines(view); }, unbounded);
    accessed.insert(getBufferOperand(op).get());
  });

  auto overlapsSource = [&](Value view) {
    Value source = getSource(view);
    for (unsigned count = 0; source && count < kMaxViews; ++count) {
      if (accessed.contains(source))
        return true;
      source = getSource(source);
    }
    return false;
  };
  for (Operation *access : accesses)
    fold(access, overlapsSource, unbounded);
  hoistInvariants(body);

  // The guard knows a buffer only by its sizes, which a reinterpretation may
  // exceed.
  OpBuilder setup(body);
  for (Operation *access : unbounded) {
    Value buffer = getBufferOperand(access).get();
    if (!Loop(body).defines(buffer) && !notes.splitSizes.contains(buffer))
      notes.splitSizes[buffer] = getValueOrCreateConstantIndexOp(
          setup, buffer.getLoc(),
          memref::getMixedSizes(setup, buffer.getLoc(), buffer));
  }

  // A copy that may overwrite its source stays, so that the nest has no model.
  Elements elements(context, body);
  for (auto [copy, load, store] : copies)
    if (!elements.mayMeet(load, store, copy->getBlock()))
      copy.erase();
}
