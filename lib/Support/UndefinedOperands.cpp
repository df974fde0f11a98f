//===- UndefinedOperands.cpp - Constants that no op may see ---------------===//
//
//   scf.parallel ... step (%c0)   ->   scf.parallel ... step (%c1)
//
// A step or a divisor of zero is fine as a value that never gets to its op: a
// check fails first, or the branch is not taken. But once inlining or folding
// shows the constant, the op is refused. Since it cannot run, or is undefined
// if it does, any other constant will do.
//
//===----------------------------------------------------------------------===//

#include "pare/Support/UndefinedOperands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IntegerSet.h"
#include "pare/Support/AffineDivisions.h"

using namespace mlir;

/// Makes each constant among `operands` at least `least`.
static void raiseTo(MutableArrayRef<OpOperand> operands, int64_t least) {
  for (OpOperand &use : operands) {
    if (getConstantIntValue(use.get()).value_or(least) >= least)
      continue;
    OpBuilder builder(use.getOwner());
    use.set(arith::ConstantIndexOp::create(builder, use.get().getLoc(), least));
  }
}

static void repairBasis(affine::AffineDelinearizeIndexOp op) {
  SmallVector<int64_t> basis(op.getStaticBasis());
  auto isInvalid = [](int64_t size) {
    return ShapedType::isStatic(size) && size < 1;
  };
  if (llvm::none_of(basis, isInvalid))
    return;
  // The outer bound divides nothing, so the op may well run.
  if (op.hasOuterBound() && isInvalid(basis.front()))
    basis.erase(basis.begin());
  std::ranges::replace_if(basis, isInvalid, 1);
  op.setStaticBasis(basis);
}

void pare::keepValid(Operation *root) {
  root->walk([](Operation *op) {
    if (auto loop = dyn_cast<scf::ParallelOp>(op))
      raiseTo(loop.getStepMutable(), 1);
    else if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
      repairBasis(split);
  });
}

/// `size` if it is positive, and else some other number that is.
static Value makePositive(ImplicitLocOpBuilder &builder, Value size) {
  if (!affine::isValidDim(size) || affine::isValidSymbol(size)) {
    auto clamp = size.getDefiningOp<arith::MaxSIOp>();
    if (clamp && isOneInteger(clamp.getRhs()))
      return size;
    return arith::MaxSIOp::create(builder, size,
                                  arith::ConstantIndexOp::create(builder, 1));
  }
  // The maximum of an affine dimension would be none.
  AffineExpr wrapped = (builder.getAffineDimExpr(0) - 1) % INT64_MAX + 1;
  // Folding may have composed an earlier wrapper with its operand.
  auto findWrapper = [](AffineExpr part) {
    return WalkResult(failure(part == INT64_MAX));
  };
  auto apply = size.getDefiningOp<affine::AffineApplyOp>();
  if (isa<BlockArgument>(size) ||
      (apply && apply.getMap().getResult(0).walk(findWrapper).wasInterrupted()))
    return size;
  return affine::AffineApplyOp::create(builder, AffineMap::get(1, 0, wrapped),
                                       size);
}

void pare::keepFoldable(Operation *root) {
  root->walk([](affine::AffineDelinearizeIndexOp op) {
    bool hasOuterValue = op.hasOuterBound() &&
                         ShapedType::isDynamic(op.getStaticBasis().front());
    for (OpOperand &use :
         llvm::drop_begin(op.getDynamicBasisMutable(), hasOuterValue)) {
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      use.set(makePositive(builder, use.get()));
    }
  });
}

static AffineExpr repairDivisors(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return expr;
  AffineExpr rhs = repairDivisors(binary.getRHS());
  if (pare::isDivision(expr) && pare::isInvalidDivisor(rhs))
    rhs = getAffineConstantExpr(1, expr.getContext());
  return getAffineBinaryOpExpr(expr.getKind(), repairDivisors(binary.getLHS()),
                               rhs);
}

static void repairMaps(Operation *op) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](AffineMapAttr attribute) {
    AffineMap map = attribute.getValue();
    return AffineMapAttr::get(
        AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                       llvm::map_to_vector(map.getResults(), repairDivisors),
                       map.getContext()));
  });
  replacer.addReplacement([](IntegerSetAttr attribute) {
    IntegerSet set = attribute.getValue();
    return IntegerSetAttr::get(IntegerSet::get(
        set.getNumDims(), set.getNumSymbols(),
        llvm::map_to_vector(set.getConstraints(), repairDivisors),
        set.getEqFlags()));
  });
  replacer.replaceElementsIn(op);
}

void pare::keepLowerable(Operation *root) {
  keepValid(root);
  root->walk([](Operation *op) {
    if (auto view = dyn_cast<memref::SubViewOp>(op)) {
      raiseTo(view.getOffsetsMutable(), 0);
      raiseTo(view.getSizesMutable(), 0);
    } else if (dividesInvalidly(op)) {
      repairMaps(op);
    }
  });
}
