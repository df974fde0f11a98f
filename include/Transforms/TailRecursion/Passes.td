//===- Passes.td - Recursion to loops ----------------------*- tablegen -*-===//

#ifndef PARE_TRANSFORMS_TAILRECURSION_PASSES_TD
#define PARE_TRANSFORMS_TAILRECURSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def EliminateTailRecursionPass : Pass<"eliminate-tail-recursion"> {
  let summary = "Turn recursion into loops";
  let description = [{
    Replaces each recursive call by a jump to the start of its callee, if all
    that follows the call may run ahead of it or folds into an accumulator.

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

    Effects keep their order, since an op moves ahead of a call only if nothing
    can tell. Integer accumulators wrap, and floats need `reassoc`. A call stays
    if it could reach a stack slot of its caller.

    Functions that call each other become one, behind their old entry points.
    That needs the pass to run on their module. If a function that is marked
    `pare.tailrec` can reach a recursive call that stays, the pass fails.

    Structured control flow gives `scf.while`. A counted recursion gives
    `scf.for`, behind a guard unless its counter provably cannot wrap.

    The pass follows at most 256 ops from a call to the return, takes functions
    with at most 4,096 recursive calls, and lifts at most 256 blocks to `scf`.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::ub::UBDialect", "::mlir::vector::VectorDialect"
  ];
  let options = [
    Option<"onlyMarked", "only-marked", "bool", /*default=*/"false",
           "Change only what functions marked pare.tailrec need">,
    Option<"checkOnly", "check-only", "bool", /*default=*/"false",
           "Change nothing, but fail where pare.tailrec could not be kept">,
    Option<"marksTailCalls", "mark-tail-calls", "bool", /*default=*/"true",
           "Mark each llvm.call that can reach no stack slot as tail">
  ];
  let statistics = [
    Statistic<"numEliminated", "calls-eliminated",
              "Recursive calls that became iterations">,
    Statistic<"numKept", "calls-kept", "Recursive calls that stay">,
    Statistic<"numAccumulators", "accumulators", "Accumulators introduced">,
    Statistic<"numMerged", "functions-merged",
              "Functions whose bodies moved into a shared one">,
    Statistic<"numMarked", "calls-marked", "Calls marked as tail">,
    Statistic<"numCounted", "counted-loops", "Recursions that became scf.for">,
    Statistic<"numGuarded", "guarded-loops",
              "Counted loops behind a guard against wrap-around">
  ];
}

#endif // PARE_TRANSFORMS_TAILRECURSION_PASSES_TD
