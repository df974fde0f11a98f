//===- Passes.td - Passes over reference counts ------------*- tablegen -*-===//

#ifndef PARE_DIALECT_RC_TRANSFORMS_PASSES_TD
#define PARE_DIALECT_RC_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def RCInsertPass : Pass<"rc-insert"> {
  let summary = "Place the counts of native objects";
  let description = [{
    Puts retains and releases into each function marked `rc.implicit`, and takes
    the mark off. A reference is released as soon as nothing needs it, and its
    last use takes it over. A field needs no count while its object is alive,
    nor does anything that comes from a borrowed parameter. A view keeps its
    array alive. Each `rc.match`, in any function, becomes an `scf` branch.

    ```mlir
    func.func @second(%a: !rc.any {rc.owned}, %b: !rc.any) -> !rc.any {
      rc.release %a : !rc.any  // Inserted.
      rc.retain %b : !rc.any   // Inserted.
      return %b : !rc.any
    }
    ```

    The time is that of a liveness analysis.
  }];
  let options = [
    Option<"onlyFragile", "only-fragile", "bool", "false",
           "Count only the functions that have to be counted before they are "
           "simplified: those with the address of a view, a view that passes a "
           "branch, or poison for a reference">
  ];
  let statistics = [
    Statistic<"numRetains", "retains-inserted", "Number of retains inserted">,
    Statistic<"numReleases", "releases-inserted", "Number of releases inserted">
  ];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
}

def RCVerifyPass : Pass<"rc-verify"> {
  let summary = "Prove that the counts of native objects balance";
  let description = [{
    Fails unless, on every path of each function that has its counts, each
    reference is given up exactly once and no object is used after that. An
    error shows the path. Branches and selects on one condition go the same way.

    ```mlir
    func.func @forget(%a: !rc.any {rc.owned}) {
      return  // error: a reference is still held here, and leaks
    }
    ```

    Up to 256 states of ownership may meet at one point. Past that the pass
    fails, and says that it has no proof.
  }];
}

def RCInferBorrowsPass : Pass<"rc-infer-borrows", "::mlir::ModuleOp"> {
  let summary = "Choose which parameters of private functions are owned";
  let description = [{
    A parameter is owned if the function keeps it, may update it in place, or
    is given one of its own references by a recursive call, which would
    otherwise be followed by a release. Any other is borrowed. Where a function
    has counts already, they are proved balanced and placed anew.

    ```mlir
    // It loses `rc.owned`, and the release goes to its callers.
    func.func private @size(%a: !rc.array<i8> {rc.owned}) -> index {
      %n = rc.array.length %a : !rc.array<i8>
      rc.release %a : !rc.array<i8>
      return %n : index
    }
    ```

    The inference takes linear time.
  }];
  let statistics = [
    Statistic<"numBorrowed", "made-borrowed", "Parameters that became borrowed">,
    Statistic<"numOwned", "made-owned", "Parameters that became owned">,
    Statistic<"numRecounted", "recounted", "Functions whose counts were placed anew">
  ];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect"];
}

def RCReusePass : Pass<"rc-reuse"> {
  let summary = "Rebuild dead variants in place";
  let description = [{
    A release of a variant whose constructor is known becomes `rc.unpack`, which
    takes in the retains of its fields. An `rc.new` of the same size that comes
    later gets its memory, and on other paths that is freed at once.

    ```mlir
    %token = rc.unpack %xs as @Cons keeping [1](%rest : !List) : !List -> !rc.token<24>
    %cell = rc.new @List::@Cons(%y, %rest : i64, !List) in %token : !rc.token<24>
        {unchanged = array<i32: 1>}
    ```

    The search for a use of some memory ends after 4,096 ops or 64 candidates.
  }];
  let statistics = [
    Statistic<"numUnpacked", "releases-specialized", "Releases that became rc.unpack">,
    Statistic<"numCancelled", "retains-cancelled", "Retains of fields taken in">,
    Statistic<"numReused", "reused", "Constructors that may reuse memory">,
    Statistic<"numUnchanged", "fields-unchanged", "Fields that then need no store">
  ];
}

def RCUseStackPass : Pass<"rc-use-stack"> {
  let summary = "Keep objects that do not escape off the heap";
  let description = [{
    Marks `on_stack` a variant, a closure or a cell that is only looked at, lent
    to functions that do no more, and released. Run it last: such an object
    keeps its function from being inlined, and a call from being a tail call.

    ```mlir
    %pair = rc.new @Pair::@Pair(%x, %y : i64, i64) {on_stack}
    %sum = func.call @add(%pair) : (!rc.ref<@Pair>) -> i64
    rc.release %pair : !rc.ref<@Pair>
    ```

    An object is followed into at most 64 parameters, and a function keeps at
    most 1,024 bytes.
  }];
  let statistics = [
    Statistic<"numMoved", "objects-on-stack", "Objects that need no allocation">
  ];
}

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
