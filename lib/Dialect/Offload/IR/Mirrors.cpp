//===- Mirrors.cpp - Following mirrors through a function -----------------===//

#include "pare/Dialect/Offload/IR/Mirrors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

bool offload::isTransfer(Operation *op) {
  return isa<EvictOp, ToDeviceOp, ToHostOp, UnmapOp, UpdateOp>(op);
}

// Verifiers call these on ops that may be malformed, so they use no accessor.

SmallVector<MapOp, 2> offload::getMaps(Value value) {
  SmallVector<MapOp, 2> maps;
  SetVector<Value> values;
  values.insert(value);
  for (size_t next = 0; next < values.size(); ++next) {
    Operation *source = values[next].getDefiningOp();
    if (auto map = dyn_cast_if_present<MapOp>(source)) {
      maps.push_back(map);
      continue;
    }
    if (!isa_and_present<arith::SelectOp, memref::CastOp>(source))
      return {};
    for (Value operand : source->getOperands())
      if (isa<BaseMemRefType>(operand.getType()))
        values.insert(operand);
  }
  return maps;
}

SetVector<Operation *> offload::getMirrorUsers(MapOp map) {
  SetVector<Operation *> users(llvm::from_range, map->getUsers());
  for (size_t next = 0; next < users.size(); ++next)
    if (isa<arith::SelectOp, memref::CastOp>(users[next]))
      users.insert_range(users[next]->getUsers());
  return users;
}

SmallVector<Operation *> offload::getLifetime(MapOp map) {
  Value mirror = map->getResult(0);
  SmallVector<Operation *> ops;
  SetVector<Block *> blocks;
  auto follow = [&](Block *block, Block::iterator first) {
    for (Operation &op : llvm::make_range(first, block->end())) {
      if (isa<UnmapOp>(op) && llvm::is_contained(op.getOperands(), mirror))
        return;
      ops.push_back(&op);
      if (&op == map)
        return;
    }
    blocks.insert_range(block->getSuccessors());
  };
  follow(map->getBlock(), std::next(map->getIterator()));
  for (size_t next = 0; next < blocks.size(); ++next)
    follow(blocks[next], blocks[next]->begin());
  return ops;
}

llvm::MapVector<Value, SmallVector<BufferPart>>
offload::groupParts(LaunchOp launch) {
  llvm::MapVector<Value, SmallVector<BufferPart>> groups;
  for (const auto &parts : {launch.getReads(), launch.getWrites()}) {
    for (BufferPart part : parts) {
      part.buffer = skipCasts(part.buffer);
      if (!llvm::is_contained(groups[part.buffer], part))
        groups[part.buffer].push_back(part);
    }
  }
  return groups;
}

SmallVector<ToDeviceOp> offload::getToDeviceRun(Operation *op) {
  SmallVector<ToDeviceOp> run;
  while ((op = op->getPrevNode()) &&
         (isa<MapOp, ToDeviceOp>(op) || isMemoryEffectFree(op)))
    if (auto transfer = dyn_cast<ToDeviceOp>(op))
      run.push_back(transfer);
  return run;
}

bool offload::followsToDevice(LaunchOp launch, ArrayRef<BufferPart> parts) {
  return llvm::any_of(getToDeviceRun(launch), [&](ToDeviceOp transfer) {
    return llvm::equal(transfer.getParts(), parts);
  });
}

bool offload::runsRegionsInOrder(Operation *op) {
  return isa<RegionBranchOpInterface>(op) && !isa<scf::ParallelOp>(op) &&
         op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
         !isa<MemoryEffectOpInterface>(op) &&
         !op->hasTrait<OpTrait::HasParallelRegion>() &&
         !op->hasTrait<OpTrait::IsIsolatedFromAbove>();
}
