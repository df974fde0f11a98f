//===- Combine.cpp - Reductions across threads and blocks -----------------===//

#include "Combine.h"

#include "Mapping.h"

#include "pare/Support/Combiners.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::kernel;

static Value combine(IndexBuilder &builder, arith::AtomicRMWKind combiner,
                     Value lhs, Value rhs) {
  return arith::getReductionOp(combiner, builder, builder.getLoc(), lhs, rhs);
}

static Value isFirstOf(KernelBuilder &builder, int64_t lanes) {
  return builder.less(builder.remainder(builder.getThread(), lanes),
                      builder.index(1));
}

SmallVector<Value> kernel::combineLanes(KernelBuilder &builder,
                                        ArrayRef<Partial> partials,
                                        int64_t lanes) {
  Value thread = builder.getThread();
  Value lane = builder.remainder(thread, lanes);
  SmallVector<Value> totals;
  for (const Partial &partial : partials) {
    Value array = builder.getScratchArray(partial.value.getType());
    memref::StoreOp::create(builder, partial.value, array, thread);
    builder.waitForBlock();
    builder.repeat(
        builder.index(1), builder.index(llvm::Log2_64(lanes) + 1),
        builder.index(1), {}, [&](Value round, ValueRange) {
          Value half =
              arith::ShRUIOp::create(builder, builder.index(lanes), round);
          builder.ifThen(builder.less(lane, half), [&] {
            Value own = memref::LoadOp::create(builder, array, thread);
            Value other = memref::LoadOp::create(builder, array,
                                                 builder.add(thread, half));
            memref::StoreOp::create(
                builder, combine(builder, partial.combiner, own, other), array,
                thread);
          });
          builder.waitForBlock();
          return SmallVector<Value>();
        });
    totals.push_back(memref::LoadOp::create(builder, array, thread));
  }
  return totals;
}

/// Gives each group of `lanes` threads the `values` of its first.
static SmallVector<Value> broadcast(KernelBuilder &builder, ValueRange values,
                                    int64_t lanes) {
  Value group = builder.quotient(builder.getThread(), lanes);
  auto arrays = llvm::map_to_vector(values, [&](Value value) {
    return builder.addSharedArray(value.getType(),
                                  builder.getNumThreads() / lanes);
  });
  builder.ifThen(isFirstOf(builder, lanes), [&] {
    for (auto [value, array] : llvm::zip_equal(values, arrays))
      memref::StoreOp::create(builder, value, array, group);
  });
  builder.waitForBlock();
  return llvm::map_to_vector<6>(arrays, [&](Value array) -> Value {
    return memref::LoadOp::create(builder, array, group);
  });
}

void kernel::runInLanes(KernelBuilder &builder, scf::ForOp loop, Point &point,
                        int64_t lanes) {
  SmallVector<Partial> partials;
  SmallVector<Value> identities;
  for (BlockArgument argument : loop.getRegionIterArgs()) {
    Operation *update = getUpdate(loop, argument);
    dropPromises(update);
    partials.push_back({nullptr, *findCombiner(update, argument)});
    identities.push_back(createIdentity(builder, builder.getLoc(),
                                        partials.back().combiner,
                                        argument.getType()));
  }

  // What the first thread has loaded or stored, the others know nothing of.
  SetVector<Value> inputs;
  getUsedValuesDefinedAbove(loop.getRegion(), inputs);
  inputs.remove_if([&](Value value) { return !point.values.contains(value); });
  SmallVector<Value> sent = gather(point, inputs.getArrayRef());
  sent.push_back(builder.all(point.conditions));
  SmallVector<Value> received = broadcast(builder, sent, lanes);
  Point helper;
  helper.values.map(inputs, received);

  // Smooth bounds are the same in all lanes.
  Value lower = point[loop.getLowerBound()];
  Value upper = arith::SelectOp::create(builder, received.back(),
                                        point[loop.getUpperBound()], lower);
  SmallVector<Value> shares = repeatForAll(
      builder, loop,
      builder.add(lower, builder.remainder(builder.getThread(), lanes)), upper,
      builder.index(lanes), identities, helper, [&] {
        for (Operation &op : loop.getBody()->without_terminator())
          runForAll(builder, op, helper);
      });
  for (auto [partial, share] : llvm::zip_equal(partials, shares))
    partial.value = share;
  for (auto [result, initial, partial, total] :
       llvm::zip_equal(loop.getResults(), loop.getInitArgs(), partials,
                       combineLanes(builder, partials, lanes)))
    point.values.map(result,
                     combine(builder, partial.combiner, point[initial], total));
}

