//===- Registration.cpp - Adding Pare to a tool ---------------------------===//

#include "pare/Pipelines/Registration.h"

#include "Conversion/TensorsToLoops/ToLoops.h"
#include "pare/Conversion/CallsToRC/Passes.h"
#include "pare/Conversion/LoopsToOffload/Passes.h"
#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/Offload/IR/OffloadOps.h"
#include "pare/Dialect/Offload/Transforms/Passes.h"
#include "pare/Dialect/RC/IR/RCOps.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Pipelines/Pipelines.h"
#include "pare/Transforms/Constraints/Passes.h"
#include "pare/Transforms/Loops/Passes.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"

using namespace mlir;

void pare::registerDialects(DialectRegistry &registry) {
  registry.insert<offload::OffloadDialect, rc::RCDialect>();
  registerConvertRCToLLVMInterface(registry);
  // Kernels and their launches need these, and no pass of upstream asks.
  registerGPUDialectTranslation(registry);
  gpu::registerOffloadingLLVMTranslationInterfaceExternalModels(registry);
}

void pare::registerPasses() {
  registerCallsToRCPasses();
  registerConstraintPasses();
  registerLoopPasses();
  registerLoopsToOffloadPasses();
  registerOffloadConversionPasses();
  registerOffloadPasses();
  PassPipelineRegistration<OptimizeOptions>("pare-optimize",
                                            "Run all of Pare's optimizations",
                                            buildOptimizePipeline);
  registerRCPasses();
  registerRCToLLVMPasses();
  PassPipelineRegistration<ToLLVMOptions>(
      "pare-to-llvm", "Lower to the llvm dialect", buildToLLVMPipeline);
  registerPass(createToLoopsPass);
  registerTailRecursionPasses();
}
