//===- ArithmeticChecks.cpp - Checks of divisors and loop steps -----------===//

#include "CheckBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;
using enum arith::CmpIPredicate;

static void checkDivision(CheckBuilder &b, Operation *op, bool isSigned) {
  Value dividend = op->getOperand(0);
  Value divisor = op->getOperand(1);
  Type type = divisor.getType();
  if (isa<TensorType>(type))
    return b.leaveUnchecked("it divides tensors");
  if (auto vector = dyn_cast<VectorType>(type);
      vector && !CheckBuilder::canFlatten(vector))
    return b.leaveUnchecked("its vectors cannot be flattened");

  b.require(b.compare(ne, divisor, 0), "division by zero");
  unsigned width = ConstantIntRanges::getStorageBitwidth(type);
  if (!isSigned || width == 0)
    return;
  // A remainder lowers to the same instruction, so it overflows too.
  Value smallest = b.constant(type, APInt::getSignedMinValue(width));
  b.require(
      b.either(b.compare(ne, dividend, smallest), b.compare(ne, divisor, -1)),
      "signed division overflows");
}

static void checkDivisor(CheckBuilder &b, Value divisor) {
  b.require(b.compare(sgt, divisor, 0), "divisor is not positive");
}

void pare::checkAffineDivisors(CheckBuilder &b, ArrayRef<AffineExpr> exprs,
                               unsigned numDims, ValueRange operands) {
  // The walk is in post-order, so a divisor is evaluated after its own checks.
  for (AffineExpr root : exprs)
    root.walk([&](AffineExpr expr) {
      if (llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                              AffineExprKind::CeilDiv},
                             expr.getKind()))
        checkDivisor(b, b.evaluate(cast<AffineBinaryOpExpr>(expr).getRHS(),
                                   numDims, operands));
    });
}

static void checkMap(CheckBuilder &b, AffineMap map, ValueRange operands) {
  checkAffineDivisors(b, map.getResults(), map.getNumDims(), operands);
}

static void checkSteps(CheckBuilder &b, ValueRange steps,
                       bool isUnsigned = false) {
  for (Value step : steps)
    b.require(b.compare(isUnsigned ? ne : sgt, step, 0),
              "step is not positive");
}

bool pare::checkArithmetic(CheckBuilder &b, Operation *op) {
  bool isArithmetic = true;
  TypeSwitch<Operation *>(op)
      .Case<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp, index::DivUOp,
            index::CeilDivUOp, index::RemUOp>(
          [&](Operation *) { checkDivision(b, op, /*isSigned=*/false); })
      .Case<arith::DivSIOp, arith::CeilDivSIOp, arith::FloorDivSIOp,
            arith::RemSIOp, index::DivSOp, index::CeilDivSOp,
            index::FloorDivSOp, index::RemSOp>(
          [&](Operation *) { checkDivision(b, op, /*isSigned=*/true); })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto apply) { checkMap(b, apply.getMap(), op->getOperands()); })
      .Case([&](affine::AffineForOp loop) {
        checkMap(b, loop.getLowerBoundMap(), loop.getLowerBoundOperands());
        checkMap(b, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
      })
      .Case([&](affine::AffineParallelOp loop) {
        checkMap(b, loop.getLowerBoundsMap(), loop.getLowerBoundsOperands());
        checkMap(b, loop.getUpperBoundsMap(), loop.getUpperBoundsOperands());
      })
      .Case([&](affine::AffineIfOp branch) {
        IntegerSet set = branch.getIntegerSet();
        checkAffineDivisors(b, set.getConstraints(), set.getNumDims(),
                            op->getOperands());
      })
      .Case([&](affine::AffineDelinearizeIndexOp split) {
        // The outermost element of a padded basis divides nothing.
        SmallVector<OpFoldResult> basis = split.getPaddedBasis();
        for (OpFoldResult size : llvm::drop_begin(basis))
          checkDivisor(b, b.index(size));
      })
      .Case([&](scf::ForOp loop) {
        checkSteps(b, loop.getStep(), loop.getUnsignedCmp());
      })
      .Case([&](scf::ParallelOp loop) { checkSteps(b, loop.getStep()); })
      .Case([&](scf::ForallOp loop) { checkSteps(b, loop.getDynamicStep()); })
      .Default([&](Operation *) { isArithmetic = false; });
  return isArithmetic;
}