static bool haveSameTarget(memref::AtomicRMWOp lhs, memref::AtomicRMWOp rhs) {
  return lhs.getKind() == rhs.getKind() &&
         llvm::equal(lhs->getOperands().drop_front(),
                     rhs->getOperands().drop_front());
}

Combinations::Combinations(IndexBuilder &host, Region &body) {
  body.walk([&](memref::AtomicRMWOp op) {
    if (llvm::any_of(totals, [&](const Total &total) {
          return haveSameTarget(total.op, op);
        }))
      return;
    totals.push_back(
        {op, host.allocateOnDevice(MemRefType::get({kMaxBlocks}, op.getType()),
                                   {})});
  });
}

static Value getBlockNumber(KernelBuilder &builder) {
  using gpu::Dimension;
  Value number = gpu::BlockIdOp::create(builder, Dimension::z);
  for (Dimension axis : {Dimension::y, Dimension::x}) {
    number = arith::MulIOp::create(builder, number,
                                   gpu::GridDimOp::create(builder, axis));
    number = builder.add(number, gpu::BlockIdOp::create(builder, axis));
  }
  return number;
}

void Combinations::lowerIn(KernelBuilder &builder) {
  gpu::GPUFuncOp kernel = builder.getKernel();
  for (Total &total : totals) {
    arith::AtomicRMWKind combiner = total.op.getKind();
    Value slot;
    auto update = [&](function_ref<Value()> compute) {
      memref::StoreOp::create(builder, compute(), slot, ValueRange());
    };
    {
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPointToStart(&kernel.front());
      Type type = total.op.getType();
      slot = memref::AllocaOp::create(builder, MemRefType::get({}, type));
      update([&] {
        return createIdentity(builder, builder.getLoc(), combiner, type);
      });
      kernel.walk([&](memref::AtomicRMWOp copy) {
        if (!haveSameTarget(copy, total.op))
          return;
        builder.setInsertionPoint(copy);
        update([&] {
          return combine(builder, combiner,
                         memref::LoadOp::create(builder, slot, ValueRange()),
                         copy.getValue());
        });
        copy.erase();
      });
    }
    int64_t threads = builder.getNumThreads();
    Partial own{memref::LoadOp::create(builder, slot, ValueRange()), combiner};
    Value ofBlock = combineLanes(builder, own, threads).front();
    builder.ifThen(isFirstOf(builder, threads), [&] {
      memref::StoreOp::create(builder, ofBlock, total.ofBlocks,
                              getBlockNumber(builder));
    });
  }
}

void Combinations::join(IndexBuilder &host, ValueRange blocks, StringRef name,
                        SymbolTable &kernels) {
  if (empty())
    return;
  Value numBlocks = host.index(1);
  for (Value count : blocks)
    numBlocks = host.mul(count, numBlocks);
  KernelBuilder builder(host.getLoc(), name, kernels, kMaxThreads);
  for (auto [op, ofBlocks] : totals) {
    arith::AtomicRMWKind combiner = op.getKind();
    SmallVector<Value> share = builder.repeat(
        builder.getThread(), numBlocks, builder.index(kMaxThreads),
        createIdentity(builder, op.getLoc(), combiner, op.getType()),
        [&](Value block, ValueRange sum) -> SmallVector<Value> {
          return {combine(builder, combiner, sum.front(),
                          memref::LoadOp::create(builder, ofBlocks, block))};
        });
    Value total =
        combineLanes(builder, Partial{share.front(), combiner}, kMaxThreads)
            .front();

    // If no point got to the op, the element need not exist.
    SmallVector<Value> conditions = {isFirstOf(builder, kMaxThreads)};
    for (auto [dim, subscript] : llvm::enumerate(op.getIndices()))
      conditions.push_back(host.createOrFold<arith::CmpIOp>(
          arith::CmpIPredicate::ult, subscript,
          host.createOrFold<memref::DimOp>(op.getMemref(), dim)));
    builder.ifThen(builder.all(conditions), [&] {
      Value old =
          memref::LoadOp::create(builder, op.getMemref(), op.getIndices());
      memref::StoreOp::create(builder, combine(builder, combiner, old, total),
                              op.getMemref(), op.getIndices());
    });
  }
  Value one = host.index(1);
  builder.launch(host, {one, one, one});
}

void Combinations::release(IndexBuilder &host) {
  for (const Total &total : totals)
    host.freeOnDevice(total.ofBlocks);
}
