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

#endif // PARE_TRANSFORMS_CONSTRAINTS_PASSES_TD
