//===- Lifting.cpp - From branches to scf ---------------------------------===//

#include "Forks.h"
#include "Rewrites.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::pare;

constexpr unsigned maxLiftedBlocks = 256;

static bool isLiftable(Block &block) {
  // The flag of a switch becomes an index, which must hold it.
  if (auto choice = dyn_cast<cf::SwitchOp>(block.back()))
    return choice.getFlag().getType().getWidth() <=
           IndexType::kInternalStorageBitWidth;
  return isa<cf::BranchOp, cf::CondBranchOp, func::ReturnOp>(block.back());
}

bool recursion::liftBranches(const Recursion &recursion, Program &program) {
  const Member &member = recursion.members.front();
  Region &body = member.function->getRegion(0);
  if (!isa<func::FuncOp>(member.function) || body.hasOneBlock() ||
      llvm::hasNItemsOrMore(body, maxLiftedBlocks + 1) ||
      !llvm::all_of(body, isLiftable))
    return false;

  // Lifting may bury a tail call under flags, so a copy is kept.
  Region original;
  IRMapping copies;
  body.cloneInto(&original, copies);
  IRRewriter rewriter(body.getContext());
  (void)eraseUnreachableBlocks(rewriter, body);
  ControlFlowToSCFTransformation transformation;
  DominanceInfo dominance;
  std::optional<Recursion> lifted;
  if (succeeded(transformCFGToSCF(body, transformation, dominance)))
    lifted = findRecursion(member.function, program);
  if (lifted && simplifyForks(lifted->getCalls()))
    lifted = findRecursion(member.function, program);
  if (!lifted || !lifted->exitTest ||
      lifted->getCalls().size() != member.tailCalls.size())
    body.takeBody(original);
  return true;
}
