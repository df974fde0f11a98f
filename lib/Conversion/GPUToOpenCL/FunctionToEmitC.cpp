//===- FunctionToEmitC.cpp - A kernel or a callee as a C function ---------===//
//
// Upstream converts what is left of `arith` and `scf`. Memrefs and `gpu` ops
// become calls to OpenCL's built-in functions, or to the preamble's macros.
//
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "mlir/Conversion/ArithToEmitC/ArithToEmitC.h"
#include "mlir/Conversion/SCFToEmitC/SCFToEmitC.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::pare;
using namespace mlir::pare::opencl;

namespace {
/// A memref in C.
struct Array {
  Value elements;
  SmallVector<Value> sizes;
};

class FunctionRewriter {
public:
  explicit FunctionRewriter(emitc::FuncOp function)
      : body(function.front()),
        builder(ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &body)) {}

  /// Adds C's parameters after those that the block has, to take their place.
  LogicalResult addParameters(gpu::GPUFuncOp kernel);
  void addParameters(TypeRange results);
  /// Declares the array of `memref`, if C can, at the top of the function.
  void declare(Value memref, StringRef space);
  /// Replaces `op` if upstream has no pattern for it.
  void rewrite(Operation *op);

private:
  Value createLong(int64_t value) {
    return arith::ConstantIntOp::create(builder, value, /*width=*/64);
  }
  Value createArray(int64_t size, Type element) {
    return emitc::VariableOp::create(
        builder, emitc::ArrayType::get({std::max<int64_t>(size, 1)}, element),
        builder.getAttr<emitc::OpaqueAttr>(""));
  }
  void createStatement(StringRef callee, ValueRange operands) {
    emitc::CallOpaqueOp::create(builder, TypeRange(), callee, operands);
  }
  Value createQuery(StringRef name, gpu::Dimension axis);
  Value getPlace(Value memref, ValueRange indices);
  Value rewriteLoad(Value memref, ValueRange indices);
  Value rewriteDim(Value memref, Value dim);
  SmallVector<Value> rewriteCall(func::CallOp call);
  void rewriteReturn(ValueRange results);

  Block &body;
  ImplicitLocOpBuilder builder;
  DenseMap<Value, Array> arrays;
  /// A function with several results stores each through one of these.
  SmallVector<Value> outputs;
};
} // namespace

/// OpenCL's name of the elements of `memref`, or nothing if C cannot have it.
static StringRef getElementName(Value memref) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type || !type.getLayout().isIdentity() ||
      !getContainer(type.getElementType()))
    return {};
  Type element = type.getElementType();
  if (element.isF32() || element.isF64())
    return element.isF32() ? "float" : "double";
  constexpr StringLiteral names[] = {"uchar", "ushort", "uint", "ulong"};
  return names[llvm::Log2_32_Ceil(
      llvm::divideCeil(element.getIntOrFloatBitWidth(), 8))];
}

LogicalResult FunctionRewriter::addParameters(gpu::GPUFuncOp kernel) {
  Type i64 = builder.getI64Type();
  for (BlockArgument argument : llvm::to_vector(body.getArguments())) {
    unsigned number = argument.getArgNumber(), count = kernel.getNumArguments();
    Location loc = argument.getLoc();
    if (number >= count) {
      bool isShared = number < count + kernel.getNumWorkgroupAttributions();
      declare(argument, isShared ? "__local " : "");
      continue;
    }
    if (argument.getType() == i64) {
      argument.replaceAllUsesWith(body.addArgument(i64, loc));
      continue;
    }
    StringRef element = getElementName(argument);
    if (element.empty())
      return kernel.emitError("cannot pass ")
             << argument.getType() << " to OpenCL C";
    Type pointer = emitc::PointerType::get(
        builder.getType<emitc::OpaqueType>(("__global " + element).str()));
    // A descriptor has two pointers, an offset, the sizes and the strides.
    body.addArgument(pointer, loc);
    if (kernel.getArgAttr(number, LLVM::LLVMDialect::getNoAliasAttrName()))
      pointer = builder.getType<emitc::OpaqueType>(
          ("__global " + element + "* restrict").str());
    Array &array = arrays[argument];
    array.elements = body.addArgument(pointer, loc);
    body.addArgument(i64, loc);
    while (std::ssize(array.sizes) <
           cast<MemRefType>(argument.getType()).getRank())
      array.sizes.push_back(body.addArgument(i64, loc));
    for (Value size : array.sizes)
      body.addArgument(size.getType(), loc);
  }
  return success();
}

void FunctionRewriter::addParameters(TypeRange results) {
  for (BlockArgument argument : llvm::to_vector(body.getArguments()))
    argument.replaceAllUsesWith(
        body.addArgument(argument.getType(), argument.getLoc()));
  if (results.size() > 1)
    for (Type result : results)
      outputs.push_back(
          body.addArgument(emitc::PointerType::get(result), builder.getLoc()));
}

