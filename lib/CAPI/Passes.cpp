//===- Passes.cpp - The C API of passes and pipelines ---------------------===//

#include "pare-c/Passes.h"

#include "Conversion/TensorsToLoops/ToLoops.h"
#include "Listening.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "pare/Conversion/CallsToRC/Passes.h"
#include "pare/Conversion/LoopsToOffload/Passes.h"
#include "pare/Conversion/OffloadToGPU/Passes.h"
#include "pare/Conversion/RCToLLVM/Passes.h"
#include "pare/Dialect/Offload/Transforms/Passes.h"
#include "pare/Dialect/RC/Transforms/Passes.h"
#include "pare/Pipelines/Pipelines.h"
#include "pare/Pipelines/Registration.h"
#include "pare/Transforms/Constraints/Passes.h"
#include "pare/Transforms/Loops/Passes.h"
#include "pare/Transforms/TailRecursion/Passes.h"

using namespace mlir;
using namespace mlir::pare;

void pareRegisterPasses() { registerPasses(); }

#define DEFINE_CREATE(Name)                                                    \
  MlirPass pareCreate##Name##Pass() {                                          \
    return wrap(create##Name##Pass().release());                               \
  }

DEFINE_CREATE(ConvertCallsToRC)
DEFINE_CREATE(ConvertLoopsToOffload)
DEFINE_CREATE(ConvertOffloadToGPU)
DEFINE_CREATE(ConvertOffloadToSCF)
DEFINE_CREATE(ConvertRCToLLVM)
DEFINE_CREATE(EliminateConstraints)
DEFINE_CREATE(EliminateTailRecursion)
DEFINE_CREATE(HoistChecks)
DEFINE_CREATE(InsertChecks)
DEFINE_CREATE(OptimizeLoops)
DEFINE_CREATE(PlaceTransfers)
DEFINE_CREATE(RCInferBorrows)
DEFINE_CREATE(RCInsert)
DEFINE_CREATE(RCPair)
DEFINE_CREATE(RCReuse)
DEFINE_CREATE(RCUseStack)
DEFINE_CREATE(RCVerify)
DEFINE_CREATE(ToLoops)

void pareBuildOptimizePipeline(MlirOpPassManager passes,
                               PareTargetKind target) {
  OptimizeOptions options;
  options.target = static_cast<Target>(target);
  buildOptimizePipeline(*unwrap(passes), options);
}

void pareBuildToLLVMPipeline(MlirOpPassManager passes, PareTargetKind target) {
  ToLLVMOptions options;
  options.target = static_cast<Target>(target);
  buildToLLVMPipeline(*unwrap(passes), options);
}

MlirLogicalResult parePassManagerRunOnOp(MlirPassManager passes,
                                         MlirOperation op,
                                         PareListener listener) {
  return listen(*unwrap(op)->getContext(), listener,
                [&] { return unwrap(passes)->run(unwrap(op)); });
}
