//===- Passes.h - Pare's passes, and what they report -------------*- C -*-===//

#ifndef PARE_C_PASSES_H
#define PARE_C_PASSES_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes the passes, `pare-optimize` and `pare-to-llvm` available by name, for
/// `mlirParsePassPipeline`. That is also the way to give them options.
MLIR_CAPI_EXPORTED void pareRegisterPasses(void);

MLIR_CAPI_EXPORTED MlirPass pareCreateConvertCallsToRCPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateConvertLoopsToOffloadPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateConvertOffloadToGPUPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateConvertOffloadToSCFPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateConvertRCToLLVMPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateEliminateConstraintsPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateEliminateTailRecursionPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateHoistChecksPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateInsertChecksPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateOptimizeLoopsPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreatePlaceTransfersPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCInferBorrowsPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCInsertPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCPairPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCReusePass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCUseStackPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateRCVerifyPass(void);
MLIR_CAPI_EXPORTED MlirPass pareCreateToLoopsPass(void);

typedef enum {
  PareTargetKindCPU,
  PareTargetKindCUDA,
  PareTargetKindOpenCL,
  PareTargetKindAuto
} PareTargetKind;

/// These add `pare-optimize` and `pare-to-llvm` to the passes of a module.
MLIR_CAPI_EXPORTED void pareBuildOptimizePipeline(MlirOpPassManager passes,
                                                  PareTargetKind target);
MLIR_CAPI_EXPORTED void pareBuildToLLVMPipeline(MlirOpPassManager passes,
                                                PareTargetKind target);

/// What a pass did to an op, or why it left the op alone.
typedef struct {
  MlirLocation location;
  bool isMissed;
  /// `name` is the kind of event, and `function` may be empty.
  MlirStringRef pass, name, function, message;
} PareRemark;

typedef struct {
  MlirStringRef pass, name, description;
  uint64_t value;
} PareStatistic;

/// Either function may be null. What it is given lasts until it returns.
typedef struct {
  void (*remark)(const PareRemark *remark, void *userData);
  /// It is called at the end, for each statistic that is not zero.
  void (*statistic)(const PareStatistic *statistic, void *userData);
  void *userData;
} PareListener;

/// As `mlirPassManagerRunOnOp`, but on the calling thread alone. The context is
/// left without a remark engine.
MLIR_CAPI_EXPORTED MlirLogicalResult parePassManagerRunOnOp(
    MlirPassManager passes, MlirOperation op, PareListener listener);

#ifdef __cplusplus
}
#endif

#endif // PARE_C_PASSES_H
