// RUN: pare-opt %s --eliminate-tail-recursion --mlir-pass-statistics -o /dev/null 2>&1 | FileCheck %s

// CHECK-DAG: (S) 1 accumulators
// CHECK-DAG: (S) 3 calls-eliminated
// CHECK-DAG: (S) 1 calls-kept
// CHECK-DAG: (S) 1 counted-loops
// CHECK-DAG: (S) 1 guarded-loops
func.func @fibonacci(%n: i64) -> i64 {
  %c1 = arith.constant 1 : i64
  %c2 = arith.constant 2 : i64
  %small = arith.cmpi slt, %n, %c2 : i64
  cf.cond_br %small, ^exit(%n : i64), ^step
^step:
  %n1 = arith.subi %n, %c1 : i64
  %first = call @fibonacci(%n1) : (i64) -> i64
  %n2 = arith.subi %n, %c2 : i64
  %second = call @fibonacci(%n2) : (i64) -> i64
  %sum = arith.addi %first, %second : i64
  cf.br ^exit(%sum : i64)
^exit(%r: i64):
  return %r : i64
}

// The calls that are marked are those of the merged function.
// CHECK-DAG: (S) 2 functions-merged
// CHECK-DAG: (S) 2 calls-marked
llvm.func @ping() {
  llvm.call @pong() : () -> ()
  llvm.return
}

llvm.func @pong() {
  llvm.call @ping() : () -> ()
  llvm.return
}
