//===- GPUToOpenCL.cpp - Kernels as OpenCL C ------------------------------===//

#include "GPUToOpenCL.h"

#include "Steps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Target/Cpp/CppEmitter.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::pare;

/// The runtime tells OpenCL C from PTX by the first line.
static constexpr StringLiteral kPreamble = R"(// OpenCL C
#pragma OPENCL FP_CONTRACT OFF
typedef int int32_t;
typedef long int64_t;
typedef uint uint32_t;
typedef ulong uint64_t;
#define LOAD(buffer, place) (buffer)[place]
#define STORE(buffer, place, value) (buffer)[place] = (value)
#define UNSIGNED_MUL_HI(a, b) mul_hi((ulong)a, (ulong)b)
#define MINNUM(a, b) (isnan(a) || b < a ? b : a)
#define MAXNUM(a, b) (isnan(a) || b > a ? b : a)
#define MINIMUM(a, b) (isnan(a) || a < b || (a == b && signbit(a)) ? a : b)
#define MAXIMUM(a, b) (isnan(a) || a > b || (a == b && signbit(b)) ? a : b)
float from_f16(ushort bits) { return vload_half(0, (half *)&bits); }
float from_bf16(uint bits) { return as_float(bits << 16); }
ushort to_f16(float x) {
  ushort bits;
  vstore_half_rte(x, 0, (half *)&bits);
  return bits;
}
ushort to_bf16(float x) {
  uint bits = as_uint(x);
  return isnan(x) ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
// A float that rounds to the same half as x does.
float round_to_odd(double x) {
  float near = x;
  return as_float((as_uint(near) - (fabs(near) > fabs(x))) | (near != x));
}
#endif
// A double has the bits to spare that make a second rounding harmless.
#if defined(cl_khr_fp64) && !defined(EXACT_F32_DIVISION)
#define DIVIDE_F32(a, b) (float)((double)a / b)
#define SQRT_F32(a) (float)sqrt((double)a)
#else
#define DIVIDE_F32(a, b) a / b
#define SQRT_F32(a) sqrt(a)
#endif
)";

static bool needsPacking(Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() <= 64 &&
         !type.isInteger(64);
}

static Value pack(OpBuilder &builder, Value value) {
  Location loc = value.getLoc();
  Type bits = builder.getIntegerType(value.getType().getIntOrFloatBitWidth());
  value = builder.createOrFold<arith::BitcastOp>(loc, bits, value);
  if (bits.isInteger(64))
    return value;
  return arith::ExtUIOp::create(builder, loc, builder.getI64Type(), value);
}

static void unpack(OpBuilder &builder, BlockArgument argument) {
  Location loc = argument.getLoc();
  Type type = argument.getType();
  auto uses = llvm::to_vector(llvm::make_pointer_range(argument.getUses()));
  argument.setType(builder.getI64Type());
  Value value = argument;
  if (unsigned width = type.getIntOrFloatBitWidth(); width < 64)
    value = arith::TruncIOp::create(builder, loc, builder.getIntegerType(width),
                                    value);
  if (isa<FloatType>(type))
    value = arith::BitcastOp::create(builder, loc, type, value);
  for (OpOperand *use : uses)
    use->set(value);
}

namespace {
struct PackArguments : PassWrapper<PackArguments, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PackArguments)

  StringRef getArgument() const override {
    return "pare-pack-kernel-arguments";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    getOperation().walk([](gpu::LaunchFuncOp launch) {
      OpBuilder builder(launch);
      for (OpOperand &operand : launch.getKernelOperandsMutable())
        if (needsPacking(operand.get().getType()))
          operand.set(pack(builder, operand.get()));
    });
    getOperation().walk([](gpu::GPUFuncOp kernel) {
      if (!kernel.isKernel())
        return;
      auto builder = OpBuilder::atBlockBegin(&kernel.front());
      // Attributions follow the arguments.
      ValueRange arguments =
          kernel.getArguments().take_front(kernel.getNumArguments());
      for (Value argument : arguments)
        if (needsPacking(argument.getType()))
          unpack(builder, cast<BlockArgument>(argument));
      kernel.setType(builder.getFunctionType(arguments.getTypes(), {}));
    });
  }
};

