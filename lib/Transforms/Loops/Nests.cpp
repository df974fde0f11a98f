//===- Nests.cpp - Finding and preparing loop nests -----------------------===//

#include "Nests.h"

#include "Normalize.h"

#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Support/Combiners.h"
#include "pare/Support/Speculation.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::pare;

/// Deeper nests are entered until what is left is this shallow.
static constexpr unsigned kMaxRegionDepth = 16;

/// Each change costs a new analysis of its region.
static constexpr unsigned kMaxChangesPerRegion = 256;

static bool isDeeperThan(Operation *op, unsigned depth) {
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      if (depth == 0 || isDeeperThan(&inner, depth - 1))
        return true;
  return false;
}

bool pare::isOffLimits(Operation *op) {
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
      if (inner == op || !(poly::isLoop(inner) || isParallelLoop(inner)) ||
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

/// Goes through the loops of `region` until `transform` changes one.
static bool
transformNextLoop(Region &region, DenseSet<Block *> &tried,
                  function_ref<bool(const poly::Loop &)> transform) {
  poly::FlowGraph graph(region);
  SmallVector<CFGLoop *> pending(graph.loops.begin(), graph.loops.end());
  while (!pending.empty()) {
    poly::Loop loop(pending.pop_back_val(), graph);
    if (loop.getAnchor()->hasAttr(kFinalAttrName))
      continue;
    if (tried.insert(loop.getHeader()).second && transform(loop))
      return true;
    llvm::append_range(pending, llvm::reverse(loop.getBlocks()->getSubLoops()));
  }
  return false;
}

void pare::forEachNaturalLoop(
    Operation *root, const Remarks &remarks,
    function_ref<bool(const poly::Loop &)> transform) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isOffLimits(op) || (op != root && poly::isLoop(op)))
      return WalkResult::skip();
    for (Region &region : op->getRegions()) {
      if (region.empty() || region.hasOneBlock() || !op->isRegistered())
        continue;
      DenseSet<Block *> tried;
      unsigned changes = 0;
      while (changes < kMaxChangesPerRegion &&
             transformNextLoop(region, tried, transform))
        ++changes;
      if (changes == kMaxChangesPerRegion)
        remarks.missed(op, "TooManyLoops",
                       "further loops are beyond the budget");
    }
    return WalkResult::advance();
  });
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

void pare::hoistInvariants(const poly::Loop &loop) {
  Operation *entry = loop.getOp();
  if (!entry)
    entry = loop.getGraph()->getDominator(loop.getHeader())->getTerminator();
  DenseSet<Operation *, EquivalentOps> hoisted;
  loop.walk([&](Operation *op) {
    if (isa_and_present<scf::SCFDialect, affine::AffineDialect>(
            op->getDialect()) &&
        op->getNumRegions() > 0)
      return WalkResult::advance();
    if (!isSafeToHoist(op) || llvm::any_of(op->getOperands(), [&](Value value) {
          return loop.defines(value) || value.getDefiningOp() == entry;
        }))
      return WalkResult::skip();
    // Flags may rest on a branch that the op leaves, and canonicalization may
    // then branch on its poison.
    if (op->getBlock() != loop.getHeader())
      dropOverflowFlags(op);
    if (auto [equal, isNew] = hoisted.insert(op); isNew) {
      op->moveBefore(entry);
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

void pare::markFinal(const poly::Loop &loop) {
  Operation *anchor = loop.getAnchor();
  anchor->setAttr(kFinalAttrName, UnitAttr::get(anchor->getContext()));
}

void pare::markLoopsFinal(Block &block) {
  block.walk<WalkOrder::PreOrder>([](Operation *op) {
    if (isOffLimits(op))
      return WalkResult::skip();
    if (!poly::isLoop(op) && !isParallelLoop(op))
      return WalkResult::advance();
    markFinal(op);
    return WalkResult::skip();
  });
}
