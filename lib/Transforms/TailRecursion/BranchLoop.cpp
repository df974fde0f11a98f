//===- BranchLoop.cpp - Tail calls as branches ----------------------------===//

#include "LoopHeader.h"
#include "Rewrites.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;

void recursion::createBranchLoop(Recursion &recursion) {
  Member &member = recursion.members.front();
  LoopHeader header(recursion, member, /*leavesOutCounters=*/false);
  hoistSlots(member.slots.getArrayRef(), header.getEntry());
  header.createJumps([&](Operation *) { return header.getBlock(); });
  IRRewriter rewriter(member.function.getContext());
  (void)eraseUnreachableBlocks(rewriter, member.function.getFunctionBody());
  header.finishReturns();
  header.dropUnchangedParameters();
}
