//===- Device.h - From launches to code for a device ------------*- C++ -*-===//

#ifndef PARE_PIPELINES_DEVICE_H
#define PARE_PIPELINES_DEVICE_H

#include "pare/Pipelines/Pipelines.h"

#include "mlir/IR/BuiltinOps.h"

#include <string>

namespace mlir::pare {

/// Adds the passes that turn the launches of a module into a `gpu.binary` for
/// `target`, and into `gpu` ops on the host that move data and start kernels.
void addDevicePasses(OpPassManager &pm, Target target,
                     bool managedMemory = false);

/// Runs those passes on `module`, and returns its PTX for `Target::CUDA` or its
/// OpenCL C for `Target::OpenCL`. That has no kernel if there is no launch.
FailureOr<std::string> compileKernels(ModuleOp module, Target target,
                                      bool managedMemory = false);

} // namespace mlir::pare

#endif // PARE_PIPELINES_DEVICE_H
