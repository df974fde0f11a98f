//===- Expand.cpp - Only the ops and widths that C has --------------------===//
//
// C promotes narrow integers to a signed `int`, and OpenCL 1.2 does not compute
// in halves. So both are widened for each op, and narrowed after it.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "pare/Support/Forks.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare::opencl;
using enum arith::CmpIPredicate;

/// What replaces the results of an op. None leave it as it is.
using Values = SmallVector<Value, 2>;

static unsigned getWidth(Value value) {
  return value.getType().getIntOrFloatBitWidth();
}

static Value createInteger(ImplicitLocOpBuilder &builder, Type type,
                           int64_t value) {
  return arith::ConstantIntOp::create(builder, type,
                                      APInt(type.getIntOrFloatBitWidth(), value,
                                            /*isSigned=*/true,
                                            /*implicitTrunc=*/true));
}

static Value resize(ImplicitLocOpBuilder &builder, Value value, Type type,
                    bool isSigned) {
  if (value.getType() == type)
    return value;
  bool shrinks = type.getIntOrFloatBitWidth() < getWidth(value);
  if (isa<FloatType>(type))
    return shrinks ? Value(arith::TruncFOp::create(builder, type, value))
                   : arith::ExtFOp::create(builder, type, value);
  if (shrinks)
    return arith::TruncIOp::create(builder, type, value);
  return isSigned ? Value(arith::ExtSIOp::create(builder, type, value))
                  : arith::ExtUIOp::create(builder, type, value);
}

static Values expandIndexOp(ImplicitLocOpBuilder &builder, Operation *op) {
  if (auto constant = dyn_cast<index::ConstantOp>(op))
    return {createInteger(builder, builder.getI64Type(),
                          constant.getValue().getSExtValue())};
  if (auto constant = dyn_cast<index::BoolConstantOp>(op))
    return {createInteger(builder, constant.getType(), constant.getValue())};
  if (isa<index::SizeOfOp>(op))
    return {createInteger(builder, builder.getI64Type(), 64)};
  if (auto comparison = dyn_cast<index::CmpOp>(op))
    return {arith::CmpIOp::create(
        builder,
        arith::symbolizeCmpIPredicate(stringifyEnum(comparison.getPred()))
            .value_or(eq),
        op->getOperand(0), op->getOperand(1))};
  // The others are named as in `arith`, but for an `i`.
  std::string name =
      (Twine("arith.") + op->getName().stripDialect() + "i").str();
  return {builder
              .create(op->getLoc(), builder.getStringAttr(name),
                      op->getOperands(), op->getResultTypes())
              ->getResult(0)};
}

/// Leaves the extended products of 64 bits, which OpenCL has.
template <typename Product>
static Values expandProduct(ImplicitLocOpBuilder &builder, Product op) {
  unsigned width = getWidth(op.getLhs());
  if (width == 64)
    return {};
  bool isSigned = std::is_same_v<Product, arith::MulSIExtendedOp>;
  Type i64 = builder.getI64Type(), type = op.getLhs().getType();
  Value lhs = resize(builder, op.getLhs(), i64, isSigned);
  Value rhs = resize(builder, op.getRhs(), i64, isSigned);
  auto wide = Product::create(builder, lhs, rhs);
  Value below = arith::ShRUIOp::create(builder, wide.getLow(),
                                       createInteger(builder, i64, width));
  Value above = arith::ShLIOp::create(builder, wide.getHigh(),
                                      createInteger(builder, i64, 64 - width));
  return {resize(builder, wide.getLow(), type, isSigned),
          resize(builder, arith::OrIOp::create(builder, below, above), type,
                 isSigned)};
}

