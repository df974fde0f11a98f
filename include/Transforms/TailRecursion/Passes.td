//===- Passes.td - Recursion to loops ----------------------*- tablegen -*-===//

#ifndef PARE_TRANSFORMS_TAILRECURSION_PASSES_TD
#define PARE_TRANSFORMS_TAILRECURSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def EliminateTailRecursionPass : Pass<"eliminate-tail-recursion"> {
  let summary = "Turn self-recursion into loops";
  let description = [{
    Replaces each call of a function to itself by a jump to its start, if all
    that follows the call is harmless or combines its result with an
    associative and commutative integer operation.

    ```mlir
    func.func @sum(%a: memref<?xi64>, %i: index, %n: index) -> i64 {
      %more = arith.cmpi slt, %i, %n : index
      %r = scf.if %more -> i64 {
        %x = memref.load %a[%i] : memref<?xi64>
        %next = arith.addi %i, %c1 : index
        %rest = func.call @sum(%a, %next, %n) : (...) -> i64
        %sum = arith.addi %x, %rest : i64
        scf.yield %sum : i64
      } else {
        scf.yield %zero : i64
      }
      return %r : i64
    }
    ```

    becomes

    ```mlir
    func.func @sum(%a: memref<?xi64>, %i: index, %n: index) -> i64 {
      %r = scf.for %k = %i to %n step %c1 iter_args(%acc = %zero) -> i64 {
        %x = memref.load %a[%k] : memref<?xi64>
        %sum = arith.addi %acc, %x : i64
        scf.yield %sum : i64
      }
      return %r : i64
    }
    ```

    Effects keep their order, since only ops that have none and cannot trap
    move ahead of a call. Accumulators wrap, so their order does not matter. A
    call stays if it could reach a stack slot of its caller.

    Structured control flow gives `scf.while`. A counted recursion gives
    `scf.for`, behind a guard unless its counter provably cannot wrap.

    The pass follows at most 256 ops from a call to the return, takes functions
    with at most 1,024 recursive calls, and lifts at most 256 blocks to `scf`.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::ub::UBDialect", "::mlir::vector::VectorDialect"
  ];
  let statistics = [
    Statistic<"numEliminated", "calls-eliminated",
              "Recursive calls that became iterations">,
    Statistic<"numKept", "calls-kept", "Recursive calls that stay">,
    Statistic<"numAccumulators", "accumulators", "Accumulators introduced">,
    Statistic<"numCounted", "counted-loops", "Recursions that became scf.for">,
    Statistic<"numGuarded", "guarded-loops",
              "Counted loops behind a guard against wrap-around">
  ];
}

#endif // PARE_TRANSFORMS_TAILRECURSION_PASSES_TD
