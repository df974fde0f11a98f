//===- BranchFacts.cpp - Facts from branches between blocks ---------------===//

#include "FactCollector.h"
#include "ValueFlow.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::constraints;

/// How far above a merge the branch that chose its edge is looked for.
static constexpr unsigned kMaxArmDepth = 16;
/// How many entries and back edges a loop with invariants may have.
static constexpr unsigned kMaxLoopEdges = 32;

Formula FactCollector::isTaken(BlockOperand &edge) {
  Operation *branch = edge.getOwner();
  unsigned successor = edge.getOperandNumber();
  if (isa<cf::CondBranchOp, LLVM::CondBrOp>(branch)) {
    Formula condition = encoder.isTrue(branch->getOperand(0));
    return successor == 0 ? condition : !condition;
  }
  Formula result = Formula::constant(true);
  DenseIntElementsAttr cases;
  if (auto op = dyn_cast<cf::SwitchOp>(branch))
    cases = op.getCaseValuesAttr();
  else if (auto op = dyn_cast<LLVM::SwitchOp>(branch))
    cases = op.getCaseValuesAttr();
  if (!cases || !encoder.getWidth(branch->getOperand(0).getType()))
    return result;
  Term flag = encoder.getTerm(branch->getOperand(0));
  auto matches = [&](const APInt &value) {
    return bits.compare(arith::CmpIPredicate::eq, flag,
                        {flag.width, Integer(value.sextOrTrunc(flag.width))});
  };
  if (successor > 0)
    return matches(cases.getValues<APInt>()[successor - 1]);
  for (const APInt &value : cases.getValues<APInt>())
    result = theory.both(result, !matches(value));
  return result;
}

/// The condition under which the immediate dominator of the block that `edge`
/// enters sends control towards `edge`.
Formula FactCollector::getArmGuard(BlockOperand &edge) {
  DominanceInfoNode *fork = dominance.getNode(edge.get())->getIDom();
  DominanceInfoNode *arm = dominance.getNode(edge.getOwner()->getBlock());
  if (arm == fork)
    return isTaken(edge);
  for (unsigned depth = 0; depth < kMaxArmDepth; ++depth, arm = arm->getIDom())
    if (arm->getIDom() == fork)
      return blocks.at(arm->getBlock()).guard;
  return Formula::constant(true);
}

/// Assumes that control came along one of `entries`. Returns, for each, the
/// condition that it did, or nothing if there are too many.
SmallVector<Formula>
FactCollector::joinEntries(ArrayRef<BlockOperand *> entries) {
  SmallVector<Formula> choices;
  if (entries.size() == 2)
    choices = {getArmGuard(*entries[0]), getArmGuard(*entries[1])};
  if (choices.empty() || choices[0] != !choices[1])
    choices = makeChoices(entries.size());
  SmallVector<Facts::Path> paths;
  for (auto [edge, isChosen] : llvm::zip(entries, choices))
    paths.push_back({isChosen, blocks.at(edge->getOwner()->getBlock()).scope,
                     isTaken(*edge)});
  facts.assumeJoined(paths);
  return choices;
}

/// Assumes what holds on entry to `block`. Returns the guesses about its
/// arguments if it is the header of a loop.
std::optional<Induction> FactCollector::enterBlock(Block &block) {
  SmallVector<BlockOperand *> entries, backEdges;
  for (BlockOperand &edge : block.getUses()) {
    Block *source = edge.getOwner()->getBlock();
    if (!dominance.isReachableFromEntry(source))
      continue;
    (dominance.dominates(&block, source) ? backEdges : entries)
        .push_back(&edge);
  }
  // Only in an irreducible loop does the walk come to an entry later.
  if (entries.empty() || !llvm::all_of(entries, [&](BlockOperand *edge) {
        return blocks.contains(edge->getOwner()->getBlock());
      }))
    return std::nullopt;

  SmallVector<Formula> choices = {Formula::constant(true)};
  if (entries.size() == 1)
    facts.assume(blocks[&block].guard = isTaken(*entries.front()));
  else
    choices = joinEntries(entries);
  if (block.args_empty() || entries.size() + backEdges.size() > kMaxLoopEdges)
    return std::nullopt;

  Loop loop{&block, {}, {}};
  for (BlockArgument argument : block.getArguments())
    loop.carried.push_back({argument, {}, {}});
  for (BlockOperand *edge : entries)
    for (auto [carried, value] :
         llvm::zip(loop.carried, getForwardedValues(*edge)))
      carried.initial.push_back(value);
  if (backEdges.empty()) {
    for (const Carried &carried : loop.carried)
      bindChoice(carried.argument, choices, carried.initial);
    return std::nullopt;
  }

  for (BlockOperand *edge : backEdges) {
    loop.latches.push_back(edge->getOwner()->getBlock());
    for (auto [carried, value] :
         llvm::zip(loop.carried, getForwardedValues(*edge)))
      carried.next.push_back(value);
  }
  Induction induction(theory, encoder, facts, &block);
  SmallVector<Edge> edges;
  for (BlockOperand *edge : entries)
    edges.push_back(getEdge(induction, *edge));
  induction.guess(guessInvariants(loop, induction, theory, encoder, dominance),
                  edges);
  return induction;
}

Edge FactCollector::getEdge(Induction &induction, BlockOperand &edge) {
  return induction.getEdge(getForwardedValues(edge),
                           blocks.at(edge.getOwner()->getBlock()).end,
                           isTaken(edge));
}

void FactCollector::visitDominatorTree(Region &region) {
  // In this order, the walk comes to a merge after all that leads to it.
  DenseMap<Block *, unsigned> postOrder;
  for (Block *block : llvm::post_order(&region))
    postOrder.try_emplace(block, postOrder.size());

  SmallVector<std::pair<Block *, Induction>, 0> loops;
  // Each node goes with the facts that hold at the end of its parent.
  SmallVector<std::pair<DominanceInfoNode *, Facts::Scope>> pending = {
      {dominance.getRootNode(&region), facts.enterScope()}};
  while (!pending.empty()) {
    auto [node, scope] = pending.pop_back_val();
    Block *block = node->getBlock();
    facts.leaveScope(scope);
    if (std::optional<Induction> loop = enterBlock(*block))
      loops.emplace_back(block, std::move(*loop));
    visitOps(*block);
    BlockInfo &info = blocks[block];
    info.end = facts.here();
    info.scope = facts.enterScope();

    auto children = llvm::to_vector(node->children());
    llvm::sort(children, [&](DominanceInfoNode *lhs, DominanceInfoNode *rhs) {
      return postOrder.at(lhs->getBlock()) < postOrder.at(rhs->getBlock());
    });
    for (DominanceInfoNode *child : children)
      pending.emplace_back(child, facts.enterScope());
  }

  for (auto &[header, loop] : loops)
    for (BlockOperand &edge : header->getUses())
      if (Block *source = edge.getOwner()->getBlock();
          blocks.contains(source) && dominance.dominates(header, source))
        loop.addBackEdge(getEdge(loop, edge));
}
