//===- Weak.cpp - Weak slots ----------------------------------------------===//

#include "Steps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::pare::rc;
using namespace mlir::pare::rc::foreign;

/// What the slot of `load` is known to hold, or null. The last op on the slot
/// left its object alive, and only a release could have changed that.
static Value findContents(unsigned node, WeakLoadOp load, const Facts &facts,
                          const Rewriter &rewriter) {
  constexpr unsigned kMaxDistance = 32;
  const Object &slot = facts[load.getSlot()];
  std::optional<unsigned> previous = node;
  for (unsigned distance = 0; distance < kMaxDistance; ++distance) {
    previous = facts.findPrevious(*previous);
    if (!previous || rewriter.isRemoved(*previous))
      break;
    if (auto other = facts.getOp<WeakLoadOp>(*previous);
        other && &facts[other.getSlot()] == &slot)
      return other.getObject();
    if (auto store = facts.getOp<WeakStoreOp>(*previous);
        store && &facts[store.getSlot()] == &slot)
      return store.getStored();
    if (hasAny(facts.effects[*previous], Effect::Release))
      break;
  }
  return nullptr;
}

static void simplifyLoad(unsigned node, WeakLoadOp load, Facts &facts,
                         Rewriter &rewriter) {
  if (!load.getRetained() && load->use_empty()) {
    rewriter.report(load, "WeakLoadRemoved",
                    "removed this load, since nothing uses it");
    return rewriter.remove(node);
  }
  Value contents = findContents(node, load, facts, rewriter);
  if (!contents || contents.getType() != load.getType() ||
      !contents.getParentRegion()->isAncestor(load->getParentRegion()))
    return;
  auto earlier = contents.getDefiningOp<WeakLoadOp>();
  if (load.getRetained() || !earlier || earlier.getRetained()) {
    createLike<RetainOp>(load, contents);
    if (!load.getRetained())
      createLike<AutoreleaseOp>(load, contents);
  }
  rewriter.report(load, "WeakLoadForwarded",
                  "used what the slot is known to hold");
  rewriter.remove(node, contents);
}

static void removeIfNeverLoaded(const Object &slot, Facts &facts,
                                Rewriter &rewriter) {
  size_t numOps = 0;
  for (OpOperand &use : slot.root.getUses()) {
    Operation *user = use.getOwner();
    if (isa<WeakStoreOp, WeakDestroyOp>(user) && use.getOperandNumber() == 0)
      ++numOps;
    else if (!isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp>(user))
      return;
  }
  // An op in a region with a graph of its own is no node here.
  auto isOnSlot = [&](Object::Mention mention) {
    return isa<WeakStoreOp, WeakDestroyOp>(facts.graph[mention.node].op);
  };
  if (numOps == 0 || numOps != slot.mentions.size() ||
      !llvm::all_of(slot.mentions, isOnSlot))
    return;
  rewriter.report(slot.root.getDefiningOp(), "WeakSlotRemoved",
                  "removed the ops on this weak slot, since nothing loads it");
  for (Object::Mention mention : slot.mentions)
    rewriter.remove(mention.node);
}

void foreign::simplifyWeak(Facts &facts, Rewriter &rewriter) {
  for (unsigned node : llvm::seq(facts.graph.size()))
    if (auto load = facts.getOp<WeakLoadOp>(node))
      simplifyLoad(node, load, facts, rewriter);
  for (const Object &object : facts.objects)
    if (object.root.getDefiningOp<LLVM::AllocaOp>())
      removeIfNeverLoaded(object, facts, rewriter);
}
