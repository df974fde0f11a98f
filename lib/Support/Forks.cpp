//===- Forks.cpp - Ops that run one of their regions ----------------------===//

#include "pare/Support/Forks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

/// Whether `arm` is one block that leads back to `branch`, which could be given
/// more results.
static bool isArmOf(RegionBranchOpInterface branch, Region &arm) {
  if (!arm.hasOneBlock() || arm.getNumArguments() != 0 ||
      !arm.front().mightHaveTerminator())
    return false;
  auto yield = dyn_cast<RegionBranchTerminatorOpInterface>(arm.front().back());
  if (!yield || !yield->hasTrait<OpTrait::VariadicOperands>() ||
      yield->getOperandTypes() != branch->getResultTypes())
    return false;
  SmallVector<RegionSuccessor> next;
  branch.getSuccessorRegions(RegionBranchPoint(yield), next);
  return next.size() == 1 && next.front().isParent();
}

bool pare::isFork(Operation *op) {
  if (isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp,
          scf::ExecuteRegionOp, memref::AllocaScopeOp>(op))
    return true;
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch || !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
      !op->hasTrait<OpTrait::VariadicResults>() ||
      op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      isa<MemoryEffectOpInterface, LoopLikeOpInterface>(op))
    return false;
  SmallVector<RegionSuccessor> first;
  branch.getSuccessorRegions(RegionBranchPoint::parent(), first);
  return llvm::none_of(first, std::mem_fn(&RegionSuccessor::isParent)) &&
         llvm::all_of(op->getRegions(),
                      [&](Region &arm) { return isArmOf(branch, arm); });
}

Value pare::getIfCondition(Operation *op) {
  if (auto test = dyn_cast<scf::IfOp>(op))
    return test.getCondition();
  if (op->getNumRegions() != 2 || op->getNumOperands() != 1 ||
      !op->getOperand(0).getType().isSignlessInteger(1) || !isFork(op))
    return nullptr;
  // The op tells which regions it may enter for a constant operand.
  for (Region &arm : op->getRegions()) {
    SmallVector<RegionSuccessor> entered;
    cast<RegionBranchOpInterface>(op).getEntrySuccessorRegions(
        BoolAttr::get(op->getContext(), arm.getRegionNumber() == 0), entered);
    if (entered.size() != 1 || entered.front().getSuccessor() != &arm)
      return nullptr;
  }
  return op->getOperand(0);
}

bool pare::isYield(Operation *op) {
  return isa<RegionBranchTerminatorOpInterface>(op) &&
         isFork(op->getParentOp()) &&
         op->getOperandTypes() == op->getParentOp()->getResultTypes();
}

Operation *pare::retype(Operation *op, TypeRange types) {
  Operation *fresh = OpBuilder(op).insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions()));
  for (auto [to, from] : llvm::zip_equal(fresh->getRegions(), op->getRegions()))
    to.takeBody(from);
  return fresh;
}

Operation *pare::replaceResults(Operation *op, TypeRange types) {
  Operation *fresh = retype(op, types);
  for (auto [from, to] : llvm::zip(op->getResults(), fresh->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  return fresh;
}

void pare::replaceByBlock(RewriterBase &rewriter, Operation *op, Block &block) {
  Operation *terminator = block.getTerminator();
  rewriter.inlineBlockBefore(&block, op);
  rewriter.replaceOp(op, terminator->getOperands());
  rewriter.eraseOp(terminator);
}

void pare::fillEmptyArms(Operation *fork) {
  // An `if` without an `else` yields nothing, so both end alike.
  for (Region &arm : fork->getRegions())
    if (arm.empty())
      arm.emplaceBlock().push_back(fork->getRegion(0).front().back().clone());
}

bool pare::runsInSequence(Operation *op) {
  do
    op = op->getParentOp();
  while (op && (isFork(op) ||
                isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(op)));
  return isa_and_present<FunctionOpInterface>(op);
}
