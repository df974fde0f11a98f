//===- Canonicalize.cpp - Folds and canonical forms of rc ops -------------===//

#include "pare/Dialect/RC/IR/Resources.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::pare::rc;

/// The length of `array`, read just ahead of `user`, where it is still alive.
static Value createLengthBefore(Operation *user, Value array,
                                PatternRewriter &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(user);
  return ArrayLengthOp::create(rewriter, user->getLoc(), array);
}

static bool isRemovableRelease(Operation *op) {
  auto release = dyn_cast_if_present<ReleaseOp>(op);
  return release && !release.getPrecise();
}

/// Whether `lent` is `object`, or the reference that `object` is the box of.
static bool isSameObject(Value lent, Value object) {
  auto unbox = lent.getDefiningOp<UnboxOp>();
  return lent == object ||
         (unbox && unbox.getBox() == object && isNative(lent.getType()) &&
          !isa<ValueType>(lent.getType()));
}

static LogicalResult eraseIfInert(Operation *count, PatternRewriter &rewriter) {
  if (!isInert(count->getOperand(0)))
    return failure();
  rewriter.eraseOp(count);
  return success();
}

LogicalResult ReleaseOp::canonicalize(ReleaseOp release,
                                      PatternRewriter &rewriter) {
  return eraseIfInert(release, rewriter);
}

LogicalResult RetainOp::canonicalize(RetainOp retain,
                                     PatternRewriter &rewriter) {
  if (succeeded(eraseIfInert(retain, rewriter)))
    return success();
  Operation *next = retain->getNextNode();
  if (!isRemovableRelease(next) ||
      !isSameObject(retain.getObject(), next->getOperand(0)) ||
      retain.getReturned() || !retain->use_empty() ||
      retain.getRuntimeAttr() != cast<ReleaseOp>(next).getRuntimeAttr())
    return failure();
  rewriter.eraseOp(next);
  rewriter.eraseOp(retain);
  return success();
}

/// Whether `length` is known not to be refused as negative or absurd.
static bool isValidLength(Value length) {
  APInt constant;
  return length.getDefiningOp<ArrayLengthOp>() ||
         (matchPattern(length, m_ConstantInt(&constant)) &&
          constant.isIntN(32));
}

/// Erases an array that is only counted, unless making it is meant to fail.
LogicalResult ArrayNewOp::canonicalize(ArrayNewOp op,
                                       PatternRewriter &rewriter) {
  auto onlyCounts = [](Operation *user) {
    return isa<RetainOp>(user) || isRemovableRelease(user);
  };
  if (!isValidLength(op.getLength()) ||
      !llvm::all_of(op->getUsers(), onlyCounts) ||
      Holders(op).contains(op.getType()))
    return failure();
  for (Operation *user : llvm::make_early_inc_range(op->getUsers()))
    rewriter.eraseOp(user);
  rewriter.eraseOp(op);
  return success();
}

// In a graph region or in unreachable code, an array may be defined by itself.

OpFoldResult ArrayLengthOp::fold(FoldAdaptor) {
  if (auto constant = getArray().getDefiningOp<ConstantOp>())
    return Builder(getContext()).getIndexAttr(constant.getLength());
  auto source = getArray().getDefiningOp<ArrayNewOp>();
  if (!source || source.getLength() == getLength())
    return {};
  return source.getLength();
}

LogicalResult ArrayLengthOp::canonicalize(ArrayLengthOp op,
                                          PatternRewriter &rewriter) {
  Value array = op.getArray();
  llvm::SmallPtrSet<Operation *, 4> seen;
  Operation *first = nullptr;
  while (auto source = array.getDefiningOp<ArrayMutableViewOp>()) {
    if (!seen.insert(source).second)
      return failure();
    first = source;
    array = source.getArray();
  }
  if (!first)
    return failure();
  rewriter.replaceOp(op, createLengthBefore(first, array, rewriter));
  return success();
}

LogicalResult ArrayGetOp::canonicalize(ArrayGetOp op,
                                       PatternRewriter &rewriter) {
  if (isNative(op.getType()))
    return failure();
  Value view = ArrayViewOp::create(rewriter, op.getLoc(), op.getArray());
  rewriter.replaceOpWithNewOp<memref::LoadOp>(op, view, op.getIndex());
  return success();
}

LogicalResult ArraySetOp::canonicalize(ArraySetOp op,
                                       PatternRewriter &rewriter) {
  if (isNative(op.getElement().getType()))
    return failure();
  auto write = ArrayMutableViewOp::create(rewriter, op.getLoc(), op.getArray());
  memref::StoreOp::create(rewriter, op.getLoc(), op.getElement(),
                          write.getView(), op.getIndex());
  rewriter.replaceOp(op, write.getUnique());
  return success();
}

namespace {
template <typename ViewOp>
struct DimOfView : OpRewritePattern<memref::DimOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(memref::DimOp dim,
                                PatternRewriter &rewriter) const override {
    auto view = dim.getSource().getDefiningOp<ViewOp>();
    if (!view)
      return failure();
    rewriter.replaceOp(dim,
                       createLengthBefore(view, view.getArray(), rewriter));
    return success();
  }
};

/// An array that starts with a count of one keeps it if no op could retain it
/// or give it a second name.
struct SkipUniquenessTest : OpRewritePattern<ArrayMutableViewOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(ArrayMutableViewOp op,
                                PatternRewriter &rewriter) const override {
    Value array = op.getArray();
    if (op.getUnshared() || isImplicit(op) ||
        !isa_and_present<ArrayNewOp, ArrayMutableViewOp>(
            array.getDefiningOp()) ||
        !llvm::all_of(array.getUsers(),
                      llvm::IsaPred<ArrayLengthOp, ArrayViewOp,
                                    ArrayMutableViewOp, ReleaseOp>))
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op.setUnshared(true); });
    return success();
  }
};
} // namespace

void ArrayViewOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                              MLIRContext *context) {
  patterns.add<DimOfView<ArrayViewOp>>(context);
}

void ArrayMutableViewOp::getCanonicalizationPatterns(
    RewritePatternSet &patterns, MLIRContext *context) {
  patterns.add<DimOfView<ArrayMutableViewOp>, SkipUniquenessTest>(context);
}
