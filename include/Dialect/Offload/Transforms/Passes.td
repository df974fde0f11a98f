//===- Passes.td - Passes over the offload dialect ---------*- tablegen -*-===//

#ifndef PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_TD
#define PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def PlaceTransfersPass : Pass<"place-transfers", "::mlir::ModuleOp"> {
  let summary = "Derive transfers from launches, and keep data on the device";
  let description = [{
    Gives each launch a mirror of each of its buffers. Then it hoists the life
    of a mirror out of loops and branches, and cancels an unmap against a later
    map of the same buffer. Last, whatever else may touch the buffer during that
    life gets the transfers that it needs. A mirror does not outlive its
    function, so one that launches is first inlined into the loops that call it.

    ```mlir
    scf.for %t = %c0 to %steps step %c1 {
      offload.launch (%i) in (%c9) writes(%a[%c0][%c9] : memref<9xf32>) { ... }
      %x = memref.load %a[%c0] : memref<9xf32>
    }
    ```
    becomes
    ```mlir
    %d = offload.map %a : memref<9xf32>
    scf.for %t = %c0 to %steps step %c1 {
      offload.to_device %d[%c0][%c9] : memref<9xf32>  // Only the first moves.
      offload.launch (%i) in (%c9) writes(%d[%c0][%c9] : memref<9xf32>) { ... }
      offload.to_host %d[%c0][%c1] : memref<9xf32>
      %x = memref.load %a[%c0] : memref<9xf32>
    }
    offload.unmap %d : memref<9xf32>
    ```

    The time taken is a function's size times the number of buffers that it
    maps. Past the budget for that product, each launch keeps its own mirrors.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
    "::mlir::scf::SCFDialect", "::mlir::vector::VectorDialect"
  ];
  let options = [
    Option<"budget", "budget", "uint64_t", "offload::kDefaultTransferBudget",
           "The most ops times mapped buffers in a function whose data stays "
           "on the device">
  ];
  let statistics = [
    Statistic<"numDerived", "derived", "Mirrors that launches needed">,
    Statistic<"numCancelled", "cancelled", "Unmaps cancelled against a map">,
    Statistic<"numHoisted", "hoisted", "Mirrors that live across a loop">,
    Statistic<"numWriteBacks", "write-backs",
              "Transfers to the host ahead of other code">
  ];
}

#endif // PARE_DIALECT_OFFLOAD_TRANSFORMS_PASSES_TD
