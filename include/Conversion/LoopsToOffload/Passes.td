//===- Passes.td - Loop nests to launches ------------------*- tablegen -*-===//

#ifndef PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_TD
#define PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertLoopsToOffloadPass : Pass<"convert-loops-to-offload"> {
  let summary = "Turn the parallel loops of a nest into launches";
  let description = [{
    Models a nest as `--optimize-loops` does. Loops that carry no dependence,
    or only a reduction that may be reordered, become the grid of an
    `offload.launch`, which lists what it reads and writes. Sequential loops and
    wavefronts around launches stay on the host, behind an `offload.prefetch`
    of what they use.

    ```mlir
    %safe = <the buffers are disjoint, nothing wraps, launches would pay>
    scf.if %safe {
      offload.launch (%i, %j) in (%m, %n) reads(...) writes(...) { ... }
    } else {
      <the nest as it was, which --optimize-loops may take next>
    }
    ```

    A nest may call functions without effects if the pass runs on their module.
    A nest that holds a check is left alone, so run `--hoist-checks` first.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect", "::mlir::pare::offload::OffloadDialect",
    "::mlir::scf::SCFDialect"];
  let options = [
    Option<"threshold", "threshold", "uint64_t", "4000000",
           "The fewest statement instances of a nest; 0 skips all cost tests">,
    Option<"budget", "budget", "uint64_t", "10000000",
           "The most operations that isl may spend on one nest">,
    Option<"count", "count", "bool", "false",
           "Tally where each nest runs, and why">,
    Option<"optionalDevice", "optional-device", "bool", "false",
           "Launch only if the program has found a device">];
  let statistics = [
    Statistic<"numOffloaded", "offloaded", "Nests with launches">,
    Statistic<"numLaunches", "launches", "Launches made">];
}

#endif // PARE_CONVERSION_LOOPSTOOFFLOAD_PASSES_TD