/// Prints functions, each after those that it calls.
class Printer {
public:
  Printer(gpu::GPUModuleOp kernels, raw_ostream &stream)
      : symbols(kernels), stream(stream) {}

  LogicalResult print(FunctionOpInterface function);

private:
  LogicalResult printCallee(func::CallOp call);
  void noteNeeds(Operation *op);

  SymbolTable symbols;
  raw_ostream &stream;
  /// Has each function that has been started.
  DenseMap<Operation *, bool> isFinished;
  llvm::StringSet<> needs;
};
} // namespace

LogicalResult Printer::printCallee(func::CallOp call) {
  auto callee = symbols.lookup<FunctionOpInterface>(call.getCallee());
  if (auto found = isFinished.find(callee); found != isFinished.end())
    return found->second
               ? success()
               : emitError(call.getLoc(), "OpenCL C has no recursion");
  if (callee.isExternal())
    return emitError(call.getLoc(), "OpenCL C needs the body of this callee");
  if (!llvm::all_of(callee.getArgumentTypes(), opencl::isScalar) ||
      !llvm::all_of(callee.getResultTypes(), opencl::isScalar))
    return emitError(call.getLoc(), "cannot lower a call of ")
           << callee.getFunctionType() << " to OpenCL C";
  return print(callee);
}

/// The runtime compares these comments with what the device has.
void Printer::noteNeeds(Operation *op) {
  auto note = [&](StringRef need) {
    if (needs.insert(need).second)
      stream << "// Needs " << need << ".\n";
  };
  for (Type type : op->getResultTypes())
    if (isa<FloatType>(type))
      note(type.isF32() ? "f32" : "f64");
  if (auto call = dyn_cast<emitc::CallOpaqueOp>(op);
      call && llvm::is_contained({"DIVIDE_F32", "SQRT_F32"}, call.getCallee()))
    note("f32 division");
}

LogicalResult Printer::print(FunctionOpInterface function) {
  static const llvm::Regex identifier("^[A-Za-z_][A-Za-z0-9_]*$");
  if (!identifier.match(function.getName()))
    return emitError(function.getLoc(), "OpenCL C cannot name a kernel ")
           << function.getNameAttr();
  isFinished[function] = false;
  if (function
          .walk([&](func::CallOp it) { return WalkResult(printCallee(it)); })
          .wasInterrupted())
    return failure();
  isFinished[function] = true;

  FailureOr<OwningOpRef<emitc::FuncOp>> converted =
      opencl::convertToEmitC(function);
  if (failed(converted))
    return failure();
  // The emitter looks at a function's parent.
  OwningOpRef<ModuleOp> parent = ModuleOp::create(function.getLoc());
  emitc::FuncOp result = converted->release();
  parent->push_back(result);
  result.walk([&](Operation *op) { noteNeeds(op); });
  return emitc::translateToCpp(
      result, stream,
      /*declareVariablesAtTop=*/!result.getBody().hasOneBlock());
}

std::unique_ptr<Pass> pare::createPackKernelArgumentsPass() {
  return std::make_unique<PackArguments>();
}

void pare::registerOpenCLDependencies(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect,
                  emitc::EmitCDialect, math::MathDialect>();
}

FailureOr<std::string> pare::translateToOpenCL(gpu::GPUModuleOp kernels) {
  OwningOpRef<gpu::GPUModuleOp> copy = kernels.clone();
  std::string text(kPreamble);
  llvm::raw_string_ostream stream(text);
  Printer printer(*copy, stream);
  for (auto kernel : copy->getOps<gpu::GPUFuncOp>())
    if (kernel.isKernel() && failed(printer.print(kernel)))
      return failure();
  return text;
}
