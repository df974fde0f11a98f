//===- Passes.td - Passes on the polyhedral model ----------*- tablegen -*-===//

#ifndef PARE_TRANSFORMS_LOOPS_PASSES_TD
#define PARE_TRANSFORMS_LOOPS_PASSES_TD

include "mlir/Pass/PassBase.td"

def HoistChecksPass : Pass<"hoist-checks"> {
  let summary = "Replace the affine checks of a loop nest by one guard";
  let description = [{
    ```mlir
    scf.for %i = %c0 to %n step %c1 {
      %ok = arith.cmpi ult, %i, %size : index
      cf.assert %ok, "out of bounds"
      ...
    }
    ```

    becomes, in effect,

    ```mlir
    %safe = <%n <= 0, or %n <= %size>
    scf.if %safe {
      scf.for %i = %c0 to %n step %c1 { ... }
    } else {
      <the loop as it was>
    }
    ```

    The guard holds only if no iteration fails a hoisted check and nothing in
    its condition wraps. A run that fails takes the original loop, so it fails
    at the same place after the same effects. The guard cannot overflow or trap.
    Checks that depend on loaded data stay in both versions, and inner loops get
    a guard of their own for what is affine there.

    This works on `scf.for`, `affine.for`, `scf.while` and natural loops of `cf`
    or `llvm` branches. A loop that may fail only at its ends, or that only data
    ends, is split into a main part without checks and the rest.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::LLVM::LLVMDialect", "::mlir::scf::SCFDialect"];
  let options = [
    Option<"maxOps", "max-ops", "unsigned", "2000",
           "The most ops in a loop that is copied">,
    Option<"budget", "budget", "uint64_t", "2000000",
           "The most operations that isl may spend on one nest">];
  let statistics = [
    Statistic<"numHoisted", "hoisted", "Checks taken out of loops">,
    Statistic<"numGuards", "guards", "Guards put ahead of nests">,
    Statistic<"numPeeled", "peeled", "Loops whose ends were split off">];
}

def OptimizeLoopsPass : Pass<"optimize-loops"> {
  let summary = "Schedule, tile, vectorize and thread loop nests for a CPU";
  let description = [{
    Builds a polyhedral model of each `scf` or `affine` nest over memrefs, has
    isl reorder it within its dependences, and generates tiles of vector code
    that threads share:

    ```mlir
    %safe = <the buffers are disjoint, nothing wraps, there is enough work>
    scf.if %safe {
      scf.parallel <over tiles> { <vector loops> } {pare.threaded}
    } else {
      <the nest as it was>
    }
    ```

    Only reductions of integers, or with `reassoc`, change their order. All
    other results are bitwise equal. A nest that holds a check or an op with
    unknown effects is left alone, and the loops inside it are tried instead.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::vector::VectorDialect"];
  let options = [
    Option<"cpu", "cpu", "std::string", [{""}],
           "The CPU to plan for, by LLVM's name (default: the host)">,
    Option<"threads", "threads", "unsigned", "0",
           "1 makes no threaded loops; 0 stands for all cores">,
    Option<"minWork", "min-work", "uint64_t", "512",
           "A nest with fewer statement instances keeps its simple loops">,
    Option<"minThreadWork", "min-thread-work", "uint64_t", "65536",
           "The fewest statement instances worth handing to a thread">,
    Option<"budget", "budget", "uint64_t", "10000000",
           "The most operations that isl may spend on one nest">];
  let statistics = [
    Statistic<"numOptimized", "optimized", "Nests generated anew">,
    Statistic<"numTiled", "tiled", "Nests tiled">,
    Statistic<"numVectorized", "vectorized", "Nests with vector loops">,
    Statistic<"numThreaded", "threaded", "Nests with threaded loops">];
}

#endif // PARE_TRANSFORMS_LOOPS_PASSES_TD
