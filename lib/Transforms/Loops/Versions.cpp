//===- Versions.cpp - Two copies of a loop, and a choice ------------------===//

#include "Versions.h"

#include "Nests.h"
#include "pare/Support/LLVMAttributes.h"
#include "pare/Transforms/Loops/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::pare;
using poly::Loop;

scf::IfOp pare::createChoice(OpBuilder &builder, Operation *loop, Value guard) {
  auto choice =
      scf::IfOp::create(builder, loop->getLoc(), loop->getResultTypes(), guard,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  for (Block *arm : {choice.thenBlock(), choice.elseBlock()}) {
    OpBuilder end = OpBuilder::atBlockEnd(arm);
    scf::YieldOp::create(end, loop->getLoc());
  }
  return choice;
}

bool pare::isInLLVM(const Loop &loop) {
  return isa_and_present<LLVM::LLVMDialect>(loop.getAnchor()->getDialect());
}

static void addFallbackOp(Operation *loop, Staging &staging, Value guard) {
  staging.moveBefore(loop);
  OpBuilder builder(loop);
  scf::IfOp choice = createChoice(builder, loop, guard);
  loop->replaceAllUsesWith(choice);
  builder.setInsertionPoint(choice.elseYield());
  Operation *fallback = builder.clone(*loop);
  markFinal(fallback);
  choice.elseYield()->setOperands(fallback->getResults());
  loop->moveBefore(choice.thenYield());
  choice.thenYield()->setOperands(loop->getResults());
}

/// The values that the blocks of the natural `loop` define.
static SmallVector<Value> getDefinedValues(const Loop &loop) {
  SmallVector<Value> values;
  for (Block *block : loop.getBlocks()->getBlocks()) {
    llvm::append_range(values, block->getArguments());
    for (Operation &op : *block)
      llvm::append_range(values, op.getResults());
  }
  return values;
}

/// The uses of `value` after the natural `loop`, in blocks that can be reached.
static SmallVector<OpOperand *> findLaterUses(Value value, const Loop &loop) {
  Region *region = loop.getHeader()->getParent();
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : value.getUses()) {
    Block *block =
        region->findAncestorBlockInRegion(*use.getOwner()->getBlock());
    if (!loop.contains(block) &&
        loop.getGraph()->dominance.isReachableFromEntry(block))
      uses.push_back(&use);
  }
  return uses;
}

/// Sends `value` to its uses after `loop` through block arguments, so that a
/// copy of the loop can send its own.
static void passThroughExits(Value value, const Loop &loop) {
  Region *region = loop.getHeader()->getParent();
  auto getBlock = [&](OpOperand *use) {
    return region->findAncestorBlockInRegion(*use->getOwner()->getBlock());
  };
  SmallVector<OpOperand *> uses = findLaterUses(value, loop);
  SetVector<Block *> liveIn(llvm::from_range, llvm::map_range(uses, getBlock));
  llvm::MapVector<Block *, Value> arguments;
  for (unsigned next = 0; next < liveIn.size(); ++next) {
    Block *block = liveIn[next];
    Block *only = block->getSinglePredecessor();
    if (!only || loop.contains(only))
      arguments[block] = block->addArgument(value.getType(), value.getLoc());
    for (Block *predecessor : block->getPredecessors())
      if (!loop.contains(predecessor) &&
          loop.getGraph()->dominance.isReachableFromEntry(predecessor))
        liveIn.insert(predecessor);
  }

  auto getValueIn = [&](Block *block) {
    while (liveIn.contains(block) && !arguments.contains(block))
      block = block->getSinglePredecessor();
    return liveIn.contains(block) ? arguments[block] : value;
  };
  // Appending an operand moves the others, so the uses go first.
  for (OpOperand *use : uses)
    use->set(getValueIn(getBlock(use)));
  for (Block *block : arguments.keys())
    for (BlockOperand &edge : block->getUses())
      cast<BranchOpInterface>(edge.getOwner())
          .getSuccessorOperands(edge.getOperandNumber())
          .append(getValueIn(edge.getOwner()->getBlock()));
}

Block *pare::createBlockLike(Block *block) {
  return OpBuilder(block->getParent()->getContext())
      .createBlock(block, block->getArgumentTypes(),
                   llvm::map_to_vector(block->getArguments(),
                                       [](Value it) { return it.getLoc(); }));
}

