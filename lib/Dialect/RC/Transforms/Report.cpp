//===- Report.cpp - What pairing did and missed ---------------------------===//

#include "Report.h"

#include "pare/Dialect/RC/IR/Runtime.h"
#include "pare/Interfaces/Interfaces.h"

using namespace mlir;
using namespace mlir::pare::rc;

DenseMap<unsigned, unsigned>
pare::rc::findBlockers(const FlowGraph &graph, ArrayRef<unsigned> hazards,
                       function_ref<bool(unsigned)> isPlain) {
  DenseMap<unsigned, unsigned> blockers;
  for (unsigned node : hazards)
    blockers[node] = node;
  SmallVector<unsigned> worklist(llvm::reverse(hazards));
  while (!worklist.empty()) {
    unsigned node = worklist.pop_back_val();
    unsigned blocker = blockers.at(node);
    for (unsigned other : graph.getPredecessors(node))
      if (blockers.try_emplace(other, blocker).second && isPlain(other))
        worklist.push_back(other);
  }
  return blockers;
}

void pare::rc::reportMiss(const Miss &miss) {
  switch (miss.hazard) {
  case Hazard::None:
    return remarks.missed(miss.retain, "Unbalanced",
                          "releases do not match this retain on every path");
  case Hazard::Destruction:
    return remarks.missed(miss.retain, "MayDestroy",
                          "without this retain, '" +
                              miss.blocker->getName().getStringRef() +
                              "' may destroy the object while it is in use");
  case Hazard::UniquenessTest:
    return remarks.missed(miss.retain, "CountObserved",
                          "without this retain, '" +
                              miss.blocker->getName().getStringRef() +
                              "' may find the object unique");
  }
}

void pare::rc::erasePaired(Operation *op, Tally &tally) {
  bool isRetain =
      isa<RetainOp>(op) || getDeclaredCountAction(op) == CountAction::Retain;
  if (isRetain)
    remarks.passed(op, "PairRemoved",
                   "removed this retain and the releases that match it");
  ++(isRetain ? tally.retainsRemoved : tally.releasesRemoved);
  eraseForwarding(op);
}
