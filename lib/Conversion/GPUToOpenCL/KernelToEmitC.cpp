//===- KernelToEmitC.cpp - One kernel as a C function ---------------------===//
//
// Upstream converts most of `arith` and `scf`. Memrefs, thread numbers and
// `math` become calls to OpenCL's built-in functions, or to the preamble's
// macros.
//
//===----------------------------------------------------------------------===//

#include "GPUToOpenCL.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToEmitC/ArithToEmitC.h"
#include "mlir/Conversion/SCFToEmitC/SCFToEmitC.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pare;

namespace {
/// A memref in C.
struct Array {
  Value elements;
  SmallVector<Value> sizes;
};

class KernelRewriter {
public:
  explicit KernelRewriter(emitc::FuncOp function)
      : function(function), rewriter(function.getContext()) {}

  /// Gives the function C's parameters for those that its block has.
  LogicalResult expandParameters();
  /// Replaces `op` if upstream has no pattern for it.
  void rewrite(Operation *op);
  void eraseMemRefs();

private:
  void replaceByCall(Operation *op, const Twine &callee, ValueRange operands,
                     ArrayAttr literals = {}) {
    rewriter.replaceOpWithNewOp<emitc::CallOpaqueOp>(
        op, op->getResultTypes(), callee.str(), operands, literals);
  }
  Value createLong(Location loc, int64_t value) {
    return arith::ConstantIntOp::create(rewriter, loc, value, /*width=*/64);
  }
  SmallVector<Value> getPlace(Location loc, Value memref, ValueRange indices);
  void rewriteCast(Operation *cast, bool isSigned);
  void rewriteAlloca(memref::AllocaOp alloca);

  emitc::FuncOp function;
  IRRewriter rewriter;
  llvm::MapVector<Value, Array> arrays;
};
} // namespace

/// OpenCL's name of a scalar type in memory, or nothing.
static StringRef getTypeName(Type type) {
  if (type.isF32() || type.isF64())
    return type.isF32() ? "float" : "double";
  if (type.isIndex())
    return "long";
  for (auto [width, name] :
       {std::pair(1, "char"), std::pair(8, "char"), std::pair(16, "short"),
        std::pair(32, "int"), std::pair(64, "long")})
    if (type.isSignlessInteger(width))
      return name;
  return {};
}