static Values expandOp(ImplicitLocOpBuilder &builder, Operation *op) {
  Type type = op->getResult(0).getType();
  Value x = op->getNumOperands() > 0 ? op->getOperand(0) : Value();
  auto choose = [&](arith::CmpIPredicate predicate) -> Values {
    Value y = op->getOperand(1);
    return {arith::SelectOp::create(
        builder, arith::CmpIOp::create(builder, predicate, x, y), x, y)};
  };
  return llvm::TypeSwitch<Operation *, Values>(op)
      .Case<arith::IndexCastOp, index::CastSOp>([&](auto) -> Values {
        return {resize(builder, x, type, /*isSigned=*/true)};
      })
      .Case<arith::IndexCastUIOp, index::CastUOp>([&](auto) -> Values {
        return {resize(builder, x, type, /*isSigned=*/false)};
      })
      .Case([&](ub::PoisonOp) -> Values {
        return {arith::ConstantOp::create(builder, builder.getZeroAttr(type))};
      })
      .Case([&](arith::MinSIOp) { return choose(slt); })
      .Case([&](arith::MinUIOp) { return choose(ult); })
      .Case([&](arith::MaxSIOp) { return choose(sgt); })
      .Case([&](arith::MaxUIOp) { return choose(ugt); })
      .Case([&](arith::AddUIExtendedOp add) -> Values {
        Value sum = arith::AddIOp::create(builder, x, add.getRhs());
        return {sum, arith::CmpIOp::create(builder, ult, sum, x)};
      })
      .Case<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(
          [&](auto product) { return expandProduct(builder, product); })
      .Case([&](math::CountTrailingZerosOp) -> Values {
        Value ones = createInteger(builder, type, -1);
        Value less = arith::AddIOp::create(builder, x, ones);
        Value zeros = arith::XOrIOp::create(builder, x, ones);
        return {math::CtPopOp::create(
            builder, arith::AndIOp::create(builder, less, zeros))};
      })
      .Default([&](Operation *) {
        return isa<index::IndexDialect>(op->getDialect())
                   ? expandIndexOp(builder, op)
                   : Values();
      });
}

static bool isSigned(Operation *op) {
  if (auto comparison = dyn_cast<arith::CmpIOp>(op))
    return llvm::is_contained({slt, sle, sgt, sge}, comparison.getPredicate());
  return isa<arith::DivSIOp, arith::RemSIOp, arith::ShRSIOp, arith::SIToFPOp>(
      op);
}

static Type getComputeType(Operation *op, Type type) {
  Builder builder(op);
  // A product of halves and its sum would round twice in a float.
  if (isHalf(type))
    return isa<math::FmaOp>(op) ? builder.getF64Type() : builder.getF32Type();
  return type.isInteger(1) ? builder.getI32Type() : getContainer(type);
}

static Values widen(ImplicitLocOpBuilder &builder, Operation *op) {
  if (!isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      isa<arith::AndIOp, arith::BitcastOp, arith::ConstantOp, arith::ExtFOp,
          arith::ExtSIOp, arith::ExtUIOp, arith::OrIOp, arith::SelectOp,
          arith::TruncFOp, arith::TruncIOp, arith::XOrIOp>(op) ||
      op->getNumResults() != 1)
    return {};
  Type type = op->getResult(0).getType();
  bool isTest = isa<arith::CmpFOp, arith::CmpIOp>(op);
  Type wideType = isTest ? type : getComputeType(op, type);
  if (wideType == type && llvm::all_of(op->getOperandTypes(), [&](Type type) {
        return getComputeType(op, type) == type;
      }))
    return {};

  Values operands;
  for (Value operand : op->getOperands())
    operands.push_back(resize(
        builder, operand, getComputeType(op, operand.getType()), isSigned(op)));
  // Flags speak of the narrow type, so only the predicate stays.
  NamedAttrList attributes;
  if (Attribute predicate = op->getAttr("predicate"))
    attributes.set("predicate", predicate);
  Value wide = builder
                   .create(op->getLoc(), op->getName().getIdentifier(),
                           operands, wideType, attributes)
                   ->getResult(0);
  if (isa<math::CountLeadingZerosOp>(op))
    wide = arith::SubIOp::create(
        builder, wide,
        createInteger(builder, wideType,
                      getWidth(wide) - type.getIntOrFloatBitWidth()));
  return {resize(builder, wide, type, /*isSigned=*/false)};
}