void FunctionRewriter::declare(Value memref, StringRef space) {
  auto type = cast<MemRefType>(memref.getType());
  StringRef element = getElementName(memref);
  if (element.empty() || !type.hasStaticShape())
    return;
  builder.setInsertionPointToStart(&body);
  Array &array = arrays[memref];
  array.elements =
      createArray(type.getNumElements(),
                  builder.getType<emitc::OpaqueType>((space + element).str()));
  for (int64_t size : type.getShape())
    array.sizes.push_back(createLong(size));
}

Value FunctionRewriter::createQuery(StringRef name, gpu::Dimension axis) {
  return emitc::CallOpaqueOp::create(
             builder, builder.getI64Type(), name, ValueRange(),
             builder.getI32ArrayAttr(static_cast<int32_t>(axis)))
      .getResult(0);
}

Value FunctionRewriter::getPlace(Value memref, ValueRange indices) {
  if (indices.empty())
    return createLong(0);
  Value place = indices.front();
  for (auto [index, size] :
       llvm::drop_begin(llvm::zip_equal(indices, arrays.at(memref).sizes)))
    place = arith::AddIOp::create(builder, index,
                                  arith::MulIOp::create(builder, size, place));
  return place;
}

Value FunctionRewriter::rewriteLoad(Value memref, ValueRange indices) {
  Type element = cast<MemRefType>(memref.getType()).getElementType();
  Type type =
      element.isInteger(1) ? builder.getI32Type() : getContainer(element);
  Value value =
      createCall(builder, type, "LOAD",
                 {arrays.at(memref).elements, getPlace(memref, indices)});
  // The host leaves the padding of an odd width unset.
  unsigned width = element.getIntOrFloatBitWidth();
  return width >= 8 && llvm::isPowerOf2_32(width)
             ? value
             : keepLowBits(builder, value, width);
}

Value FunctionRewriter::rewriteDim(Value memref, Value dim) {
  Value result = createLong(0);
  for (auto [number, size] : llvm::enumerate(arrays.at(memref).sizes)) {
    Value matches =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::eq, dim,
                              createLong(static_cast<int64_t>(number)));
    result = arith::SelectOp::create(builder, matches, size, result);
  }
  return result;
}

SmallVector<Value> FunctionRewriter::rewriteCall(func::CallOp call) {
  SmallVector<Value> operands = call.getOperands(), results;
  if (call.getNumResults() == 1)
    return {createCall(builder, call.getType(0), call.getCallee(), operands)};
  for (Type type : call.getResultTypes())
    operands.push_back(createArray(1, type));
  createStatement(call.getCallee(), operands);
  for (auto [type, slot] :
       llvm::zip_equal(call.getResultTypes(),
                       ArrayRef(operands).take_back(call.getNumResults())))
    results.push_back(createCall(builder, type, "LOAD", {slot, createLong(0)}));
  return results;
}

void FunctionRewriter::rewriteReturn(ValueRange results) {
  for (auto [output, result] : llvm::zip_first(outputs, results))
    createStatement("STORE", {output, createLong(0), result});
  emitc::ReturnOp::create(builder,
                          results.size() == 1 ? results.front() : Value());
}

void FunctionRewriter::rewrite(Operation *op) {
  if (llvm::any_of(op->getOperands(), [&](Value operand) {
        return isa<MemRefType>(operand.getType()) && !arrays.contains(operand);
      }))
    return;
  builder.setLoc(op->getLoc());
  builder.setInsertionPoint(op);
  auto replace = [&](ValueRange values) {
    op->replaceAllUsesWith(values);
    op->erase();
  };
  auto query = [&](auto op, StringRef name) {
    replace(createQuery(name, op.getDimension()));
  };
  // The typed accessors of memref ops would expect an `index`.
  OperandRange operands = op->getOperands();
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](gpu::ThreadIdOp it) { query(it, "get_local_id"); })
      .Case([&](gpu::BlockIdOp it) { query(it, "get_group_id"); })
      .Case([&](gpu::BlockDimOp it) { query(it, "get_local_size"); })
      .Case([&](gpu::GridDimOp it) { query(it, "get_num_groups"); })
      .Case([&](gpu::GlobalIdOp it) { query(it, "get_global_id"); })
      .Case([&](gpu::BarrierOp) {
        emitc::CallOpaqueOp::create(
            builder, TypeRange(), "barrier", ValueRange(),
            builder.getArrayAttr({builder.getAttr<emitc::OpaqueAttr>(
                "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE")}));
        op->erase();
      })
      .Case<gpu::ReturnOp, func::ReturnOp>([&](auto) {
        rewriteReturn(operands);
        op->erase();
      })
      .Case([&](func::CallOp call) { replace(rewriteCall(call)); })
      .Case(
          [&](memref::DimOp) { replace(rewriteDim(operands[0], operands[1])); })
      .Case([&](memref::LoadOp) {
        replace(rewriteLoad(operands[0], operands.drop_front()));
      })
      .Case([&](memref::StoreOp) {
        createStatement("STORE", {arrays.at(operands[1]).elements,
                                  getPlace(operands[1], operands.drop_front(2)),
                                  operands[0]});
        op->erase();
      });
}

