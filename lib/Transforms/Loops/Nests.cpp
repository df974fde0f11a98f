//===- Nests.cpp - Finding, preparing and versioning loop nests -----------===//

#include "Nests.h"

#include "Analysis/Polyhedral/AffineNest.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/Speculation.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::pare;

/// Deeper nests are entered until what is left is this shallow.
static constexpr unsigned kMaxRegionDepth = 16;

static bool isDeeperThan(Operation *op, unsigned depth) {
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (depth == 0 || isDeeperThan(&inner, depth - 1))
        return true;
  return false;
}

/// Whether the code in `op` is for a device, or already runs in parallel.
static bool isOffLimits(Operation *op) {
  return op->hasAttr(kFinalAttrName) || op->hasAttr(kThreadedAttrName) ||
         isa_and_present<gpu::GPUDialect, offload::OffloadDialect>(
             op->getDialect());
}

void pare::forEachNest(Operation *root, const Remarks &remarks,
                       function_ref<Operation *(Operation *)> transform) {
  SmallVector<Operation *> pending;
  auto enter = [&](Operation *op) {
    size_t start = pending.size();
    op->walk<WalkOrder::PreOrder>([&](Operation *inner) {
      if (isOffLimits(inner))
        return WalkResult::skip();
      if (inner == op || !poly::isCountedLoop(inner) ||
          mayBeGraphRegion(*inner->getParentRegion()))
        return WalkResult::advance();
      pending.push_back(inner);
      return WalkResult::skip();
    });
    std::reverse(pending.begin() + start, pending.end());
  };

  enter(root);
  while (!pending.empty()) {
    Operation *loop = pending.pop_back_val();
    if (isDeeperThan(loop, kMaxRegionDepth))
      remarks.missed(loop, "TooDeep", "the nest is too deep");
    else
      loop = transform(loop);
    if (loop)
      enter(loop);
  }
}

namespace {
/// Makes ops that compute the same thing equal keys.
struct EquivalentOps : DenseMapInfo<Operation *> {
  static unsigned getHashValue(Operation *op) {
    return OperationEquivalence::computeHash(
        op, OperationEquivalence::directHashValue,
        OperationEquivalence::ignoreHashValue,
        OperationEquivalence::IgnoreLocations);
  }
  static bool isEqual(Operation *lhs, Operation *rhs) {
    auto isSentinel = [](Operation *op) {
      return op == getEmptyKey() || op == getTombstoneKey();
    };
    return lhs == rhs || (!isSentinel(lhs) && !isSentinel(rhs) &&
                          OperationEquivalence::isEquivalentTo(
                              lhs, rhs, OperationEquivalence::IgnoreLocations));
  }
};
} // namespace

void pare::hoistInvariants(Operation *loop) {
  DenseSet<Operation *, EquivalentOps> hoisted;
  loop->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_present<scf::SCFDialect, affine::AffineDialect>(
            op->getDialect()) &&
        op->getNumRegions() > 0)
      return WalkResult::advance();
    if (!isSafeToHoist(op) || llvm::any_of(op->getOperands(), [&](Value value) {
          return loop->isAncestor(value.getParentBlock()->getParentOp());
        }))
      return WalkResult::skip();
    if (auto [equal, isNew] = hoisted.insert(op); isNew) {
      op->moveBefore(loop);
    } else {
      op->replaceAllUsesWith(*equal);
      op->erase();
    }
    return WalkResult::skip();
  });
}

void pare::eraseDeadOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && op->getNumRegions() == 0 && isOpTriviallyDead(op))
      op->erase();
  });
}

void pare::markLoopsFinal(Block &block) {
  block.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (!poly::isCountedLoop(op))
      return isOffLimits(op) ? WalkResult::skip() : WalkResult::advance();
    op->setAttr(kFinalAttrName, UnitAttr::get(op->getContext()));
    return WalkResult::skip();
  });
}

LoopVersions::LoopVersions(Operation *loop)
    : loop(loop), builder(loop->getContext()),
      staging(
          scf::ExecuteRegionOp::create(builder, loop->getLoc(), TypeRange())) {
  builder.createBlock(&staging->getRegion());
}

scf::IfOp LoopVersions::startVersion(Value guard) {
  choice = scf::IfOp::create(builder, loop->getLoc(), loop->getResultTypes(),
                             guard, /*addThenBlock=*/true,
                             /*addElseBlock=*/true);
  builder.setInsertionPointToStart(choice.thenBlock());
  return choice;
}

void LoopVersions::commit(ValueRange results) {
  builder.setInsertionPointToEnd(choice.thenBlock());
  scf::YieldOp::create(builder, loop->getLoc(), results);
  loop->getBlock()->getOperations().splice(
      loop->getIterator(), staging->getRegion().front().getOperations());
  loop->replaceAllUsesWith(choice);
  builder.setInsertionPointToEnd(choice.elseBlock());
  loop->moveBefore(
      scf::YieldOp::create(builder, loop->getLoc(), loop->getResults()));
}
