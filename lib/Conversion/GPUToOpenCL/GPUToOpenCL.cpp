//===- GPUToOpenCL.cpp - Kernels as OpenCL C ------------------------------===//
//
// OpenCL needs the size of each argument of a kernel, and MLIR's launches pass
// none. So every argument gets eight bytes.
//
//===----------------------------------------------------------------------===//

#include "GPUToOpenCL.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/EmitC/IR/EmitC.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Target/Cpp/CppEmitter.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"

using namespace mlir;
using namespace mlir::pare;

/// The runtime tells OpenCL C from PTX by the first line.
static constexpr StringLiteral kPreamble = R"(// OpenCL C
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#pragma OPENCL FP_CONTRACT OFF
typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
#define LOAD(buffer, place) (buffer)[place]
#define STORE(buffer, place, value) (buffer)[place] = (value)
)";

namespace {
struct GPUToOpenCL : PassWrapper<GPUToOpenCL, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GPUToOpenCL)

  StringRef getArgument() const override { return "pare-gpu-to-opencl"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, emitc::EmitCDialect, math::MathDialect,
                    scf::SCFDialect, spirv::SPIRVDialect>();
    registerGPUDialectTranslation(registry);
  }

  void runOnOperation() override;
};
} // namespace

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

static FailureOr<std::string> translate(gpu::GPUModuleOp kernels) {
  OwningOpRef<ModuleOp> source = ModuleOp::create(kernels.getLoc());
  for (Operation &op : *kernels.getBody()) {
    auto kernel = dyn_cast<gpu::GPUFuncOp>(op);
    if (!kernel || !kernel.isKernel())
      return op.emitError("cannot lower '") << op.getName() << "' to OpenCL C";
    auto builder = OpBuilder::atBlockBegin(&kernel.front());
    for (BlockArgument argument : kernel.getArguments())
      if (needsPacking(argument.getType()))
        unpack(builder, argument);
    builder.setInsertionPointToEnd(source->getBody());
    if (failed(convertKernelToEmitC(builder, kernel)))
      return failure();
  }
  std::string text(kPreamble);
  llvm::raw_string_ostream stream(text);
  if (failed(emitc::translateToCpp(*source, stream)))
    return failure();
  return text;
}

void GPUToOpenCL::runOnOperation() {
  getOperation().walk([](gpu::LaunchFuncOp launch) {
    OpBuilder builder(launch);
    for (OpOperand &operand : launch.getKernelOperandsMutable())
      if (needsPacking(operand.get().getType()))
        operand.set(pack(builder, operand.get()));
  });

  for (auto kernels :
       llvm::make_early_inc_range(getOperation().getOps<gpu::GPUModuleOp>())) {
    FailureOr<std::string> text = translate(kernels);
    if (failed(text))
      return signalPassFailure();
    OpBuilder builder(kernels);
    // An object needs a target, and SPIR-V's is the one of OpenCL's family.
    Attribute object = builder.getAttr<gpu::ObjectAttr>(
        spirv::getDefaultTargetEnv(&getContext()),
        gpu::CompilationTarget::Assembly, builder.getStringAttr(*text),
        DictionaryAttr(), gpu::KernelTableAttr());
    gpu::BinaryOp::create(builder, kernels.getLoc(), kernels.getName(),
                          /*offloadingHandler=*/nullptr, ArrayRef(object));
    kernels.erase();
  }
}

std::unique_ptr<Pass> pare::createGPUToOpenCLPass() {
  return std::make_unique<GPUToOpenCL>();
}
