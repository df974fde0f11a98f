// Owned and borrowed arrays behave in a loop as they did in the recursion.

// RUN: %limited pare run -O0 %s | FileCheck %s --match-full-lines
// RUN: pare-opt %s --eliminate-tail-recursion --mlir-pass-statistics -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATS
// RUN: %limited pare run -O0 %t | FileCheck %s --match-full-lines

// STATS: 3 calls-eliminated
// STATS: 2 counted-loops

func.func @fill(%a: !rc.array<index> {rc.owned}, %i: index) -> !rc.array<index> {
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !rc.array<index>
  %done = arith.cmpi eq, %i, %n : index
  %r = scf.if %done -> !rc.array<index> {
    scf.yield %a : !rc.array<index>
  } else {
    %unique, %view = rc.array.mutable_view %a : !rc.array<index>
    memref.store %i, %view[%i] : memref<?xindex>
    %next = arith.addi %i, %c1 : index
    %rest = func.call @fill(%unique, %next) : (!rc.array<index>, index) -> !rc.array<index>
    scf.yield %rest : !rc.array<index>
  }
  return %r : !rc.array<index>
}

// Takes elements from the two arrays in turn, from the end.
func.func @zigzag(%a: !rc.array<index>, %b: !rc.array<index>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %view = rc.array.view %a : !rc.array<index>
  %more = arith.cmpi ugt, %n, %c0 : index
  %r = scf.if %more -> index {
    %at = arith.subi %n, %c1 : index
    %x = memref.load %view[%at] : memref<?xindex>
    %rest = func.call @zigzag(%b, %a, %at) : (!rc.array<index>, !rc.array<index>, index) -> index
    %sum = arith.addi %rest, %x : index
    scf.yield %sum : index
  } else {
    scf.yield %c0 : index
  }
  return %r : index
}

// Two exits, and a result that is an array.
func.func @grow(%a: !rc.array<index> {rc.owned}, %wanted: index, %most: index) -> !rc.array<index> {
  %n = rc.array.length %a : !rc.array<index>
  %short = arith.cmpi slt, %n, %wanted : index
  %r = scf.if %short -> !rc.array<index> {
    %twice = arith.addi %n, %n : index
    %allowed = arith.cmpi sle, %twice, %most : index
    %grown = scf.if %allowed -> !rc.array<index> {
      rc.release %a : !rc.array<index>
      %longer = rc.array.new %twice, %n : !rc.array<index>
      %rest = func.call @grow(%longer, %wanted, %most) : (!rc.array<index>, index, index) -> !rc.array<index>
      scf.yield %rest : !rc.array<index>
    } else {
      scf.yield %a : !rc.array<index>
    }
    scf.yield %grown : !rc.array<index>
  } else {
    scf.yield %a : !rc.array<index>
  }
  return %r : !rc.array<index>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c100 = arith.constant 100 : index
  %old = rc.array.new %c5, %c100 : !rc.array<index>
  // The first write must copy, since the array is shared.
  rc.retain %old : !rc.array<index>
  %new = call @fill(%old, %c0) : (!rc.array<index>, index) -> !rc.array<index>
  // CHECK: 206
  %sum = call @zigzag(%new, %old, %c5) : (!rc.array<index>, !rc.array<index>, index) -> index
  vector.print %sum : index
  rc.release %old : !rc.array<index>

  // CHECK-NEXT: 80
  %grown = call @grow(%new, %c100, %c100) : (!rc.array<index>, index, index) -> !rc.array<index>
  %length = rc.array.length %grown : !rc.array<index>
  vector.print %length : index
  rc.release %grown : !rc.array<index>
  return
}
