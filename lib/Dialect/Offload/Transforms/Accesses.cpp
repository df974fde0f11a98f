//===- Accesses.cpp - What host code does to the host's memory ------------===//

#include "Accesses.h"

#include "Buffers.h"
#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Support/LLVMAttributes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::offload;

/// Past either, a callee may do anything.
static constexpr unsigned kMaxCallDepth = 4, kMaxCalleeOps = 2000;

static void addDeclared(MemoryEffectOpInterface op,
                        SmallVectorImpl<Access> &accesses) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  op.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects)
    if (!isa<MemoryEffects::Allocate>(effect.getEffect()) &&
        !isa<rc::CountResource, TallyResource>(effect.getResource()))
      accesses.push_back({op, effect.getValue(),
                          !isa<MemoryEffects::Read>(effect.getEffect())});
}

static void addLaunch(LaunchOp launch, SmallVectorImpl<Access> &accesses) {
  for (Value buffer : launch.getReadBuffers())
    if (getMaps(buffer).empty())
      accesses.push_back({launch, buffer, /*writes=*/false});
  for (Value buffer : launch.getWriteBuffers()) {
    SmallVector<MapOp, 2> maps = getMaps(buffer);
    if (maps.empty())
      accesses.push_back({launch, buffer, /*writes=*/true});
    for (MapOp map : maps)
      accesses.push_back({launch, map.getBuffer(), /*writes=*/true, map});
  }
}

SmallVector<Access> AccessFinder::summarize(FunctionOpInterface callee) {
  SmallVector<Access> anything = {{callee, nullptr, /*writes=*/true}};
  unsigned opsLeft = kMaxCalleeOps;
  auto count = [&](Operation *) { return WalkResult(success(opsLeft-- > 0)); };
  if (callee.isExternal() || mayBeReplaced(callee) ||
      callDepth == kMaxCallDepth || callee->walk(count).wasInterrupted())
    return anything;

  llvm::MapVector<Value, bool> isWritten;
  ++callDepth;
  for (Operation &op : callee.getFunctionBody().getOps()) {
    for (const Access &access : find(&op)) {
      if (access.target && isAllocation(getRoot(access.target)))
        continue;
      Value parameter = findEnclosingBuffer(access.target, [&](Value it) {
        return llvm::is_contained(callee.getArguments(), it);
      });
      isWritten[parameter] |= access.writes;
    }
  }
  --callDepth;
  return llvm::map_to_vector(isWritten, [&](const auto &entry) {
    return Access{callee, entry.first, entry.second};
  });
}

void AccessFinder::addCall(CallOpInterface call,
                           SmallVectorImpl<Access> &accesses) {
  auto callee =
      dyn_cast_if_present<func::FuncOp>(call.resolveCallableInTable(&symbols));
  if (!callee)
    return accesses.push_back({call, nullptr, /*writes=*/true});
  if (!summaries.contains(callee)) {
    // What a recursive call finds meanwhile.
    summaries[callee] = {{callee, nullptr, /*writes=*/true}};
    SmallVector<Access> summary = summarize(callee);
    summaries[callee] = std::move(summary);
  }
  for (const Access &access : summaries[callee]) {
    auto parameter = cast_if_present<BlockArgument>(access.target);
    accesses.push_back(
        {call, parameter ? call->getOperand(parameter.getArgNumber()) : Value(),
         access.writes});
  }
}

void AccessFinder::addOwn(Operation *op, SmallVectorImpl<Access> &accesses) {
  if (auto launch = dyn_cast<LaunchOp>(op))
    return addLaunch(launch, accesses);
  if (isa<ToDeviceOp, UpdateOp>(op)) {
    for (MapOp map : getMaps(op->getOperand(0)))
      accesses.push_back({op, map.getBuffer(), /*writes=*/false, map});
    return;
  }
  // What is written back counted when a launch wrote it.
  if (isTransfer(op) || isa<vector::PrintOp>(op))
    return;
  // A release may free its array, and a mutable view may copy it.
  if (isa<rc::ReleaseOp, rc::ArrayMutableViewOp>(op) &&
      rc::isScalarArray(op->getOperand(0).getType()))
    return accesses.push_back({op, op->getOperand(0), isa<rc::ReleaseOp>(op)});
  if (isa<cf::AssertOp, rc::ArrayNewOp>(op))
    return accesses.push_back({op, nullptr, /*writes=*/false});
  if (auto call = dyn_cast<func::CallOp>(op))
    return addCall(call, accesses);
  if (auto effects = dyn_cast<MemoryEffectOpInterface>(op))
    return addDeclared(effects, accesses);
  if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    accesses.push_back({op, nullptr, /*writes=*/true});
}

SmallVector<Access> AccessFinder::find(Operation *root) {
  SmallVector<Access> accesses;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    addOwn(op, accesses);
    return isa<LaunchOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return accesses;
}
