//===- Passes.td - Lowerings of the offload dialect --------*- tablegen -*-===//

#ifndef PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD
#define PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertOffloadToGPUPass
    : Pass<"convert-offload-to-gpu", "::mlir::ModuleOp"> {
  let summary = "Lower launches to kernels and transfers of the gpu dialect";
  let description = [{
    Places transfers as `--place-transfers` does, lowers them, and outlines the
    body of each `offload.launch` into kernels, all in one new `gpu.module`.

    ```mlir
    offload.launch (%i) in (%n) writes(%a[%first][%n] : memref<?xf32>) { ... }
    ```
    becomes, in outline,
    ```mlir
    scf.if %n_is_positive {
      func.call @offload.to_device.1d.f32(%a, %state, ...)  // alloc, memcpy
      gpu.launch_func @kernels::@kernel_f args(%n, %first, %copy)
      func.call @offload.mark_dirty.1d.f32(%a, %state, ...)
      func.call @offload.evict.1d.f32(%a, %state, ...)      // memcpy, dealloc
    }
    ```

    A mirror becomes a stack slot that says which box of its buffer the device
    has a dense copy of, and which box within that launches have written. Each
    transfer is a call of a private function, which moves only what is lacking.

    `offload.available` calls `pare_has_device`, and `offload.tally` calls
    `pare_count_nest`. The lowering takes time linear in its input.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::func::FuncDialect", "::mlir::gpu::GPUDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::vector::VectorDialect"
  ];
  let options = [
    Option<"tune", "tune", "bool", "true",
           "Give a launch a tuned kernel besides its general one">,
    Option<"keepOnDevice", "keep-on-device", "bool", "true",
           "Keep data on the device between launches">,
    Option<"managed", "managed", "bool", "false",
           "Use a dense buffer in place if `pare_is_managed` says so">
  ];
  let statistics = [
    Statistic<"numKernels", "kernels", "Launches that became kernels">,
    Statistic<"numMirrors", "mirrors", "Mirrors that were lowered">,
    Statistic<"numCancelled", "cancelled", "Unmaps cancelled against a map">,
    Statistic<"numHoisted", "hoisted", "Mirrors that live across a loop">
  ];
}

def ConvertOffloadToSCFPass : Pass<"convert-offload-to-scf", "::mlir::ModuleOp"> {
  let summary = "Lower launches to loops on the host";
  let description = [{
    Gives `offload.launch` its reference meaning: one `scf.for` for each extent,
    over the host's buffers. A launch allows any order of its points, so this
    one is right. A mirror is its buffer, transfers vanish, and
    `offload.available` is true. The time taken is linear in the input.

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
    "::mlir::arith::ArithDialect", "::mlir::func::FuncDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"
  ];
  let statistics = [
    Statistic<"numNests", "loop-nests", "Launches that became loop nests">
  ];
}

#endif // PARE_CONVERSION_OFFLOADTOGPU_PASSES_TD
