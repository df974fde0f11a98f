// What the pass changes with each option, and when it runs on single functions.

// RUN: pare-opt %s -o %t.before
// RUN: pare-opt %s --eliminate-tail-recursion=check-only | diff %t.before -
// RUN: pare-opt %s --eliminate-tail-recursion | FileCheck %s --check-prefixes=CHECK,ALL,MODULE
// RUN: pare-opt %s --eliminate-tail-recursion=only-marked | FileCheck %s --check-prefixes=CHECK,MARKED
// RUN: pare-opt %s --pass-pipeline='builtin.module(any(eliminate-tail-recursion))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ALL,SINGLE

// CHECK-LABEL: func @marked(
// CHECK:         scf.while
func.func @marked() attributes {pare.tailrec} {
  call @callee() : () -> ()
  call @marked() : () -> ()
  return
}

// CHECK-LABEL: func @callee(
// CHECK:         scf.while
func.func @callee() {
  call @callee() : () -> ()
  return
}

// CHECK-LABEL: func @unrelated(
// ALL:           scf.while
// MARKED-NEXT:   call @unrelated
func.func @unrelated() {
  call @unrelated() : () -> ()
  return
}

// CHECK-LABEL: func @ping(
// MODULE:        scf.while
// MARKED-NEXT:   call @pong
// SINGLE-NEXT:   call @pong
func.func @ping() {
  call @pong() : () -> ()
  return
}

// CHECK-LABEL: func @pong(
func.func @pong() {
  call @ping() : () -> ()
  return
}

llvm.func @work()

// CHECK-LABEL: func @not_recursive(
// ALL-NEXT:      llvm.call tail @work
// MARKED-NEXT:   llvm.call @work
llvm.func @not_recursive() {
  llvm.call @work() : () -> ()
  llvm.return
}

func.func @square(%x: i8) -> i8 {
  %square = arith.muli %x, %x : i8
  return %square : i8
}

// Another thread may be rewriting the callee, so its body says nothing.
// CHECK-LABEL: func @needs_callee_body(
// MODULE:        scf.while
// SINGLE-NEXT:   call @needs_callee_body
func.func @needs_callee_body(%x: i8) -> i8 {
  %rest = call @needs_callee_body(%x) : (i8) -> i8
  %square = call @square(%x) : (i8) -> i8
  %sum = arith.addi %rest, %square : i8
  return %sum : i8
}