/// EmitC assigns the arguments of a block one after another, so a branch that
/// swaps two of them must read copies.
static void copyBlockArguments(emitc::FuncOp function) {
  for (Block &block : llvm::drop_begin(function.getBody())) {
    auto builder = OpBuilder::atBlockBegin(&block);
    for (BlockArgument argument : block.getArguments()) {
      auto copy = emitc::CastOp::create(builder, argument.getLoc(),
                                        argument.getType(), argument);
      argument.replaceAllUsesExcept(copy, copy);
    }
  }
}

static bool isTranslatable(Operation *op) {
  return isa_and_present<emitc::EmitCDialect>(op->getDialect()) ||
         isa<cf::BranchOp, cf::CondBranchOp>(op);
}

static LogicalResult applyUpstreamPatterns(emitc::FuncOp function) {
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(function.getContext());
  populateArithToEmitCPatterns(converter, patterns);
  populateSCFToEmitCConversionPatterns(patterns, converter);
  ConversionTarget target(*function.getContext());
  target.addLegalDialect<emitc::EmitCDialect, cf::ControlFlowDialect>();
  // What is left to be reported may not verify, which folders rely on.
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(function, target, std::move(patterns), config);
}

static LogicalResult refuseUnless(Region &body,
                                  function_ref<bool(Operation *)> isFine) {
  WalkResult result =
      body.walk<WalkOrder::PreOrder>([&](Operation *op) -> WalkResult {
        if (isFine(op))
          return success();
        InFlightDiagnostic error = emitError(op->getLoc(), "cannot lower '")
                                   << op->getName() << "'";
        if (op->getNumResults() > 0)
          error << " of " << op->getResultTypes();
        return LogicalResult(error << " to OpenCL C");
      });
  return failure(result.wasInterrupted());
}

static bool fitsC(Operation *op) {
  if (isa<memref::AllocaOp>(op))
    return true;
  if (auto cast = dyn_cast<arith::TruncFOp>(op); cast && cast.getRoundingmode())
    return false;
  return llvm::all_of(op->getResultTypes(), isScalar) &&
         (isa_and_present<memref::MemRefDialect>(op->getDialect()) ||
          llvm::all_of(op->getOperandTypes(), isScalar));
}

static ArrayAttr getSpecifiers(gpu::GPUFuncOp kernel) {
  Builder builder(kernel);
  std::optional<ArrayRef<int32_t>> block = kernel.getKnownBlockSize();
  if (!block)
    return builder.getStrArrayAttr({"__kernel"});
  std::string size =
      llvm::formatv("__attribute__((reqd_work_group_size({0})))",
                    llvm::make_range(block->begin(), block->end()));
  return builder.getStrArrayAttr({size, "__kernel"});
}

FailureOr<OwningOpRef<emitc::FuncOp>>
opencl::convertToEmitC(FunctionOpInterface source) {
  if (failed(refuseUnless(source.getFunctionBody(), fitsC)))
    return failure();
  expand(source);
  lowerScalars(source);

  OpBuilder builder(source.getContext());
  OwningOpRef<emitc::FuncOp> function =
      emitc::FuncOp::create(builder, source.getLoc(), source.getName(),
                            builder.getFunctionType({}, {}));
  function->getBody().takeBody(source.getFunctionBody());
  Block &body = function->front();
  unsigned numOriginal = body.getNumArguments();
  auto results = llvm::map_to_vector(source.getResultTypes(), [&](Type type) {
    return type.isIndex() ? builder.getI64Type() : getContainer(type);
  });

  FunctionRewriter rewriter(*function);
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(*source);
      kernel && kernel.isKernel()) {
    function->setSpecifiersAttr(getSpecifiers(kernel));
    if (failed(rewriter.addParameters(kernel)))
      return failure();
  } else {
    rewriter.addParameters(results);
  }
  function->walk([&](memref::AllocaOp it) { rewriter.declare(it, ""); });
  function->walk([&](Operation *op) { rewriter.rewrite(op); });
  function->walk([](memref::AllocaOp alloca) {
    if (alloca.use_empty())
      alloca.erase();
  });
  if (failed(applyUpstreamPatterns(*function)) ||
      failed(refuseUnless(function->getBody(), isTranslatable)))
    return failure();

  copyBlockArguments(*function);
  body.eraseArguments(0, numOriginal);
  if (results.size() > 1)
    results.clear();
  function->setType(builder.getFunctionType(body.getArgumentTypes(), results));
  return function;
}
