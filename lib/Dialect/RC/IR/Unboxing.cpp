//===- Unboxing.cpp - Objects that are taken apart where they are made ----===//

#include "Variants.h"

#include "pare/Dialect/RC/IR/Resources.h"
#include "pare/Support/Forks.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::rc;

/// The most constructors, selects and branches that an object may come from.
static constexpr unsigned kMaxSources = 64;

LogicalResult rc::eraseUnusedObject(Operation *op, PatternRewriter &rewriter) {
  if (!llvm::all_of(op->getUsers(), [](Operation *user) {
        auto release = dyn_cast<ReleaseOp>(user);
        return release && !release.getPrecise();
      }))
    return failure();
  Holders holders(op);
  if (llvm::any_of(op->getOperandTypes(),
                   [&](Type type) { return holders.contains(type); }) ||
      (!holders.empty() &&
       Layouts().isResource(op->getResult(0).getType(), op)))
    return failure();
  if (!isImplicit(op)) {
    // An object that is never released is a leak, and keeps its fields alive.
    if (op->use_empty() && Layouts().isCounted(op->getResult(0).getType(), op))
      return failure();
    for (Value operand : op->getOperands())
      if (isNative(operand.getType()))
        ReleaseOp::create(rewriter, op->getLoc(), operand);
      else if (isa<TokenType>(operand.getType()))
        FreeOp::create(rewriter, op->getLoc(), operand);
  }
  for (Operation *user : llvm::make_early_inc_range(op->getUsers()))
    rewriter.eraseOp(user);
  rewriter.eraseOp(op);
  return success();
}

void NewOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                        MLIRContext *) {
  patterns.add(eraseIfUnused<NewOp>);
}

//===----------------------------------------------------------------------===//
// Tags and fields
//===----------------------------------------------------------------------===//

/// Whether `object` is made on each path by an `rc.new` that `suits`.
static bool isKnown(Value object, function_ref<bool(NewOp)> suits,
                    unsigned &sourcesLeft) {
  Operation *op = object.getDefiningOp();
  if (!op || sourcesLeft == 0)
    return false;
  --sourcesLeft;
  if (auto select = dyn_cast<arith::SelectOp>(op))
    return isKnown(select.getTrueValue(), suits, sourcesLeft) &&
           isKnown(select.getFalseValue(), suits, sourcesLeft);
  if (!isa<scf::IfOp, scf::IndexSwitchOp>(op))
    return isa<NewOp>(op) && suits(cast<NewOp>(op));
  unsigned position = cast<OpResult>(object).getResultNumber();
  return llvm::all_of(op->getRegions(), [&](Region &arm) {
    return isKnown(arm.front().back().getOperand(position), suits, sourcesLeft);
  });
}

