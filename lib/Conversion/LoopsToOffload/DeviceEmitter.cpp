//===- DeviceEmitter.cpp - Generating launches and prefetches -------------===//

#include "DeviceEmitter.h"

#include "FlatBuffers.h"

#include "Transforms/Loops/Nests.h"
#include "pare/Support/Combiners.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::poly;
using offload::BufferPart;

/// A box is prefetched if it is at most so many times what is used of it.
static constexpr int64_t kMaxWaste = 4;

DeviceEmitter::Interval DeviceEmitter::emitInterval(const isl::set &set,
                                                    int dim,
                                                    const isl::set &known) {
  isl::pw_aff first = set.dim_min(dim);
  isl::pw_aff size = set.dim_max(dim).sub(first).add_constant(1).union_add(
      model.getContext().getConstant(0));
  return {emitter.emitIndex(first.gist(known).coalesce(), known),
          emitter.emitIndex(size.gist(known).coalesce(), known)};
}

BufferPart DeviceEmitter::emitPart(const Footprint &box,
                                   const isl::set &known) {
  BufferPart part{box.buffer->memref, {}, {}};
  for (int dim : llvm::seq(static_cast<int>(box.isWhole.size()))) {
    if (box.isWhole[dim]) {
      part.offsets.push_back(emitter.createIndex(0));
      part.sizes.push_back(emitter.getBuilder().createOrFold<memref::DimOp>(
          emitter.getLoc(), part.buffer, dim));
      continue;
    }
    Interval range = emitInterval(box.elements, dim, known);
    part.offsets.push_back(range.first.value);
    part.sizes.push_back(range.size.value);
  }
  return part;
}

SmallVector<BufferPart>
DeviceEmitter::emitParts(const Plan &launch, const Site &site, bool isWrite) {
  // An element in a register is loaded in place of its accesses, or not at all.
  DenseMap<const Access *, bool> loads;
  forEachStep<AccumulateStep>(
      launch, [&](const AccumulateStep &step, const Plan &) {
        for (const Accumulator &accumulator : step.accumulators)
          for (const Access *access : accumulator.accesses)
            loads[access] =
                access == accumulator.store && !accumulator.isOverwritten;
      });

  SmallVector<BufferPart> parts;
  for (auto &[buffer, accesses] : getAccesses(launch.statements)) {
    llvm::erase_if(accesses, [&](const Access *access) {
      return isWrite ? !access->isWrite
                     : !loads.lookup_or(access, !access->isWrite);
    });
    for (const Footprint &box : findFootprints(accesses, site.instances))
      parts.push_back(emitPart(box, site.known));
  }
  return parts;
}

void DeviceEmitter::emitLaunch(const Plan &plan, const Site &site) {
  const auto &grid = std::get<LaunchStep>(plan.step).grid;
  OpBuilder &builder = emitter.getBuilder();
  Location loc = emitter.getLoc();

  // The grid is a box. Points outside the domain find nothing to do.
  Site point = site;
  SmallVector<Value> extents;
  SmallVector<SmallVector<Interval, 1>> ranges;
  for (ArrayRef<Dimension> dimensions : grid) {
    Value &extent = extents.emplace_back(emitter.createIndex(1));
    ranges.emplace_back();
    for (const Dimension &dimension : dimensions) {
      isl::set values = site.getValues(dimension);
      ranges.back().push_back(emitInterval(values, 0, site.known));
      extent = builder.createOrFold<arith::MulIOp>(
          loc, ranges.back().back().size.value, extent);
      point = point.enter(dimension, values);
    }
  }
  if (grid.empty())
    extents.push_back(emitter.createIndex(1));
  SmallVector<BufferPart> reads = emitParts(plan, site, /*isWrite=*/false);
  SmallVector<BufferPart> writes = emitParts(plan, site, /*isWrite=*/true);

  auto launch = offload::LaunchOp::create(builder, loc, extents, reads, writes);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(launch.getBody());
  for (auto [dimensions, intervals, index] :
       llvm::zip(grid, ranges, launch.getIndices())) {
    Value rest = index;
    for (size_t position : llvm::reverse(llvm::seq(dimensions.size()))) {
      auto [first, size] = intervals[position];
      Value count = rest;
      if (position > 0) {
        count = builder.createOrFold<arith::RemUIOp>(loc, rest, size.value);
        rest = builder.createOrFold<arith::DivUIOp>(loc, rest, size.value);
      }
      emitter.bind(
          dimensions[position].id,
          {builder.createOrFold<arith::AddIOp>(loc, count, first.value),
           first.magnitude + size.magnitude});
    }
  }
  emit(plan.children, point);
}

