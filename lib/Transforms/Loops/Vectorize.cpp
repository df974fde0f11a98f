//===- Vectorize.cpp - Vectorizing a loop of independent iterations -------===//

#include "LoopRewrites.h"
#include "Vectorizer.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace mlir::pare;

/// With more lanes, a rest that is not masked begins with narrower vectors.
static constexpr unsigned kMaxScalarRest = 8;

ValueRange pare::getControlOperands(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return op->getOperands().take_front(loop.getNumControlOperands());
  return isa<scf::IfOp>(op) ? ValueRange(op->getOperands()) : ValueRange();
}

DenseSet<Value> pare::findVaryingValues(scf::ForOp loop) {
  DenseSet<Value> varying = {loop.getInductionVar()};
  loop.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto inner = dyn_cast<scf::ForOp>(op))
      varying.insert_range(inner.getRegionIterArgs());
    if (op->getNumRegions() > 0 || isa<memref::AllocOp>(op) ||
        llvm::any_of(op->getOperands(),
                     [&](Value value) { return varying.contains(value); }))
      varying.insert_range(op->getResults());
  });
  return varying;
}

/// Whether `loop` is short work that reads from a buffer that it writes. The
/// next row would then wait for the whole of a masked store that overlaps it.
static bool stallsOnMasks(scf::ForOp loop) {
  DenseSet<Value> read, written;
  loop.getBody()->walk([&](Operation *op) {
    if (auto load = dyn_cast<memref::LoadOp>(op))
      read.insert(load.getMemref());
    else if (auto store = dyn_cast<memref::StoreOp>(op))
      written.insert(store.getMemref());
  });
  return !hasInnerLoop(loop) && llvm::set_intersects(read, written);
}

bool pare::vectorize(scf::ForOp loop, unsigned lanes, unsigned vectors) {
  Vectorizer vectorizer(loop);
  if (!vectorizer.canVectorize())
    return false;

  Location loc = loop.getLoc();
  OpBuilder builder(loop);
  Value upper = loop.getUpperBound();
  auto emitLoop = [&](int64_t width, bool isMasked) {
    builder.setInsertionPoint(loop);
    Value lower = loop.getLowerBound(), end = upper;
    Value step = arith::ConstantIndexOp::create(builder, loc, width);
    if (!isMasked) {
      Value count = arith::SubIOp::create(
          builder, loc, arith::MaxSIOp::create(builder, loc, lower, upper),
          lower);
      end = arith::AddIOp::create(
          builder, loc, lower,
          arith::AndIOp::create(
              builder, loc, count,
              arith::ConstantIndexOp::create(builder, loc, -width)));
    }
    loop.setLowerBound(end);
    auto wide = scf::ForOp::create(builder, loc, lower, end, step);
    keepRolled(wide);
    builder.setInsertionPointToStart(wide.getBody());
    Value first = wide.getInductionVar(), mask;
    if (isMasked)
      mask = vector::CreateMaskOp::create(
          builder, loc, VectorType::get(width, builder.getI1Type()),
          Value(arith::SubIOp::create(builder, loc, upper, first)));
    // Only through inner loops must the vectors go as one.
    int64_t part = hasInnerLoop(loop) ? width : std::min<int64_t>(width, lanes);
    for (int64_t offset = 0; offset < width; offset += part)
      vectorizer.emitIterations(
          builder,
          builder.createOrFold<arith::AddIOp>(
              loc, first, arith::ConstantIndexOp::create(builder, loc, offset)),
          part, mask);
    return wide;
  };

  emitLoop(int64_t(lanes) * vectors, /*isMasked=*/false);
  if (!stallsOnMasks(loop)) {
    emitLoop(lanes, /*isMasked=*/true).walk(keepRolled);
    loop.erase();
    return true;
  }
  if (lanes * vectors > kMaxScalarRest)
    emitLoop(lanes * vectors / 4, /*isMasked=*/false);
  keepRolled(loop);
  return true;
}
