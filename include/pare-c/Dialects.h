//===- Dialects.h - Pare's dialects, types and attributes ---------*- C -*-===//

#ifndef PARE_C_DIALECTS_H
#define PARE_C_DIALECTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(RC, rc);
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Offload, offload);

/// Adds both dialects to `registry`, with the interfaces that they give others.
MLIR_CAPI_EXPORTED void pareRegisterDialects(MlirDialectRegistry registry);

// Each `Get` loads the `rc` dialect. One that takes a location reports there
// what is wrong with its arguments, and then returns null.

MLIR_CAPI_EXPORTED bool pareTypeIsAArray(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareArrayTypeGet(MlirLocation location,
                                             MlirType elementType);
MLIR_CAPI_EXPORTED MlirType pareArrayTypeGetElementType(MlirType type);

MLIR_CAPI_EXPORTED bool pareTypeIsACell(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareCellTypeGet(MlirLocation location,
                                            MlirType elementType);
MLIR_CAPI_EXPORTED MlirType pareCellTypeGetElementType(MlirType type);

MLIR_CAPI_EXPORTED bool pareTypeIsAClosure(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareClosureTypeGet(MlirLocation location,
                                               MlirType signature);
MLIR_CAPI_EXPORTED MlirType pareClosureTypeGetSignature(MlirType type);

/// `declaration` is the name of an `rc.type`.
MLIR_CAPI_EXPORTED bool pareTypeIsARef(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareRefTypeGet(MlirContext context,
                                           MlirStringRef declaration);
MLIR_CAPI_EXPORTED MlirStringRef pareRefTypeGetDeclaration(MlirType type);

MLIR_CAPI_EXPORTED bool pareTypeIsAValue(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareValueTypeGet(MlirContext context,
                                             MlirStringRef declaration);
MLIR_CAPI_EXPORTED MlirStringRef pareValueTypeGetDeclaration(MlirType type);

MLIR_CAPI_EXPORTED bool pareTypeIsAAny(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareAnyTypeGet(MlirContext context);

/// `runtime` is a `#rc.runtime`.
MLIR_CAPI_EXPORTED bool pareTypeIsAForeign(MlirType type);
MLIR_CAPI_EXPORTED MlirType pareForeignTypeGet(MlirLocation location,
                                               MlirAttribute runtime);
MLIR_CAPI_EXPORTED MlirAttribute pareForeignTypeGetRuntime(MlirType type);

MLIR_CAPI_EXPORTED bool pareAttributeIsARuntime(MlirAttribute attribute);

#ifdef __cplusplus
}
#endif

#endif // PARE_C_DIALECTS_H