Value DeviceEmitter::emitVolume(const BufferPart &part) {
  Value volume = emitter.createIndex(1);
  for (Value size : part.sizes)
    volume = emitter.getBuilder().createOrFold<arith::MulIOp>(emitter.getLoc(),
                                                              volume, size);
  return volume;
}

void DeviceEmitter::emitPrefetch(const Buffer *buffer, const Plans &plans) {
  Accesses accesses;
  unsigned numUsers = 0;
  bool isRepeated = false, isOnHost = false;
  for (const Plan &plan : plans) {
    Accesses own = getAccesses(plan.statements).lookup(buffer);
    if (own.empty())
      continue;
    if (countSteps<LaunchStep>(plan) == 0) {
      isOnHost = true;
      continue;
    }
    llvm::append_range(accesses, own);
    isRepeated |= ++numUsers > 1 || std::holds_alternative<LoopStep>(plan.step);
  }
  if (!isRepeated && !buffer->isWritten)
    return;
  Site site = getRootSite();
  Footprints boxes = findFootprints(accesses, site.instances);
  Footprint hull = getHull(boxes);
  bool discards = !isOnHost && isOverwritten(model, hull);
  if (!discards && !isRepeated)
    return;

  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  Location loc = emitter.getLoc();
  BufferPart part = emitPart(hull, site.known);
  Value isWanted;
  if (discards && part.sizes.empty()) {
    // Without a size, the part is never empty.
    isWanted = emitter.emitCondition(hull.elements.params(), site.known);
  } else if (!discards && boxes.size() > 1) {
    Value used = emitter.createIndex(0);
    for (const Footprint &box : boxes)
      used = builder.createOrFold<arith::AddIOp>(
          loc, used, emitVolume(emitPart(box, site.known)));
    Value limit = builder.createOrFold<arith::MulIOp>(
        loc, used, emitter.createIndex(kMaxWaste));
    isWanted = builder.createOrFold<arith::CmpIOp>(
        loc, arith::CmpIPredicate::ule, emitVolume(part), limit);
  }
  if (isWanted)
    builder.setInsertionPointToStart(
        scf::IfOp::create(builder, loc, isWanted).thenBlock());
  offload::PrefetchOp::create(builder, loc, part, discards);
}

/// `memref.atomic_rmw` takes no index. So the points combine into an `i64`, and
/// the host combines that into the element.
static void combineIndicesAsIntegers(offload::LaunchOp launch) {
  SmallVector<memref::AtomicRMWOp> updates;
  launch.walk([&](memref::AtomicRMWOp update) {
    if (update.getValue().getType().isIndex())
      updates.push_back(update);
  });
  for (memref::AtomicRMWOp update : updates) {
    ImplicitLocOpBuilder builder(update.getLoc(), launch);
    Type integer = builder.getI64Type();
    arith::AtomicRMWKind combiner = update.getKind();
    Value total =
        memref::AllocOp::create(builder, MemRefType::get({}, integer));
    memref::StoreOp::create(
        builder, createIdentity(builder, builder.getLoc(), combiner, integer),
        total, ValueRange());
    launch.getReadBuffersMutable().append(total);
    launch.getWriteBuffersMutable().append(total);

    builder.setInsertionPointAfter(launch);
    Value element = update->getOperand(1);
    Value old = memref::LoadOp::create(builder, element, ValueRange());
    Value share = arith::IndexCastOp::create(
        builder, old.getType(),
        memref::LoadOp::create(builder, total, ValueRange()));
    memref::StoreOp::create(
        builder,
        arith::getReductionOp(combiner, builder, builder.getLoc(), old, share),
        element, ValueRange());
    memref::DeallocOp::create(builder, total);

    builder.setInsertionPoint(update);
    memref::AtomicRMWOp::create(
        builder, combiner,
        arith::IndexCastOp::create(builder, integer, update.getValue()), total,
        ValueRange());
    update.erase();
  }
}

void DeviceEmitter::emitVersion(const Plans &plans, Operation *version) {
  // A prefetch waits for the first launch that needs it, since code on the host
  // may set up the buffer.
  DenseSet<const Buffer *> seen;
  for (const Plan &plan : plans) {
    if (countSteps<LaunchStep>(plan) > 0)
      for (const auto &[buffer, accesses] : getAccesses(plan.statements))
        if (seen.insert(buffer).second)
          emitPrefetch(buffer, plans);
    emit(plan, getRootSite());
  }
  cleanUp(version);
  version->walk([](Operation *op) {
    if (isa<scf::ForOp, offload::LaunchOp>(op))
      hoistInvariants(op);
  });
  version->walk(combineIndicesAsIntegers);
  useFlatBuffers(version, model.getNotes().delinearized);
}