/// A value that is `read` of whichever op made the object of `use`.
static Value readAtSource(OpOperand &use, function_ref<Value(NewOp)> read,
                          PatternRewriter &rewriter) {
  auto object = cast<OpResult>(use.get());
  Operation *op = object.getOwner();
  if (auto made = dyn_cast<NewOp>(op)) {
    rewriter.setInsertionPoint(made);
    return read(made);
  }
  if (auto select = dyn_cast<arith::SelectOp>(op)) {
    // Reading one side may replace the op that gives the other, so that is held
    // in an operand meanwhile.
    Value ifTrue = readAtSource(select.getTrueValueMutable(), read, rewriter);
    rewriter.setInsertionPoint(select);
    auto choice = arith::SelectOp::create(
        rewriter, op->getLoc(), select.getCondition(), ifTrue, ifTrue);
    Value ifFalse = readAtSource(select.getFalseValueMutable(), read, rewriter);
    rewriter.modifyOpInPlace(
        choice, [&] { choice.getFalseValueMutable().set(ifFalse); });
    return choice;
  }

  SmallVector<Type> types(op->getResultTypes());
  for (Region &arm : op->getRegions()) {
    Operation *yield = arm.front().getTerminator();
    Value part = readAtSource(yield->getOpOperand(object.getResultNumber()),
                              read, rewriter);
    rewriter.modifyOpInPlace(
        yield, [&] { yield->insertOperands(yield->getNumOperands(), part); });
  }
  types.push_back(
      op->getRegion(0).front().back().getOperands().back().getType());
  rewriter.setInsertionPoint(op);
  Operation *wider = rewriter.insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        {}, op->getNumRegions()));
  for (auto [from, to] : llvm::zip_equal(op->getRegions(), wider->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  rewriter.replaceOp(op, wider->getResults().drop_back());
  return wider->getResults().back();
}

/// A constructor without fields of `type`, or null.
static StringAttr findBareConstructor(Type type, Operation *from) {
  Layouts layouts;
  TypeOp declaration = layouts.getDeclaration(type, from);
  Census census = declaration ? layouts.getCensus(declaration) : Census();
  return census.numBare == 0
             ? nullptr
             : cast<StringAttr>(declaration.getNames()[census.bare]);
}

/// Whether what `op` reads of its object can be had where that is made.
static bool mayReadAtSource(Operation *op) {
  Value object = op->getOperand(0);
  Type type = op->getResult(0).getType();
  // Its fields keep a resource alive.
  if (isa<FieldOp>(op) && Layouts().isResource(object.getType(), op))
    return false;
  // With counts, a field has been handed to its object.
  if (object.getDefiningOp<NewOp>())
    return isImplicit(op) || !isNative(type);
  // A reference is released on all paths, so poison cannot stand in for one.
  auto hasAllFields = [&](NewOp made) {
    return llvm::all_of(object.getUsers(), [&](Operation *user) {
      auto field = dyn_cast<FieldOp>(user);
      return !field || field.getConstructor() == made.getConstructor() ||
             !isNative(field.getType()) || isa<ArrayType>(field.getType()) ||
             findBareConstructor(field.getType(), op);
    });
  };
  unsigned sourcesLeft = kMaxSources;
  return isImplicit(op) &&
         llvm::all_of(object.getUsers(), llvm::IsaPred<TagOp, FieldOp>) &&
         isKnown(object, hasAllFields, sourcesLeft);
}

static LogicalResult readTagAtSource(TagOp op, PatternRewriter &rewriter) {
  TypeOp declaration =
      mayReadAtSource(op)
          ? Layouts().getDeclaration(op.getObject().getType(), op)
          : nullptr;
  if (!declaration)
    return failure();
  auto read = [&](NewOp made) -> Value {
    return arith::ConstantIndexOp::create(
        rewriter, op.getLoc(), declaration.getTag(made.getConstructor()));
  };
  rewriter.replaceOp(op, readAtSource(op.getObjectMutable(), read, rewriter));
  return success();
}

static LogicalResult readFieldAtSource(FieldOp op, PatternRewriter &rewriter) {
  auto only = op.getObject().getDefiningOp<NewOp>();
  if (!mayReadAtSource(op) ||
      (only && (only.getConstructor() != op.getConstructor() ||
                only.getFields()[op.getPosition()] == op)))
    return failure();
  auto read = [&](NewOp made) -> Value {
    if (made.getConstructor() == op.getConstructor())
      return made.getFields()[op.getPosition()];
    if (isa<ArrayType>(op.getType()))
      return ConstantOp::create(rewriter, op.getLoc(), op.getType(),
                                rewriter.getArrayAttr({}));
    if (StringAttr bare = findBareConstructor(op.getType(), op))
      return NewOp::create(rewriter, op.getLoc(), op.getType(), bare,
                           ValueRange(), /*token=*/nullptr,
                           /*unchanged=*/nullptr, /*on_stack=*/nullptr);
    return ub::PoisonOp::create(rewriter, op.getLoc(), op.getType());
  };
  rewriter.replaceOp(op, readAtSource(op.getObjectMutable(), read, rewriter));
  return success();
}

void TagOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                        MLIRContext *) {
  patterns.add(readTagAtSource);
}

void FieldOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                          MLIRContext *) {
  patterns.add(readFieldAtSource);
}
