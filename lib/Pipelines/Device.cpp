//===- Device.cpp - From launches to code for a device --------------------===//

#include "pare/Pipelines/Device.h"

#include "Conversion/GPUToOpenCL/GPUToOpenCL.h"
#include "PrivatePasses.h"
#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Support/Remarks.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::pare;

static constexpr Remarks remarks("pare-to-llvm");

/// The text of the only `gpu.binary` of `module`.
static FailureOr<std::string> getKernelText(ModuleOp module) {
  auto binaries = module.getOps<gpu::BinaryOp>();
  if (!llvm::hasSingleElement(binaries))
    return emitError(module.getLoc(),
                     "a file holds the kernels of exactly one module");
  // The target that these passes attach comes last.
  ArrayAttr objects = (*binaries.begin()).getObjects();
  StringRef text = cast<gpu::ObjectAttr>(objects.getValue().back()).getObject();
  return text.rtrim('\0').str();
}

/// Makes a remark of the errors of `translate`, and then returns no text.
static std::string attempt(gpu::GPUModuleOp kernels, StringRef device,
                           function_ref<FailureOr<std::string>()> translate) {
  std::string reason;
  FailureOr<std::string> text;
  {
    ScopedDiagnosticHandler silence(kernels.getContext(), [&](Diagnostic &it) {
      if (reason.empty())
        reason = it.str();
    });
    text = translate();
  }
  if (succeeded(text))
    return *text;
  remarks.missed(kernels, "NoKernels",
                 "the program will not use " + device + ": " + reason);
  return {};
}

namespace {
/// Replaces each `gpu.module` by a `gpu.binary` that holds its OpenCL C, and
/// for `Target::Auto` also its PTX.
struct EmbedKernels : PassWrapper<EmbedKernels, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EmbedKernels)

  explicit EmbedKernels(Target target) : target(target) { addPTXPasses(toPTX); }

  StringRef getArgument() const override { return "pare-embed-kernels"; }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<spirv::SPIRVDialect>();
    registerOpenCLDependencies(registry);
    toPTX.getDependentDialects(registry);
  }

  FailureOr<std::string> translateToPTX(gpu::GPUModuleOp kernels);
  std::string translateToBoth(gpu::GPUModuleOp kernels);
  void runOnOperation() override;

  Target target;
  OpPassManager toPTX{ModuleOp::getOperationName()};
};
} // namespace

FailureOr<std::string> EmbedKernels::translateToPTX(gpu::GPUModuleOp kernels) {
  OpBuilder builder(kernels);
  OwningOpRef<ModuleOp> scratch = ModuleOp::create(builder, kernels.getLoc());
  scratch->push_back(kernels->clone());
  if (failed(runPipeline(toPTX, *scratch)))
    return failure();
  return getKernelText(*scratch);
}

/// The runtime knows this by the first of its three strings.
std::string EmbedKernels::translateToBoth(gpu::GPUModuleOp kernels) {
  std::string text = "PTX or OpenCL C";
  text += '\0';
  text += attempt(kernels, "CUDA", [&] { return translateToPTX(kernels); });
  text += '\0';
  text +=
      attempt(kernels, "OpenCL", [&] { return translateToOpenCL(kernels); });
  return text;
}

void EmbedKernels::runOnOperation() {
  for (auto kernels :
       llvm::to_vector(getOperation().getOps<gpu::GPUModuleOp>())) {
    FailureOr<std::string> text = target == Target::Auto
                                      ? translateToBoth(kernels)
                                      : translateToOpenCL(kernels);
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

/// Adds the passes that turn each `gpu.module` into a `gpu.binary`.
static void addKernelPasses(OpPassManager &pm, Target target) {
  pm.addPass(createExpandKernelsPass());
  if (target == Target::CUDA)
    return addPTXPasses(pm);
  pm.addPass(createPackKernelArgumentsPass());
  pm.addPass(std::make_unique<EmbedKernels>(target));
}

std::unique_ptr<Pass> pare::createOutlineKernelsPass(bool managedMemory) {
  ConvertOffloadToGPUPassOptions options;
  options.managed = managedMemory;
  return createConvertOffloadToGPUPass(options);
}

void pare::addDevicePasses(OpPassManager &pm, Target target,
                           bool managedMemory) {
  assert(target != Target::CPU && "the host has no kernels");
  if (target == Target::Auto)
    pm.addPass(createAddHostVersionsPass());
  pm.addPass(createOutlineKernelsPass(managedMemory));
  addKernelPasses(pm, target);
}

FailureOr<std::string> pare::compileKernels(ModuleOp module, Target target,
                                            bool managedMemory) {
  PassManager passes(module->getName());
  passes.addPass(createOutlineKernelsPass(managedMemory));
  if (failed(passes.run(module)))
    return failure();
  if (module.getOps<gpu::GPUModuleOp>().empty()) {
    OpBuilder builder(module.getContext());
    SymbolTable(module).insert(
        gpu::GPUModuleOp::create(builder, module.getLoc(), "kernels"));
  }

  passes.clear();
  addKernelPasses(passes, target);
  if (failed(passes.run(module)))
    return failure();
  return getKernelText(module);
}
