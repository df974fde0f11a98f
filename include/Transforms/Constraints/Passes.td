//===- Passes.td - Inserting and eliminating checks --------*- tablegen -*-===//

#ifndef PARE_TRANSFORMS_CONSTRAINTS_PASSES_TD
#define PARE_TRANSFORMS_CONSTRAINTS_PASSES_TD

include "mlir/Pass/PassBase.td"

def InsertChecksPass : Pass<"insert-checks"> {
  let summary = "Check accesses, views, allocation sizes and divisions";
  let description = [{
    Puts a `cf.assert` ahead of each op that is undefined for some operands:

    ```mlir
    %x = memref.load %a[%i] : memref<?xf32>
    ```

    becomes

    ```mlir
    %size = memref.dim %a, %c0 : memref<?xf32>
    %inside = arith.cmpi ult, %i, %size : index
    cf.assert %inside, "memref.load: index out of bounds in dimension 0"
    %x = memref.load %a[%i] : memref<?xf32>
    ```

    A check can neither trap nor be fooled by overflow: it does not divide, and
    it multiplies sizes and strides in 128 bits. Checks that hold on constants
    are left out. The program's own ops are neither folded nor moved, so run
    this pass first, while every undefined op is still there.

    Device code, graph regions and regions of unknown ops get no checks. A
    missed remark names each op that is left unchecked, there or elsewhere.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect",
    "::mlir::arith::ArithDialect",
    "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect",
    "::mlir::vector::VectorDialect",
  ];
  let statistics = [
    Statistic<"numInserted", "checks-inserted", "Checks inserted">,
    Statistic<"numUnchecked", "ops-unchecked", "Ops left unchecked">,
  ];
}

def EliminateConstraintsPass : Pass<"eliminate-constraints"> {
  let summary = "Fold the comparisons and checks that known facts decide";
  let description = [{
    Removes a `cf.assert` whose condition follows from the branches, checks and
    loop bounds that dominate it, and replaces each use of a condition that they
    decide with a constant:

    ```mlir
    scf.for %i = %c1 to %n step %c1 {
      %left = arith.subi %i, %c1 : index
      %inside = arith.cmpi ult, %left, %n : index
      cf.assert %inside, "out of bounds"
      "use"(%left) : (index) -> ()
    }
    ```

    becomes

    ```mlir
    scf.for %i = %c1 to %n step %c1 {
      %left = arith.subi %i, %c1 overflow<nsw, nuw> : index
      "use"(%left) : (index) -> ()
    }
    ```

    A check of a conjunction keeps only the conjuncts that are not proved, and a
    check that is sure to fail stays. A branch to a trap is a check too, and
    gets a constant condition. Minima, maxima, three-way comparisons, and
    saturating and overflow-checked ops become an operand, a constant or plain
    arithmetic where the facts allow, and arithmetic gets the `nsw` and `nuw`
    flags that are proved where it stands, unless `--canonicalize` could merge
    it with another flagged op. Nothing moves, and the control flow is left for
    `--canonicalize` to simplify.

    A proof refutes the opposite of the condition over exact integers, in which
    wrap-around is explicit unless `nsw` or `nuw` rules it out. Each looks at no
    more than 128 related facts over 40 variables, and takes at most 256 rounds
    of the simplex. Past that budget the check stays, so time is linear in the
    size of the function. Each check gets a remark that tells its fate.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::ub::UBDialect",
  ];
  let options = [
    Option<"addFlags", "add-flags", "bool", "true",
           "Add the nsw and nuw flags that are proved">,
    Option<"proofs", "proofs", "std::string", "",
           "Write each decision to this directory as an SMT-LIB query">,
    Option<"reproducers", "reproducers", "bool", "true",
           "Write a slice of the IR beside each query">,
  ];
  let statistics = [
    Statistic<"numRemoved", "checks-removed", "Checks proved and removed">,
    Statistic<"numKept", "checks-kept", "Checks kept">,
    Statistic<"numFolded", "uses-folded", "Uses of conditions made constant">,
    Statistic<"numSimplified", "ops-simplified", "Ops made simpler">,
    Statistic<"numFlags", "flags-added", "No-wrap flags added">,
  ];
}

#endif // PARE_TRANSFORMS_CONSTRAINTS_PASSES_TD