/// The built-in function that computes what `op` does, or nothing.
static StringRef getBuiltIn(Operation *op) {
  if (isa<arith::RemFOp>(op))
    return "fmod";
  if (!isa_and_present<math::MathDialect>(op->getDialect()))
    return {};
  StringRef name = op->getName().stripDialect();
  if (llvm::is_contained({"acos",  "acosh", "asin",  "asinh", "atan",
                          "atan2", "atanh", "cbrt",  "ceil",  "copysign",
                          "cos",   "cosh",  "erf",   "erfc",  "exp",
                          "exp2",  "expm1", "floor", "fma",   "log",
                          "log10", "log1p", "log2",  "round", "sin",
                          "sinh",  "sqrt",  "tan",   "tanh",  "trunc"},
                         name))
    return name;
  return llvm::StringSwitch<StringRef>(name)
      .Case("absf", "fabs")
      .Case("absi", "abs")
      .Case("ctlz", "clz")
      .Case("ctpop", "popcount")
      .Case("powf", "pow")
      .Case("roundeven", "rint")
      .Default({});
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

LogicalResult KernelRewriter::expandParameters() {
  Block &body = function.getBody().front();
  Type i64 = rewriter.getI64Type();
  for (BlockArgument argument : llvm::to_vector(body.getArguments())) {
    Location loc = argument.getLoc();
    if (argument.getType() == i64) {
      argument.replaceAllUsesWith(body.addArgument(i64, loc));
      continue;
    }
    auto type = dyn_cast<MemRefType>(argument.getType());
    if (!type || !type.getLayout().isIdentity() ||
        getTypeName(type.getElementType()).empty())
      return emitError(function.getLoc(), "cannot pass ")
             << argument.getType() << " to OpenCL C";
    Type pointer = emitc::PointerType::get(rewriter.getType<emitc::OpaqueType>(
        ("__global " + getTypeName(type.getElementType())).str()));
    // A descriptor has two pointers, an offset, the sizes and the strides.
    body.addArgument(pointer, loc);
    Array &array = arrays[argument];
    array.elements = body.addArgument(pointer, loc);
    body.addArgument(i64, loc);
    while (std::ssize(array.sizes) < type.getRank())
      array.sizes.push_back(body.addArgument(i64, loc));
    for (Value size : array.sizes)
      body.addArgument(size.getType(), loc);
  }
  return success();
}

SmallVector<Value> KernelRewriter::getPlace(Location loc, Value memref,
                                            ValueRange indices) {
  const Array &array = arrays.find(memref)->second;
  Value place = createLong(loc, 0);
  for (auto [index, size] : llvm::zip_equal(indices, array.sizes))
    place = rewriter.createOrFold<arith::AddIOp>(
        loc, index, rewriter.createOrFold<arith::MulIOp>(loc, size, place));
  return {array.elements, place};
}

void KernelRewriter::rewriteCast(Operation *cast, bool isSigned) {
  Value input = cast->getOperand(0);
  Type type = cast->getResult(0).getType();
  if (!type.isInteger())
    return;
  if (type == input.getType())
    rewriter.replaceOp(cast, input);
  else if (type.getIntOrFloatBitWidth() <
           input.getType().getIntOrFloatBitWidth())
    rewriter.replaceOpWithNewOp<arith::TruncIOp>(cast, type, input);
  else if (isSigned)
    rewriter.replaceOpWithNewOp<arith::ExtSIOp>(cast, type, input);
  else
    rewriter.replaceOpWithNewOp<arith::ExtUIOp>(cast, type, input);
}

void KernelRewriter::rewriteAlloca(memref::AllocaOp alloca) {
  MemRefType type = alloca.getType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
      getTypeName(type.getElementType()).empty())
    return;
  Array &array = arrays[alloca];
  array.elements = emitc::VariableOp::create(
      rewriter, alloca.getLoc(),
      emitc::ArrayType::get({std::max<int64_t>(type.getNumElements(), 1)},
                            type.getElementType()),
      rewriter.getAttr<emitc::OpaqueAttr>(""));
  for (int64_t size : type.getShape())
    array.sizes.push_back(createLong(alloca.getLoc(), size));
}

void KernelRewriter::rewrite(Operation *op) {
  rewriter.setInsertionPoint(op);
  if (StringRef builtIn = getBuiltIn(op); !builtIn.empty())
    return replaceByCall(op, builtIn, op->getOperands());
  auto replaceByQuery = [&](auto query, StringRef name) {
    replaceByCall(
        op, name, {},
        rewriter.getI32ArrayAttr(static_cast<int32_t>(query.getDimension())));
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](gpu::ThreadIdOp it) { replaceByQuery(it, "get_local_id"); })
      .Case([&](gpu::BlockIdOp it) { replaceByQuery(it, "get_group_id"); })
      .Case([&](gpu::BlockDimOp it) { replaceByQuery(it, "get_local_size"); })
      .Case([&](gpu::GridDimOp it) { replaceByQuery(it, "get_num_groups"); })
      .Case([&](gpu::ReturnOp) {
        rewriter.replaceOpWithNewOp<emitc::ReturnOp>(op, Value());
      })
      .Case([&](arith::IndexCastOp) { rewriteCast(op, /*isSigned=*/true); })
      .Case([&](arith::IndexCastUIOp) { rewriteCast(op, /*isSigned=*/false); })
      .Case([&](arith::BitcastOp cast) {
        if (StringRef name = getTypeName(cast.getType()); !name.empty())
          replaceByCall(op, "as_" + name, op->getOperands());
      })
      .Case([&](memref::AllocaOp alloca) { rewriteAlloca(alloca); })
      .Case([&](memref::LoadOp) {
        if (arrays.contains(op->getOperand(0)))
          replaceByCall(op, "LOAD",
                        getPlace(op->getLoc(), op->getOperand(0),
                                 op->getOperands().drop_front()));
      })
      .Case([&](memref::StoreOp) {
        if (!arrays.contains(op->getOperand(1)))
          return;
        SmallVector<Value> operands = getPlace(op->getLoc(), op->getOperand(1),
                                               op->getOperands().drop_front(2));
        operands.push_back(op->getOperand(0));
        replaceByCall(op, "STORE", operands);
      });
}