Block *pare::detachEntries(const Loop &loop) {
  for (Value value : getDefinedValues(loop))
    passThroughExits(value, loop);
  Block *header = loop.getHeader();
  Block *entry = createBlockLike(header);
  for (BlockOperand &edge : llvm::make_early_inc_range(header->getUses()))
    if (!loop.contains(edge.getOwner()->getBlock()))
      edge.set(entry);
  return entry;
}

Block *pare::copyBlocks(const Loop &loop) {
  ArrayRef<Block *> blocks = loop.getBlocks()->getBlocks();
  Region *region = loop.getHeader()->getParent();
  IRMapping copies;
  for (Block *block : blocks) {
    Block *copy = createBlockLike(block);
    copy->moveBefore(region, region->end());
    copies.map(block, copy);
    copies.map(block->getArguments(), copy->getArguments());
  }
  OpBuilder builder(region->getContext());
  for (Block *block : blocks) {
    builder.setInsertionPointToEnd(copies.lookup(block));
    for (Operation &op : *block)
      builder.clone(op, copies);
    markLoopsFinal(*copies.lookup(block));
  }
  Block *header = copies.lookup(loop.getHeader());
  header->getTerminator()->setAttr(kFinalAttrName, builder.getUnitAttr());
  return header;
}

Operation *pare::createBranch(const Loop &loop, Block *block, Value condition,
                              Block *ifTrue, ValueRange trueOperands,
                              Block *ifFalse, ValueRange falseOperands) {
  OpBuilder builder = OpBuilder::atBlockEnd(block);
  Location loc = loop.getAnchor()->getLoc();
  if (isInLLVM(loop))
    return LLVM::CondBrOp::create(builder, loc, condition, ifTrue, trueOperands,
                                  ifFalse, falseOperands);
  return cf::CondBranchOp::create(builder, loc, condition, ifTrue, trueOperands,
                                  ifFalse, falseOperands);
}

static void addFallbackBlocks(const Loop &loop, Staging &staging, Value guard) {
  Block *choice = detachEntries(loop);
  ValueRange initial = choice->getArguments();
  staging.moveBefore(createBranch(loop, choice, guard, loop.getHeader(),
                                  initial, copyBlocks(loop), initial));
}

void pare::addFallback(const Loop &loop, Staging &staging, Value guard) {
  if (loop.getOp())
    addFallbackOp(loop.getOp(), staging, guard);
  else
    addFallbackBlocks(loop, staging, guard);
}

/// Whether it matters to `op` that it stands in one place.
static bool isUnique(Operation *op) {
  if (isa<LLVM::BlockTagOp, LLVM::IndirectBrOp, SymbolOpInterface>(op))
    return true;
  auto call = dyn_cast<CallOpInterface>(op);
  if (!call || !isa<LLVM::LLVMDialect>(op->getDialect()))
    return false;
  auto isPinned = [](Operation *holder) {
    return holder->hasAttr("convergent") ||
           hasLLVMAttribute(holder, "convergent") ||
           hasLLVMAttribute(holder, "noduplicate");
  };
  Operation *callee = call.resolveCallable();
  return isPinned(op) || (callee && isPinned(callee));
}

std::optional<StringRef> pare::findObstacleToCopying(const Loop &loop) {
  if (loop.walk([](Operation *op) { return WalkResult(failure(isUnique(op))); })
          .wasInterrupted())
    return "an op in its loop must not be copied";
  if (loop.getOp())
    return std::nullopt;

  bool hasLLVMBranch = false;
  for (Block &block : *loop.getHeader()->getParent()) {
    if (block.getNumSuccessors() == 0)
      continue;
    if (!isa<BranchOpInterface>(block.back()))
      return "its function has a branch of an unknown kind";
    hasLLVMBranch |= isa<LLVM::LLVMDialect>(block.back().getDialect());
  }
  if (isa<LLVM::LandingpadOp>(loop.getHeader()->front()))
    return "its loop is entered by unwinding";

  auto canBePassed = [&](Value value) {
    Operation *op = value.getDefiningOp();
    Type type = value.getType();
    return !(op && op->hasTrait<OpTrait::IsTerminator>()) &&
           !isa<LLVM::LLVMTokenType>(type) &&
           (!hasLLVMBranch || LLVM::isCompatibleType(type));
  };
  if (!llvm::all_of(loop.getHeader()->getArguments(), canBePassed) ||
      llvm::any_of(getDefinedValues(loop), [&](Value value) {
        return !canBePassed(value) && !findLaterUses(value, loop).empty();
      }))
    return "a value of its loop cannot be passed along a branch";
  return std::nullopt;
}
