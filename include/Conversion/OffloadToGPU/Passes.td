//===- Passes.td - Lowerings of the offload dialect --------*- tablegen -*-===//

#ifndef PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD
#define PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertOffloadToGPUPass
    : Pass<"convert-offload-to-gpu", "::mlir::ModuleOp"> {
  let summary = "Lower launches to kernels and transfers of the gpu dialect";
  let description = [{
    Outlines the body of each `offload.launch` into a kernel, all in one new
    `gpu.module`, and moves the listed parts of its buffers to the device and
    back.

    ```mlir
    offload.launch (%i) in (%n) writes(%a[%first][%n] : memref<?xf32>) { ... }
    ```
    becomes, in outline,
    ```mlir
    scf.if %n_is_positive {
      %staging = memref.alloc(%n)   // then filled from %a[%first ...]
      %device = gpu.alloc(%n)
      gpu.memcpy %device, %staging
      gpu.launch_func @kernels::@kernel_f args(%n, %first, %device)
      gpu.memcpy %staging, %device
      gpu.dealloc %device
      memref.dealloc %staging       // once copied to %a[%first ...]
    }
    ```

    A buffer's copy on the device is dense, and covers the smallest box around
    its parts. Parts in `writes` go to the device too, since the body need not
    store all of them. The host's buffer is read and written element by element
    and only within the parts, so its layout does not matter.

    Each thread steps through the grid by the number of threads launched, so a
    grid of any size fits CUDA's limits. The time taken is linear in the input.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::gpu::GPUDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"
  ];
  let statistics = [
    Statistic<"numKernels", "kernels", "Launches that became kernels">,
    Statistic<"numCopiesIn", "copies-to-device", "Copies to the device">,
    Statistic<"numCopiesOut", "copies-from-device", "Copies from the device">
  ];
}

def ConvertOffloadToSCFPass : Pass<"convert-offload-to-scf"> {
  let summary = "Lower launches to loops on the host";
  let description = [{
    Gives `offload.launch` its reference meaning: one `scf.for` for each extent,
    over the host's buffers. A launch allows any order of its points, so this
    one is right. The time taken is linear in the input.

    ```mlir
    offload.launch (%i, %j) in (%m, %n) writes(...) { ... }
    ```
    becomes
    ```mlir
    scf.for %i = %c0 to %m step %c1 {
      scf.for %j = %c0 to %n step %c1 { ... }
    }
    ```
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect"
  ];
  let statistics = [
    Statistic<"numNests", "loop-nests", "Launches that became loop nests">
  ];
}

#endif // PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD
