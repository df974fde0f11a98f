//===- Passes.td - Passes over reference counts ------------*- tablegen -*-===//

#ifndef PARE_DIALECT_RC_TRANSFORMS_PASSES_TD
#define PARE_DIALECT_RC_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def RCPairPass : Pass<"rc-pair"> {
  let summary = "Remove retains and releases that cancel";
  let description = [{
    Removes sets of retains and releases of one object that balance on every
    path, across branches, loops and calls, in structured and unstructured
    control flow. A release after a join moves up into the branches if it then
    cancels in one of them, which often leaves a call last:

    ```mlir
    scf.if %more {
      rc.retain %a : !rc.array<f64>
      func.call @consume(%a) : (!rc.array<f64>) -> ()
    }
    rc.release %a : !rc.array<f64>
    ```

    becomes

    ```mlir
    scf.if %more {
      func.call @consume(%a) : (!rc.array<f64>) -> ()
    } else {
      rc.release %a : !rc.array<f64>
    }
    ```

    Between a removed retain and its release, the count is lower than it was.
    That is safe unless an op there may destroy the object while it is still
    needed, or tests whether it is unique. At such an op the function must
    borrow the object or keep another reference to it. No object dies before a
    `precise` release of it, and no path gains a count update.

    On foreign objects the pass also moves pairs into branches and out of loops,
    and simplifies autoreleases, pools, weak slots and ops on inert objects.

    A function gets at most 16 rounds for arrays and 48 for foreign objects.
    Each takes time linear in the sum of the objects' live ranges, and gives up
    with a remark if that exceeds both 2^20 and 256 times the size of the flow
    graph.
  }];
  let statistics = [
    Statistic<"numRetainsRemoved", "retains-removed",
              "Number of retains removed">,
    Statistic<"numReleasesRemoved", "releases-removed",
              "Number of releases removed">,
    Statistic<"numRetainsPushed", "retains-pushed",
              "Number of retains put on edges in place of others">,
    Statistic<"numReleasesPushed", "releases-pushed",
              "Number of releases put on edges in place of others">,
    Statistic<"numLoopsRotated", "loops-rotated",
              "Number of loops whose test was copied to let a pair out">,
    Statistic<"numCallsSimplified", "calls-simplified",
              "Number of other changes to the calls of a runtime">
  ];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::scf::SCFDialect"];
}

#endif // PARE_DIALECT_RC_TRANSFORMS_PASSES_TD
