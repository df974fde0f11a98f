//===- FlaggedChains.cpp - Which arith ops may get a flag -----------------===//

#include "FlaggedChains.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::pare;

static std::optional<unsigned> getFamily(Operation *op) {
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    return 0;
  return isa<arith::MulIOp>(op) ? std::optional(1U) : std::nullopt;
}

FlaggedChains::FlaggedChains(Operation *root) {
  auto link = [&](Node from, Node to) {
    directions[0].edges[from].push_back(to);
    directions[1].edges[to].push_back(from);
  };
  SymbolTableCollection symbols;
  SmallVector<Operation *> given, calls;
  root->walk([&](Operation *op) {
    Node receiver = op;
    // The inliner canonicalizes too.
    if (auto call = dyn_cast<CallOpInterface>(op);
        call && root->hasTrait<OpTrait::SymbolTable>()) {
      auto callee = dyn_cast_if_present<CallableOpInterface>(
          call.resolveCallableInTable(&symbols));
      if (Region *body = callee ? callee.getCallableRegion() : nullptr;
          body && !body->empty()) {
        receiver = &body->front();
        link(callee.getOperation(), op);
        calls.push_back(op);
      }
    }

    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      link(source ? Node(source) : Node(operand.getParentBlock()), receiver);
    }
    for (Block *successor : op->getSuccessors())
      link(op, successor);
    for (Region &region : op->getRegions())
      if (!region.empty() && !isa<CallableOpInterface>(op))
        link(op, &region.front());
    if (op != root && op->mightHaveTrait<OpTrait::IsTerminator>() &&
        op->getNumSuccessors() == 0)
      link(op, op->getParentOp());

    if (auto own = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
        own && (own.hasNoSignedWrap() || own.hasNoUnsignedWrap()))
      given.push_back(op);
  });
  for (Operation *op : given)
    noteFlag(op);
  for (Operation *call : calls)
    spread(call, kCalls);
}

/// Whether inlining may make a copy of `op` that feeds another.
bool FlaggedChains::mayFeedItsCopy(Operation *op) const {
  auto &[forwards, backwards] = directions;
  const DenseSet<Node> &returned = backwards.reached[kCalls];
  return forwards.reached[kCalls].contains(op) && returned.contains(op) &&
         returned.contains(
             op->getParentOfType<CallableOpInterface>().getOperation());
}

bool FlaggedChains::allowsFlag(Operation *op) const {
  std::optional<unsigned> family = getFamily(op);
  if (!family)
    return true;
  return !mayFeedItsCopy(op) &&
         llvm::none_of(directions, [&](const Direction &direction) {
           return direction.reached[*family].contains(op);
         });
}

void FlaggedChains::noteFlag(Operation *op) {
  if (std::optional<unsigned> family = getFamily(op))
    spread(op, *family);
}

void FlaggedChains::spread(Operation *op, unsigned kind) {
  for (auto &[edges, reached] : directions) {
    for (SmallVector<Node> pending = {op}; !pending.empty();)
      for (Node next : edges[pending.pop_back_val()])
        if (reached[kind].insert(next).second)
          pending.push_back(next);
  }
}
