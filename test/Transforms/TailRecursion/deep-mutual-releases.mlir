// A merged mutual recursion holds the arrays that it lends, 10^8 deep, and
// releases each reference.

// RUN: %limited sh %S/Inputs/deep.sh %s %t --stats 2>&1 | FileCheck %s --match-full-lines

!array = !rc.array<index>

// A new array holds %n at each multiple of 256, and the last of them is read.
func.func @renew(%n: index, %a: !array) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c255 = arith.constant 255 : index
  %next = arith.subi %n, %c1 : index
  %low = arith.andi %n, %c255 : index
  %is_multiple = arith.cmpi eq, %low, %c0 : index
  %r = scf.if %is_multiple -> index {
    %b = rc.array.new %c1, %n : !array
    %rest = func.call @read(%b, %next) : (!array, index) -> index
    rc.release %b : !array
    scf.yield %rest : index
  } else {
    %rest = func.call @read(%a, %next) : (!array, index) -> index
    scf.yield %rest : index
  }
  return %r : index
}

func.func @read(%a: !array, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.index_switch %n -> index
  case 0 {
    %view = rc.array.view %a : !array
    %x = memref.load %view[%c0] : memref<?xindex>
    scf.yield %x : index
  }
  case 1 {
    %rest = func.call @renew(%c1, %a) : (index, !array) -> index
    scf.yield %rest : index
  }
  default {
    %next = arith.subi %n, %c1 : index
    %rest = func.call @renew(%next, %a) : (index, !array) -> index
    scf.yield %rest : index
  }
  return %r : index
}

func.func @main() {
  %depth = arith.constant 100000000 : index
  %c1 = arith.constant 1 : index
  %a = rc.array.new %c1, %c1 : !array
  // CHECK: 256
  %last = call @renew(%depth, %a) : (index, !array) -> index
  vector.print %last : index
  rc.release %a : !array
  // CHECK-NEXT: allocations: 390626
  // CHECK-NEXT: retains: [[#RETAINS:]]
  // CHECK-NEXT: releases: [[#RETAINS + 390626]]
  return
}
