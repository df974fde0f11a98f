// Releases after the call, 10^8 deep. The arrays would not all fit in the heap
// at once, and each reference is released. N is the depth.

// RUN: %limited sh %S/Inputs/deep.sh %s %t --stats 2>&1 | FileCheck %s --match-full-lines

!array = !rc.array<i64>

// Each level lends the next a new array with one more: N in the end.
func.func @lending(%n: i64, %a: !array) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %view = rc.array.view %a : !array
  %x = memref.load %view[%c0] : memref<?xi64>
  %done = arith.cmpi eq, %n, %zero : i64
  cf.cond_br %done, ^exit(%x : i64), ^step
^step:
  %more = arith.addi %x, %one : i64
  %b = rc.array.new %c1, %more : !array
  %next = arith.subi %n, %one : i64
  %rest = call @lending(%next, %b) : (i64, !array) -> i64
  rc.release %b : !array
  cf.br ^exit(%rest : i64)
^exit(%r: i64):
  return %r : i64
}

// Each level owns the array, and reads it after the call: 2 N.
func.func @owning(%n: index, %a: !array {rc.owned}) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %done -> index {
    scf.yield %c0 : index
  } else {
    rc.retain %a : !array
    %next = arith.subi %n, %c1 : index
    %rest = func.call @owning(%next, %a) : (index, !array) -> index
    %length = rc.array.length %a : !array
    %sum = arith.addi %rest, %length : index
    scf.yield %sum : index
  }
  rc.release %a : !array
  return %r : index
}

func.func @main() {
  %depth = arith.constant 100000000 : i64
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i64
  %a = rc.array.new %c2, %zero : !array
  // CHECK: 100000000
  %last = call @lending(%depth, %a) : (i64, !array) -> i64
  vector.print %last : i64
  // CHECK-NEXT: 200000000
  %levels = arith.index_cast %depth : i64 to index
  %lengths = call @owning(%levels, %a) : (index, !array) -> index
  vector.print %lengths : index
  // CHECK-NEXT: allocations: 100000001
  // CHECK-NEXT: retains: [[#RETAINS:]]
  // CHECK-NEXT: releases: [[#RETAINS + 100000001]]
  return
}
