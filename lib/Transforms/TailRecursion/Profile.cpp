//===- Profile.cpp - How often a function is still entered ----------------===//

#include "Rewrites.h"

#include "pare/Support/LLVMAttributes.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

#include <numeric>

using namespace mlir;
using namespace mlir::pare;

/// The chance that a run reaches each block. A loop is left sooner or later, so
/// its back edges are left out.
static DenseMap<Block *, double> findChances(Region &body) {
  DenseMap<Block *, double> chances = {{&body.front(), 1}};
  DenseSet<Block *> seen;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&body.front())) {
    seen.insert(block);
    SmallVector<double> weights = getBranchWeights(&block->back());
    for (auto [weight, next] : llvm::zip(weights, block->getSuccessors()))
      if (seen.contains(next))
        weight = 0;
    double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    double chance = total == 0 ? 0 : chances.lookup(block) / total;
    for (auto [weight, next] : llvm::zip(weights, block->getSuccessors()))
      chances[next] += chance * weight;
  }
  return chances;
}

void recursion::updateEntryCount(const Member &member) {
  std::optional<uint64_t> count = getEntryCount(member.function);
  if (!count || *count == 0)
    return;
  DenseMap<Block *, double> chances =
      findChances(member.function->getRegion(0));
  double remaining = 1;
  for (const TailCall &tail : member.tailCalls)
    remaining -= chances.lookup(tail.call->getBlock());
  double entries = std::round(static_cast<double>(*count) * remaining);
  setEntryCount(member.function,
                static_cast<uint64_t>(std::clamp(entries, 1.0, 0x1p62)));
}