void KernelRewriter::eraseMemRefs() {
  for (Value memref : llvm::make_first_range(arrays))
    if (Operation *alloca = memref.getDefiningOp();
        alloca && alloca->use_empty())
      alloca->erase();
}

/// Leaves fewer kinds of op, and fuses what the flags allow.
static void expand(Region &body) {
  RewritePatternSet patterns(body.getContext());
  populateAffineToStdConversionPatterns(patterns);
  arith::populateArithExpandOpsPatterns(patterns);
  math::populateExpansionPatterns(patterns, {"rsqrt", "clampf"});
  populateUpliftToFMAPatterns(patterns);
  (void)applyPatternsGreedily(body, std::move(patterns));
}

static LogicalResult applyUpstreamPatterns(emitc::FuncOp function) {
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(function.getContext());
  populateArithToEmitCPatterns(converter, patterns);
  populateSCFToEmitCConversionPatterns(patterns, converter);
  ConversionTarget target(*function.getContext());
  target.addLegalDialect<emitc::EmitCDialect>();
  return applyPartialConversion(function, target, std::move(patterns));
}

static LogicalResult refuseLeftovers(emitc::FuncOp function,
                                     function_ref<bool(Operation *)> isFine) {
  return failure(
      function
          .walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
            if (isFine(op))
              return success();
            InFlightDiagnostic error = emitError(op->getLoc(), "cannot lower '")
                                       << op->getName() << "'";
            if (op->getNumResults() > 0)
              error << " of " << op->getResultTypes();
            return LogicalResult(error << " to OpenCL C");
          })
          .wasInterrupted());
}

LogicalResult pare::convertKernelToEmitC(OpBuilder &builder,
                                         gpu::GPUFuncOp kernel) {
  if (kernel.getNumArguments() != kernel.front().getNumArguments())
    return kernel.emitError("cannot lower memory attributions to OpenCL C");
  expand(kernel.getBody());
  auto function =
      emitc::FuncOp::create(builder, kernel.getLoc(), kernel.getName(),
                            builder.getFunctionType({}, {}));
  function.setSpecifiersAttr(builder.getStrArrayAttr({"__kernel"}));
  function.getBody().takeBody(kernel.getBody());
  replaceIndexByLong(function);
  auto hasDeviceTypes = [](Operation *op) {
    return llvm::all_of(op->getResultTypes(), [](Type type) {
      return isa<MemRefType>(type) || !getTypeName(type).empty();
    });
  };

  Block &body = function.getBody().front();
  unsigned numOriginal = body.getNumArguments();
  KernelRewriter rewriter(function);
  if (failed(refuseLeftovers(function, hasDeviceTypes)) ||
      failed(rewriter.expandParameters()))
    return failure();
  function.walk([&](Operation *op) { rewriter.rewrite(op); });
  rewriter.eraseMemRefs();
  if (failed(applyUpstreamPatterns(function)) ||
      failed(refuseLeftovers(function, [](Operation *op) {
        return isa_and_present<emitc::EmitCDialect>(op->getDialect());
      })))
    return failure();
  body.eraseArguments(0, numOriginal);
  function.setType(builder.getFunctionType(body.getArgumentTypes(), {}));
  return success();
}
