//===- Cells.cpp - Objects that are updated in place ----------------------===//

#include "Variants.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "pare/Support/Forks.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

void CellNewOp::getEffects(Effects &effects) {
  addEffectsOfConstructing(*this, effects);
}

Speculation::Speculatability CellNewOp::getSpeculatability() {
  return getSpeculatabilityOfConstructing(*this);
}

LogicalResult CellSetOp::verify() {
  if (getOld() && getOld().getType() != getContent().getType())
    return emitOpError("must yield the type of its content, ")
           << getContent().getType();
  return success();
}

/// A cell of a scalar that has one name is a variable.
static LogicalResult makeVariable(CellNewOp op, PatternRewriter &rewriter) {
  Type type = op.getContent().getType();
  if (!type.isIntOrIndexOrFloat() || !isImplicit(op) || !runsInSequence(op) ||
      !llvm::all_of(op->getUses(), [](OpOperand &use) {
        return use.getOperandNumber() == 0 &&
               isa<CellGetOp, CellSetOp>(use.getOwner());
      }))
    return failure();
  rewriter.setInsertionPointToStart(
      &op->getParentOfType<FunctionOpInterface>().front());
  Value slot = memref::AllocaOp::create(rewriter, op.getLoc(),
                                        MemRefType::get({}, type));
  rewriter.setInsertionPoint(op);
  memref::StoreOp::create(rewriter, op.getLoc(), op.getContent(), slot);
  for (Operation *user : llvm::make_early_inc_range(op->getUsers())) {
    rewriter.setInsertionPoint(user);
    SmallVector<Value, 1> old;
    if (user->getNumResults() != 0)
      old.push_back(memref::LoadOp::create(rewriter, user->getLoc(), slot));
    if (auto set = dyn_cast<CellSetOp>(user))
      memref::StoreOp::create(rewriter, set.getLoc(), set.getContent(), slot);
    rewriter.replaceOp(user, old);
  }
  rewriter.eraseOp(op);
  return success();
}

void CellNewOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                            MLIRContext *) {
  patterns.add(makeVariable);
  patterns.add(eraseIfUnused<CellNewOp>);
}
