//===- Edges.cpp - Putting ops on edges of control flow -------------------===//

#include "Edges.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Support/Forks.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Support/Loops.h"

using namespace mlir;
using namespace mlir::pare::rc;

bool pare::rc::canHold(const Node &edge, Value value) {
  Region *region = nullptr;
  switch (edge.site) {
  case EdgeSite::None:
    return false;
  case EdgeSite::AtTarget:
  case EdgeSite::LoopExit:
    region = isa<Block *>(edge.target)
                 ? cast<Block *>(edge.target)->getParent()
                 : cast<Operation *>(edge.target)->getParentRegion();
    break;
  default:
    region = edge.op->getParentRegion();
  }
  return value.getParentRegion()->isAncestor(region);
}

/// Puts `loop` alone into a branch that is taken if it runs, and returns it.
Operation *EdgeWriter::guard(Operation *loop) {
  if (!guarded.insert(loop).second)
    return loop;
  Location loc = loop->getLoc();
  OpBuilder builder(loop);
  bool hasResults = loop->getNumResults() != 0;
  auto branch = scf::IfOp::create(builder, loc, loop->getResultTypes(),
                                  createTestThatLoopRuns(loop, builder),
                                  /*addThenBlock=*/true, hasResults);
  loop->replaceAllUsesWith(branch);
  builder.setInsertionPointToEnd(branch.thenBlock());
  loop->moveBefore(scf::YieldOp::create(builder, loc, loop->getResults()));
  if (hasResults) {
    builder.setInsertionPointToEnd(branch.elseBlock());
    scf::YieldOp::create(builder, loc,
                         cast<LoopLikeOpInterface>(loop).getInits());
  }
  return loop;
}

Operation *pare::rc::splitEdge(Operation *op, unsigned successor) {
  OpBuilder builder(op->getContext());
  Block *target = op->getSuccessor(successor);
  SmallVector<Location> locations(target->getNumArguments(), op->getLoc());
  Block *block =
      builder.createBlock(target, target->getArgumentTypes(), locations);
  op->setSuccessor(block, successor);
  if (isa<LLVM::LLVMDialect>(op->getDialect()))
    return LLVM::BrOp::create(builder, op->getLoc(), block->getArguments(),
                              target);
  return cf::BranchOp::create(builder, op->getLoc(), target,
                              block->getArguments());
}

static Operation *getFirstOp(Position position) {
  if (auto *op = dyn_cast<Operation *>(position))
    return op->getNextNode();
  // A landing pad must come first, and a handshake must follow its call.
  Operation *first = &cast<Block *>(position)->front();
  Operation *op = first;
  while (op->getNextNode() &&
         (isMemoryEffectFree(op) || pare::isDebugRecord(op)))
    op = op->getNextNode();
  auto retain = dyn_cast<RetainOp>(op);
  if (isa<ClaimOp>(op) || (retain && retain.getReturned()))
    return op->getNextNode();
  return isa<LLVM::LandingpadOp>(first) ? first->getNextNode() : first;
}

Operation *EdgeWriter::findAnchor(const Node &edge) {
  Operation *op = edge.op;
  switch (edge.site) {
  case EdgeSite::AtTarget:
    return getFirstOp(edge.target);
  case EdgeSite::BeforeTerminator:
    return op;
  case EdgeSite::NewBlock:
    return splitEdge(op, edge.successorIndex);
  case EdgeSite::NewElse:
    fillEmptyArms(op);
    return op->getRegion(1).front().getTerminator();
  case EdgeSite::LoopEntry:
    return guard(op);
  case EdgeSite::LoopExit:
    return guard(op->getParentOp())->getBlock()->getTerminator();
  case EdgeSite::None:
    break;
  }
  llvm_unreachable("planned an op on an edge that cannot hold one");
}

OpBuilder EdgeWriter::at(const Node &edge) {
  Operation *anchor = anchors.lookup(&edge);
  if (!anchor) {
    anchor = findAnchor(edge);
    anchors[&edge] = anchor;
  }
  if (guarded.contains(anchor) && edge.site != EdgeSite::LoopEntry)
    anchor = anchor->getParentOp();
  return OpBuilder(anchor);
}

Value EdgeWriter::remap(Value value) const {
  auto result = dyn_cast<OpResult>(value);
  if (!result || !guarded.contains(result.getOwner()))
    return value;
  return result.getOwner()->getParentOp()->getResult(result.getResultNumber());
}
