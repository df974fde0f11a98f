//===- ToLLVM.cpp - The --pare-to-llvm pipeline ---------------------------===//
//
// Nothing here moves an op: upstream's code motion would hoist a remainder
// above the check of its divisor.
//
//===----------------------------------------------------------------------===//

#include "pare/Pipelines/Pipelines.h"

#include "Conversion/HostToLLVM/HostToLLVM.h"
#include "Conversion/TensorsToLoops/ToLoops.h"
#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Pipelines/Device.h"
#include "pare/Transforms/TailRecursion/Passes.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Vector/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

/// Rewrites the ops that have no direct counterpart in LLVM to simpler ones.
static void addExpansions(OpPassManager &pm) {
  pm.addPass(pare::createGeneralizeAccessesPass());
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(pare::createExpandRareOpsPass());
  pm.addPass(memref::createExpandReallocPass());
  pm.addPass(memref::createExpandOpsPass());
  pm.addNestedPass<func::FuncOp>(vector::createLowerVectorMaskPass());
  pm.addNestedPass<func::FuncOp>(vector::createLowerVectorMultiReductionPass());
  // Unless it unrolls, this pass puts stack buffers into loops.
  pm.addPass(createConvertVectorToSCFPass(
      VectorTransferToSCFOptions().enableFullUnroll()));
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(pare::createLowerAnyAffinePass());
  pm.addPass(createConvertComplexToStandardPass());
  pm.addPass(createConvertMathToFuncs());
  pm.addPass(pare::createCallLibmPass());
}

void pare::buildToLLVMPipeline(OpPassManager &pm,
                               const ToLLVMOptions &options) {
  pm.addPass(createAdmitPass());
  pm.addPass(createRCInsertPass());
  pm.addPass(createEliminateTailRecursionPass({.onlyMarked = true}));
  pm.addPass(createExpandWideDivisionPass());
  if (options.target == Target::CPU)
    pm.addPass(createConvertOffloadToSCFPass());
  else
    addDevicePasses(pm, options.target, options.managedMemory);
  pm.addPass(createReserveSymbolsPass());
  pm.addPass(createThreadLoopsPass(options.threads));
  addExpansions(pm);
  pm.addPass(createLowerStackScopesPass());
  // The lowering of functions knows nothing of references.
  ConvertRCToLLVMPassOptions counting;
  counting.countEvents = options.count;
  counting.checkUses = options.checkRC;
  counting.atomic = options.atomicRC;
  pm.addPass(createConvertRCToLLVMPass(counting));
  // Functions go first, so that a pattern that calls the runtime finds the
  // program's own declaration as an `llvm.func`, and adds no second one.
  pm.addPass(createConvertFuncToLLVMPass());
  // Masks that compare 32-bit indices are wrong for the largest buffers.
  pm.addPass(createConvertVectorToLLVMPass({.force32BitVectorIndices = false}));
  pm.addPass(createLowerSwitchesPass());
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createConvertHostToLLVMPass());
}
