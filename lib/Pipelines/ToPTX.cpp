//===- ToPTX.cpp - Kernels as PTX -----------------------------------------===//

#include "PrivatePasses.h"

#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVM/NVVM/Utils.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::pare;

static constexpr StringLiteral kLibdevice = "nvvm/libdevice/libdevice.10.bc";

/// The toolkit that has libdevice, or nothing.
static StringRef findLibdevice() {
  SmallVector<StringRef> toolkits = {"/usr/local/cuda", "/opt/cuda",
                                     "/usr/lib/cuda"};
  if (StringRef named = NVVM::getCUDAToolkitPath(); !named.empty())
    toolkits = {named};
  for (StringRef toolkit : toolkits)
    if (llvm::sys::fs::is_regular_file(toolkit + "/" + kLibdevice))
      return toolkit;
  return {};
}

static bool isWideFloat(Type type) {
  auto floatType = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return floatType && floatType.getWidth() > 64;
}

/// The intrinsic for a function of libdevice that PTX has an exact instruction
/// for, or nothing.
static StringRef getExactIntrinsic(StringRef function) {
  // The suffix of the variants for f32.
  function.consume_back("f");
  return llvm::StringSwitch<StringRef>(function)
      .Case("ceil", LLVM::FCeilOp::getOperationName())
      .Case("copysign", LLVM::CopySignOp::getOperationName())
      .Case("fabs", LLVM::FAbsOp::getOperationName())
      .Case("floor", LLVM::FFloorOp::getOperationName())
      .Case("fma", LLVM::FMAOp::getOperationName())
      .Case("fmax", LLVM::MaxNumOp::getOperationName())
      .Case("fmin", LLVM::MinNumOp::getOperationName())
      .Case("rint", LLVM::RoundEvenOp::getOperationName())
      .Case("sqrt", LLVM::SqrtOp::getOperationName())
      .Default({});
}

/// Left to itself, upstream would emit a call into a missing libdevice as an
/// unresolved `.extern`.
static LogicalResult resolveCall(LLVM::CallOp call) {
  StringRef function = call.getCallee().value_or("");
  if (!function.consume_front("__nv_"))
    return success();
  if (StringRef intrinsic = getExactIntrinsic(function); !intrinsic.empty()) {
    IRRewriter rewriter(call);
    rewriter.replaceOp(
        call, rewriter.create(call.getLoc(), rewriter.getStringAttr(intrinsic),
                              call.getOperands(), call.getResultTypes()));
    return success();
  }
  if (!findLibdevice().empty())
    return success();
  return emitError(call.getLoc(), "'")
         << function << "' needs CUDA's libdevice; set CUDA_HOME to the "
         << "directory that holds " << kLibdevice;
}

static LogicalResult finalize(Operation *op) {
  // NVPTX would abort on these.
  if (llvm::any_of(op->getOperandTypes(), isWideFloat) ||
      llvm::any_of(op->getResultTypes(), isWideFloat))
    return emitError(op->getLoc(), "CUDA has no floats of more than 64 bits");
  // A cast is never the cause, so the op that it serves gets the blame.
  if (!isa<UnrealizedConversionCastOp>(op) &&
      !isa_and_present<LLVM::LLVMDialect, NVVM::NVVMDialect>(op->getDialect()))
    return emitError(op->getLoc(), "cannot lower '")
           << op->getName() << "' to PTX";
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return resolveCall(call);
  return success();
}

namespace {
/// Spares lowered kernels libdevice where it can, and reports what PTX cannot
/// be made from.
struct FinalizeKernels
    : PassWrapper<FinalizeKernels, OperationPass<gpu::GPUModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FinalizeKernels)

  StringRef getArgument() const override { return "pare-finalize-nvvm"; }

  void runOnOperation() override {
    WalkResult result = getOperation().getBody()->walk(
        [](Operation *op) -> WalkResult { return finalize(op); });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};

struct SerializeKernels
    : PassWrapper<SerializeKernels, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SerializeKernels)

  StringRef getArgument() const override { return "pare-serialize-nvvm"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registerLLVMDialectTranslation(registry);
    registerNVVMDialectTranslation(registry);
  }

  void runOnOperation() override {
    // Upstream reports a toolkit without libdevice even if nothing calls it,
    // and then goes on.
    ScopedDiagnosticHandler filter(&getContext(), [](Diagnostic &diagnostic) {
      std::string text = diagnostic.str();
      return success(text.starts_with("CUDA path:") ||
                     text.starts_with("LibDevice path:"));
    });
    gpu::TargetOptions options(findLibdevice(), {}, {}, {},
                               gpu::CompilationTarget::Assembly);
    if (failed(gpu::transformGpuModulesToBinaries(getOperation(), nullptr,
                                                  options)))
      signalPassFailure();
  }
};
} // namespace

void pare::addPTXPasses(OpPassManager &pm) {
  OpPassManager &kernels = pm.nest<gpu::GPUModuleOp>();
  kernels.addPass(createSCFToControlFlowPass());
  kernels.addPass(createConvertGpuOpsToNVVMOps());
  // For the few ops that libdevice has no function for.
  kernels.addPass(createConvertMathToLLVMPass());
  kernels.addPass(createReconcileUnrealizedCastsPass());
  kernels.addPass(std::make_unique<FinalizeKernels>());

  // The runtime asks as much of the device and of its driver.
  GpuNVVMAttachTargetOptions target;
  target.chip = "sm_80";
  target.features = "+ptx80";
  target.optLevel = 3;
  pm.addPass(createGpuNVVMAttachTarget(target));

  pm.addPass(std::make_unique<SerializeKernels>());
}
