//===- Device.h - From launches to code for a device ------------*- C++ -*-===//

#ifndef PARE_PIPELINES_DEVICE_H
#define PARE_PIPELINES_DEVICE_H

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::pare {

/// The oldest NVIDIA architecture that kernels run on, unless told otherwise.
inline constexpr StringLiteral kDefaultCUDAChip = "sm_80";

/// Adds the passes that turn the launches of a module into a `gpu.binary` of
/// PTX, and into `gpu` ops on the host that move data and start its kernels.
void addCUDAPasses(OpPassManager &pm, StringRef chip = kDefaultCUDAChip);

/// Runs those passes on `module`, and returns the text of the PTX. It holds no
/// kernel if the module has no launch.
FailureOr<std::string> compileToPTX(ModuleOp module,
                                    StringRef chip = kDefaultCUDAChip);

/// The same two for OpenCL C.
void addOpenCLPasses(OpPassManager &pm);
FailureOr<std::string> compileToOpenCL(ModuleOp module);

} // namespace mlir::pare

#endif // PARE_PIPELINES_DEVICE_H