namespace {
struct ExpandScalarOp : RewritePattern {
  explicit ExpandScalarOp(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/0, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    if (op->getNumResults() == 0 || !op->getDialect() ||
        !llvm::all_of(op->getOperandTypes(), getContainer) ||
        !llvm::all_of(op->getResultTypes(), getContainer))
      return failure();
    ImplicitLocOpBuilder builder(op->getLoc(), rewriter);
    Values values = expandOp(builder, op);
    if (values.empty())
      values = widen(builder, op);
    if (values.empty())
      return failure();
    rewriter.replaceOp(op, values);
    return success();
  }
};
} // namespace

/// EmitC has no `cf.switch`.
static LogicalResult expandSwitch(cf::SwitchOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  if (std::optional<DenseIntElementsAttr> cases = op.getCaseValues()) {
    for (auto [number, value] : llvm::enumerate(*cases)) {
      Value matches = arith::CmpIOp::create(
          builder, eq, op.getFlag(),
          arith::ConstantIntOp::create(builder, op.getFlag().getType(), value));
      Block *test = op->getBlock();
      Block *rest = rewriter.splitBlock(test, op->getIterator());
      builder.setInsertionPointToEnd(test);
      cf::CondBranchOp::create(builder, matches,
                               op.getCaseDestinations()[number],
                               op.getCaseOperands(number), rest, ValueRange());
      builder.setInsertionPoint(op);
    }
  }
  cf::BranchOp::create(builder, op.getDefaultDestination(),
                       op.getDefaultOperands());
  rewriter.eraseOp(op);
  return success();
}

/// Whether C's `for` and `if` do not suffice for the control flow of `op`.
static bool needsJumps(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    Type type = loop.getStep().getType();
    return loop.getUnsignedCmp() ||
           !(type.isIndex() || type.isInteger(32) || type.isInteger(64));
  }
  return op->getNumRegions() > 0 && !isa<scf::IfOp>(op);
}

static void flattenIfNeeded(FunctionOpInterface function) {
  IRRewriter rewriter(function.getContext());
  function.walk([&](memref::AllocaScopeOp scope) {
    pare::replaceByBlock(rewriter, scope, scope.getBodyRegion().front());
  });
  Region &body = function.getFunctionBody();
  if (body.hasOneBlock() && !body.walk([](Operation *op) {
                                   return WalkResult(failure(needsJumps(op)));
                                 })
                                 .wasInterrupted())
    return;
  RewritePatternSet patterns(function.getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  ConversionTarget target(*function.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return !isa_and_present<scf::SCFDialect>(op->getDialect()) ||
           op->hasTrait<OpTrait::IsTerminator>();
  });
  // What stays is reported later.
  (void)applyPartialConversion(function, target, std::move(patterns));
  (void)eraseUnreachableBlocks(rewriter, body);
}

/// EmitC would make an index a `size_t`, whose width is the device's.
static void replaceIndexByLong(Operation *root) {
  AttrTypeReplacer replacer;
  Type i64 = IntegerType::get(root->getContext(), 64);
  replacer.addReplacement([&](IndexType) { return i64; });
  root->walk([&](arith::ConstantOp constant) {
    if (constant.getType().isIndex())
      constant.setValueAttr(IntegerAttr::get(
          i64, cast<IntegerAttr>(constant.getValue()).getValue()));
  });
  replacer.recursivelyReplaceElementsIn(root, /*replaceAttrs=*/false,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// Folding would undo the widening.
static void apply(FunctionOpInterface function, RewritePatternSet patterns) {
  (void)applyPatternsGreedily(
      function.getFunctionBody(), std::move(patterns),
      GreedyRewriteConfig()
          .enableFolding(false)
          .enableConstantCSE(false)
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled));
}

void mlir::pare::opencl::expand(FunctionOpInterface function) {
  MLIRContext *context = function.getContext();
  RewritePatternSet fusions(context);
  populateUpliftToFMAPatterns(fusions);
  apply(function, std::move(fusions));
  flattenIfNeeded(function);
  replaceIndexByLong(function);

  RewritePatternSet patterns(context);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  patterns.add<ExpandScalarOp>(context);
  patterns.add(expandSwitch);
  apply(function, std::move(patterns));
}
