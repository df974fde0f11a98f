//===- FlatBuffers.cpp - Launches on the buffers of the input -------------===//
//
//   view[i, j]   =>   a[i * n + j]
//
// Each nest has views of its own, and data stays on the device between nests
// only if they name the same buffer.
//
//===----------------------------------------------------------------------===//

#include "FlatBuffers.h"

#include "pare/Dialect/Offload/IR/OffloadOps.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using offload::BufferPart;

namespace {
class Flattener {
public:
  Flattener(MLIRContext *context, const DenseSet<Value> &views)
      : builder(UnknownLoc::get(context), context), views(views) {}

  void rewrite(Operation *op);

private:
  SmallVector<Value> flatten(memref::ReinterpretCastOp view,
                             ValueRange indices);
  BufferPart flatten(const BufferPart &part);
  Value getVolume(const BufferPart &part);
  void rewriteLaunch(offload::LaunchOp launch);
  void rewritePrefetch(offload::PrefetchOp prefetch);

  memref::ReinterpretCastOp getView(Value buffer) const {
    return views.contains(buffer)
               ? buffer.getDefiningOp<memref::ReinterpretCastOp>()
               : nullptr;
  }
  template <typename Op, typename... Args>
  Value create(Args... args) {
    return builder.createOrFold<Op>(args...);
  }

  ImplicitLocOpBuilder builder;
  const DenseSet<Value> &views;
};
} // namespace

SmallVector<Value> Flattener::flatten(memref::ReinterpretCastOp view,
                                      ValueRange indices) {
  size_t rank = cast<MemRefType>(view.getSource().getType()).getRank();
  SmallVector<Value> flat = indices.take_front(rank);
  SmallVector<OpFoldResult> sizes = view.getMixedSizes();
  for (size_t dim : llvm::seq(rank, indices.size())) {
    Value size =
        getValueOrCreateConstantIndexOp(builder, builder.getLoc(), sizes[dim]);
    flat.back() = create<arith::AddIOp>(
        create<arith::MulIOp>(flat.back(), size), indices[dim]);
  }
  return flat;
}

/// From the first element of `part` to its last.
BufferPart Flattener::flatten(const BufferPart &part) {
  memref::ReinterpretCastOp view = getView(part.buffer);
  if (!view)
    return part;
  Value zero = create<arith::ConstantIndexOp>(0);
  Value one = create<arith::ConstantIndexOp>(1);
  Value shortest = one;
  SmallVector<Value> reach;
  for (Value size : part.sizes) {
    shortest = create<arith::MinSIOp>(size, shortest);
    reach.push_back(create<arith::SubIOp>(size, one));
  }
  SmallVector<Value> last = flatten(view, reach);
  BufferPart flat{view.getSource(), flatten(view, part.offsets), part.sizes};
  flat.sizes.truncate(last.size());
  Value length = create<arith::AddIOp>(last.back(), one);
  flat.sizes.back() = create<arith::SelectOp>(
      create<arith::CmpIOp>(arith::CmpIPredicate::eq, shortest, one), length,
      zero);
  return flat;
}

Value Flattener::getVolume(const BufferPart &part) {
  Value volume = create<arith::ConstantIndexOp>(1);
  for (Value size : part.sizes)
    volume = create<arith::MulIOp>(size, volume);
  return volume;
}

void Flattener::rewriteLaunch(offload::LaunchOp launch) {
  auto flattenAll = [&](ArrayRef<BufferPart> parts) {
    return llvm::map_to_vector(
        parts, [&](const BufferPart &part) { return flatten(part); });
  };
  auto reads = flattenAll(launch.getReads());
  auto writes = flattenAll(launch.getWrites());
  offload::LaunchOp::create(builder, launch.getExtents(), reads, writes)
      .getRegion()
      .takeBody(launch.getRegion());
  launch.erase();
}

void Flattener::rewritePrefetch(offload::PrefetchOp prefetch) {
  if (!getView(prefetch.getBuffer()))
    return;
  BufferPart part = prefetch.getPart(), flat = flatten(part);
  if (prefetch.getDiscard()) {
    // What lies between the rows of the box keeps its values.
    Value volume = getVolume(part);
    auto choice =
        scf::IfOp::create(builder,
                          create<arith::CmpIOp>(arith::CmpIPredicate::eq,
                                                volume, getVolume(flat)),
                          /*withElseRegion=*/true);
    builder.setInsertionPointToStart(choice.thenBlock());
    offload::PrefetchOp::create(builder, flat, /*discard=*/true);
    builder.setInsertionPointToStart(choice.elseBlock());
  }
  offload::PrefetchOp::create(builder, flat, /*discard=*/false);
  prefetch.erase();
}

void Flattener::rewrite(Operation *op) {
  builder.setLoc(op->getLoc());
  builder.setInsertionPoint(op);
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](offload::LaunchOp launch) { rewriteLaunch(launch); })
      .Case([&](offload::PrefetchOp prefetch) { rewritePrefetch(prefetch); })
      .Case<memref::LoadOp, memref::StoreOp, memref::AtomicRMWOp>(
          [&](auto access) {
            memref::ReinterpretCastOp view = getView(access.getMemref());
            if (!view)
              return;
            // The subscripts of a combination come from outside its launch.
            auto launch = op->getParentOfType<offload::LaunchOp>();
            if (isa<memref::AtomicRMWOp>(op) &&
                llvm::none_of(access.getIndices(), [&](Value subscript) {
                  return launch.isPrivate(subscript);
                }))
              builder.setInsertionPoint(launch);
            access.getIndicesMutable().assign(
                flatten(view, access.getIndices()));
            access.getMemrefMutable().assign(view.getSource());
          });
}

void pare::useFlatBuffers(Operation *version, const DenseSet<Value> &views) {
  if (views.empty())
    return;
  Flattener flattener(version->getContext(), views);
  version->walk([&](Operation *op) { flattener.rewrite(op); });
}
