//===- Rotate.cpp - Testing a loop before it, and then at its end ---------===//
//
// A pair can leave a loop only for a place where the loop is sure to run. A
// loop that tests at its top has none until that test is copied to its end.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pare::rc;

static constexpr unsigned kMaxOpsInTest = 32;
/// Each rotation takes time linear in its region.
static constexpr size_t kMaxLoops = 64;

namespace {
/// The header goes on serving the entry, and its copy serves the back edges. A
/// value of the header then has two definitions, which can meet only in the
/// blocks that the header immediately dominates.
class Rotation {
public:
  explicit Rotation(Block *header) : header(header) {}

  bool isLegal();
  void run();

private:
  Block *getBranchOf(Block *block);
  Value getValueIn(Block *block, Value value);

  Block *header;
  Block *copy = nullptr;
  DominanceInfo dominance;
  IRMapping copies;
  DenseMap<Block *, Block *> branches;
  /// The arguments that stand for a value of the header.
  DenseMap<Block *, Value> arguments;
  SmallVector<Block *> unfed;
};
} // namespace

static bool isCopyable(Block &block) {
  return llvm::hasNItemsOrLess(block, kMaxOpsInTest) &&
         llvm::none_of(block, [](Operation &op) {
           return op.getNumRegions() != 0 ||
                  isa<LLVM::LandingpadOp, LLVM::BlockTagOp, LLVM::AllocaOp>(op);
         });
}

bool Rotation::isLegal() {
  auto canTakeOperands = [&](Block &block) {
    return dominance.isReachableFromEntry(&block) &&
           (block.hasNoSuccessors() || isa<BranchOpInterface>(block.back()));
  };
  return isCopyable(*header) && header->back().getNumResults() == 0 &&
         llvm::all_of(*header->getParent(), canTakeOperands) &&
         !llvm::is_contained(header->getSuccessors(), header) &&
         llvm::any_of(header->getPredecessors(), [&](Block *latch) {
           return dominance.dominates(header, latch);
         });
}

/// The dominator of `block` that the header immediately dominates.
Block *Rotation::getBranchOf(Block *block) {
  SmallVector<Block *> path;
  while (!branches.contains(block)) {
    path.push_back(block);
    Block *parent = dominance.getNode(block)->getIDom()->getBlock();
    if (parent == header)
      branches[block] = block;
    else
      block = parent;
  }
  Block *branch = branches.at(block);
  for (Block *below : path)
    branches[below] = branch;
  return branch;
}

Value Rotation::getValueIn(Block *block, Value value) {
  if (block == header)
    return value;
  if (block == copy)
    return copies.lookup(value);
  Block *branch = getBranchOf(block);
  Value &argument = arguments[branch];
  if (!argument) {
    argument = branch->addArgument(value.getType(), value.getLoc());
    unfed.push_back(branch);
  }
  return argument;
}

void Rotation::run() {
  SmallVector<BlockOperand *> backEdges;
  for (BlockOperand &edge : header->getUses())
    if (dominance.dominates(header, edge.getOwner()->getBlock()))
      backEdges.push_back(&edge);
  SmallVector<Value> values(header->getArguments());
  for (Operation &op : *header)
    llvm::append_range(values, op.getResults());

  Region *region = header->getParent();
  copy = new Block();
  region->getBlocks().insertAfter(
      backEdges.front()->getOwner()->getBlock()->getIterator(), copy);
  for (BlockArgument argument : header->getArguments())
    copies.map(argument,
               copy->addArgument(argument.getType(), argument.getLoc()));
  for (Operation &op : *header)
    copy->push_back(op.clone(copies));
  for (BlockOperand *edge : backEdges)
    edge->set(copy);

  for (Value value : values) {
    arguments.clear();
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses()))
      if (Block *block =
              region->findAncestorBlockInRegion(*use.getOwner()->getBlock());
          block != header)
        use.set(getValueIn(block, value));
    while (!unfed.empty()) {
      for (BlockOperand &edge : unfed.pop_back_val()->getUses()) {
        auto branch = cast<BranchOpInterface>(edge.getOwner());
        branch.getSuccessorOperands(edge.getOperandNumber())
            .append(getValueIn(branch->getBlock(), value));
      }
    }
  }
}

static bool rotate(Block *header) {
  if (auto loop = dyn_cast<scf::WhileOp>(header->getParentOp())) {
    IRRewriter rewriter(loop);
    return isCopyable(*header) && succeeded(scf::wrapWhileLoopInZeroTripCheck(
                                      loop, rewriter,
                                      /*forceCreateCheck=*/true));
  }
  Rotation rotation(header);
  if (header->isEntryBlock() || !rotation.isLegal())
    return false;
  rotation.run();
  return true;
}

bool foreign::rotateLoops(const FlowGraph &graph, ArrayRef<unsigned> backEdges,
                          Tally &tally) {
  llvm::SetVector<Block *> headers;
  for (unsigned edge : backEdges)
    if (auto *header = dyn_cast<Block *>(graph[edge].target);
        header && headers.size() < kMaxLoops)
      headers.insert(header);
  size_t count = llvm::count_if(headers, rotate);
  tally.loopsRotated += count;
  return count != 0;
}
