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
  SmallVector<Operation *> given;
  root->walk([&](Operation *op) {
    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      link(source ? Node(source) : Node(operand.getParentBlock()), op);
    }
    for (Block *successor : op->getSuccessors())
      link(op, successor);
    for (Region &region : op->getRegions())
      if (!region.empty() && !isa<CallableOpInterface>(op))
        link(op, &region.front());
    if (op != root && op->mightHaveTrait<OpTrait::IsTerminator>() &&
        op->getNumSuccessors() == 0)
      link(op, op->getParentOp());

    // The inliner canonicalizes too.
    if (auto call = dyn_cast<CallOpInterface>(op);
        call && root->hasTrait<OpTrait::SymbolTable>()) {
      auto callee = dyn_cast_if_present<CallableOpInterface>(
          call.resolveCallableInTable(&symbols));
      if (Region *body = callee ? callee.getCallableRegion() : nullptr;
          body && !body->empty()) {
        link(op, &body->front());
        link(callee.getOperation(), op);
      }
    }

    if (auto own = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
        own && (own.hasNoSignedWrap() || own.hasNoUnsignedWrap()))
      given.push_back(op);
  });
  for (Operation *op : given)
    noteFlag(op);
}

bool FlaggedChains::allowsFlag(Operation *op) const {
  std::optional<unsigned> family = getFamily(op);
  return !family || llvm::none_of(directions, [&](const Direction &direction) {
    return direction.reached[*family].contains(op);
  });
}

void FlaggedChains::noteFlag(Operation *op) {
  std::optional<unsigned> family = getFamily(op);
  if (!family)
    return;
  for (auto &[edges, reached] : directions) {
    for (SmallVector<Node> pending = {op}; !pending.empty();)
      for (Node next : edges[pending.pop_back_val()])
        if (reached[*family].insert(next).second)
          pending.push_back(next);
  }
}
