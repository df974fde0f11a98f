// Ops that move or replace others keep their source locations.

// RUN: pare-opt %s --eliminate-tail-recursion --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --implicit-check-not='loc(unknown)'

// CHECK-LABEL: func @structured(
// CHECK:         scf.while
// CHECK:           memref.load {{.*}} loc("load")
// CHECK-NEXT:      arith.muli {{.*}} loc("sum")
// CHECK-NEXT:      arith.addi {{.*}} loc("sum")
// CHECK-NEXT:      arith.muli {{.*}} loc("product")
// CHECK:         } loc("test")
func.func @structured(%more: i1, %next: i1, %cell: memref<i8>, %a: i8) -> i8 {
  %r = scf.if %more -> i8 {
    %rest = func.call @structured(%next, %more, %cell, %a) : (i1, i1, memref<i8>, i8) -> i8
    %x = memref.load %cell[] : memref<i8> loc("load")
    %product = arith.muli %rest, %a : i8 loc("product")
    %sum = arith.addi %product, %x : i8 loc("sum")
    scf.yield %sum : i8
  } else {
    scf.yield %a : i8
  } loc("test")
  return %r : i8
}

// CHECK-LABEL: llvm.func @branches(
// CHECK:         llvm.add {{.*}} loc("sum")
// CHECK-NEXT:    llvm.br {{.*}} loc("call")
// CHECK:         llvm.return {{.*}} loc("return")
llvm.func @branches(%more: i1, %a: i8) -> i8 {
  llvm.cond_br %more, ^step, ^base
^step:
  %rest = llvm.call @branches(%more, %a) : (i1, i8) -> i8 loc("call")
  %sum = llvm.add %rest, %a : i8 loc("sum")
  llvm.return %sum : i8
^base:
  llvm.return %a : i8 loc("return")
}

// A merged LLVM function keeps positions, but no scopes.
// CHECK-LABEL: llvm.func internal @ping.cycle(
// CHECK:         llvm.br {{.*}} loc("a.c":1:2)
// CHECK:         llvm.br {{.*}} loc("a.c":3:4)
llvm.func @ping() {
  llvm.call @pong() : () -> () loc(fused<#llvm.di_subprogram<name = "ping">>["a.c":1:2])
  llvm.return
}

llvm.func @pong() {
  llvm.call @ping() : () -> () loc("a.c":3:4)
  llvm.return
}
