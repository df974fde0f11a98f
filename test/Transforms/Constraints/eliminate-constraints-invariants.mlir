// Each algorithm loses its checks, as regions and as branches, and gives the same results.

// RUN: pare-opt --insert-checks --eliminate-constraints %s -o %t.scf.mlir
// RUN: pare-opt --insert-checks --convert-scf-to-cf --eliminate-constraints %s -o %t.cf.mlir
// RUN: FileCheck %s --implicit-check-not=cf.assert < %t.scf.mlir
// RUN: FileCheck %s --implicit-check-not=cf.assert < %t.cf.mlir
// RUN: %limited not pare run -O0 %s 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited not pare run -O0 --unchecked %t.scf.mlir 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited not pare run -O0 --unchecked %t.cf.mlir 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines

!row = memref<?xi32>

// The sum of two sizes fits an unsigned number.
// CHECK-LABEL: func @search(
func.func @search(%a: !row, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : !row
  %found:2 = scf.while (%lo = %c0, %hi = %n) : (index, index) -> (index, index) {
    %more = arith.cmpi ne, %lo, %hi : index
    scf.condition(%more) %lo, %hi : index, index
  } do {
  ^bb0(%lo: index, %hi: index):
    %sum = arith.addi %lo, %hi : index
    %middle = arith.shrui %sum, %c1 : index
    %above = arith.addi %middle, %c1 : index
    %x = memref.load %a[%middle] : !row
    %less = arith.cmpi slt, %x, %key : i32
    %next_lo = arith.select %less, %above, %lo : index
    %next_hi = arith.select %less, %hi, %middle : index
    scf.yield %next_lo, %next_hi : index, index
  }
  return %found#0 : index
}

// CHECK-LABEL: func @reverse(
func.func @reverse(%a: !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : !row
  %last = arith.subi %n, %c1 : index
  scf.while (%lo = %c0, %hi = %last) : (index, index) -> (index, index) {
    %apart = arith.cmpi slt, %lo, %hi : index
    scf.condition(%apart) %lo, %hi : index, index
  } do {
  ^bb0(%lo: index, %hi: index):
    %x = memref.load %a[%lo] : !row
    %y = memref.load %a[%hi] : !row
    memref.store %y, %a[%lo] : !row
    memref.store %x, %a[%hi] : !row
    %up = arith.addi %lo, %c1 : index
    %down = arith.subi %hi, %c1 : index
    scf.yield %up, %down : index, index
  }
  return
}

// Keeps the small elements, and adds them up afterwards.
// CHECK-LABEL: func @compact(
func.func @compact(%a: !row, %limit: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %a, %c0 : !row
  %kept = scf.for %i = %c0 to %n step %c1 iter_args(%write = %c0) -> index {
    %x = memref.load %a[%i] : !row
    memref.store %x, %a[%write] : !row
    %small = arith.cmpi slt, %x, %limit : i32
    %step = arith.index_castui %small : i1 to index
    %next = arith.addi %write, %step : index
    scf.yield %next : index
  }
  %total = scf.for %i = %c0 to %kept step %c1 iter_args(%sum = %zero) -> i32 {
    %x = memref.load %a[%i] : !row
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %total : i32
}

// CHECK-LABEL: func @merge(
// CHECK: cf.assert {{.*}} "room for both"
func.func @merge(%a: !row, %b: !row, %out: !row) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : !row
  %m = memref.dim %b, %c0 : !row
  %room = memref.dim %out, %c0 : !row
  %total = arith.addi %n, %m : index
  %fits = arith.cmpi ule, %total, %room : index
  cf.assert %fits, "room for both"
  %at:3 = scf.while (%i = %c0, %j = %c0, %k = %c0) : (index, index, index) -> (index, index, index) {
    %in_a = arith.cmpi ult, %i, %n : index
    %in_b = arith.cmpi ult, %j, %m : index
    %both = arith.andi %in_a, %in_b : i1
    scf.condition(%both) %i, %j, %k : index, index, index
  } do {
  ^bb0(%i: index, %j: index, %k: index):
    %x = memref.load %a[%i] : !row
    %y = memref.load %b[%j] : !row
    %from_a = arith.cmpi sle, %x, %y : i32
    %next:2 = scf.if %from_a -> (index, index) {
      memref.store %x, %out[%k] : !row
      %i1 = arith.addi %i, %c1 : index
      scf.yield %i1, %j : index, index
    } else {
      memref.store %y, %out[%k] : !row
      %j1 = arith.addi %j, %c1 : index
      scf.yield %i, %j1 : index, index
    }
    %k1 = arith.addi %k, %c1 : index
    scf.yield %next#0, %next#1, %k1 : index, index, index
  }
  %end = scf.for %i = %at#0 to %n step %c1 iter_args(%k = %at#2) -> index {
    %x = memref.load %a[%i] : !row
    memref.store %x, %out[%k] : !row
    %k1 = arith.addi %k, %c1 : index
    scf.yield %k1 : index
  }
  return %end : index
}

// Three heads, which wrap by a comparison, a remainder and a mask.
// CHECK-LABEL: func @rings(
// CHECK: cf.assert {{.*}} "not empty"
func.func @rings(%ring: !row, %turns: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %n = memref.dim %ring, %c0 : !row
  %any = arith.cmpi ne, %n, %c0 : index
  cf.assert %any, "not empty"
  %mask = arith.subi %n, %c1 : index
  %last:4 = scf.for %t = %c0 to %turns step %c1
      iter_args(%p = %c0, %q = %c0, %r = %c0, %sum = %zero) -> (index, index, index, i32) {
    %x = memref.load %ring[%p] : !row
    %y = memref.load %ring[%q] : !row
    %z = memref.load %ring[%r] : !row
    %xy = arith.addi %x, %y : i32
    %xyz = arith.addi %xy, %z : i32
    %total = arith.addi %sum, %xyz : i32
    %p1 = arith.addi %p, %c1 : index
    %wraps = arith.cmpi eq, %p1, %n : index
    %p2 = arith.select %wraps, %c0, %p1 : index
    %q1 = arith.addi %q, %c1 : index
    %q2 = arith.remui %q1, %n : index
    %r1 = arith.addi %r, %c1 : index
    %r2 = arith.andi %r1, %mask : index
    scf.yield %p2, %q2, %r2, %total : index, index, index, i32
  }
  return %last#3 : i32
}

// CHECK-LABEL: func @sift_up(
// CHECK: cf.assert {{.*}} "a place in the heap"
func.func @sift_up(%heap: !row, %start: index, %item: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %heap, %c0 : !row
  %inside = arith.cmpi ult, %start, %n : index
  cf.assert %inside, "a place in the heap"
  cf.br ^test(%start : index)
^test(%hole: index):
  %at_root = arith.cmpi eq, %hole, %c0 : index
  cf.cond_br %at_root, ^place, ^compare
^compare:
  %before = arith.subi %hole, %c1 : index
  %parent = arith.shrui %before, %c1 : index
  %above = memref.load %heap[%parent] : !row
  memref.store %above, %heap[%hole] : !row
  %rises = arith.cmpi slt, %item, %above : i32
  cf.cond_br %rises, ^test(%parent : index), ^place
^place:
  memref.store %item, %heap[%hole] : !row
  return %hole : index
}

// The loop carries its condition, as a front end spells `break`.
// CHECK-LABEL: func @find(
func.func @find(%a: !row, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : !row
  %any = arith.cmpi ult, %c0, %n : index
  %end = scf.while (%go = %any, %i = %c0) : (i1, index) -> index {
    scf.condition(%go) %i : index
  } do {
  ^bb0(%i: index):
    %x = memref.load %a[%i] : !row
    %differs = arith.cmpi ne, %x, %key : i32
    %next = arith.addi %i, %c1 : index
    %more = arith.cmpi ult, %next, %n : index
    %go = arith.andi %differs, %more : i1
    scf.yield %go, %next : i1, index
  }
  return %end : index
}

// Counts the equal pairs over all positions of the pattern.
// CHECK-LABEL: func @slide(
func.func @slide(%text: !row, %pattern: !row) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %text, %c0 : !row
  %m = memref.dim %pattern, %c0 : !row
  %last:2 = scf.while (%i = %c0, %count = %c0) : (index, index) -> (index, index) {
    %end = arith.addi %i, %m : index
    %fits = arith.cmpi ule, %end, %n : index
    scf.condition(%fits) %i, %count : index, index
  } do {
  ^bb0(%i: index, %count: index):
    %more = scf.for %j = %c0 to %m step %c1 iter_args(%so_far = %count) -> index {
      %at = arith.addi %i, %j : index
      %x = memref.load %text[%at] : !row
      %y = memref.load %pattern[%j] : !row
      %same = arith.cmpi eq, %x, %y : i32
      %step = arith.index_castui %same : i1 to index
      %next = arith.addi %so_far, %step : index
      scf.yield %next : index
    }
    %i1 = arith.addi %i, %c1 : index
    scf.yield %i1, %more : index, index
  }
  return %last#1 : index
}

// The write index may run ahead of the read index.
// CHECK-LABEL: func @overtakes(
// CHECK: cf.assert {{.*}} "memref.store
// CHECK-LABEL: func @main(
func.func @overtakes(%a: !row, %limit: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %a, %c0 : !row
  scf.for %i = %c0 to %n step %c1 iter_args(%write = %c0) -> index {
    %x = memref.load %a[%i] : !row
    memref.store %x, %a[%write] : !row
    %small = arith.cmpi slt, %x, %limit : i32
    %further = arith.addi %write, %c2 : index
    %next = arith.select %small, %further, %write : index
    scf.yield %next : index
  }
  return
}

memref.global "private" @numbers : memref<4xi32> = dense<[1, 3, 5, 7]>
memref.global "private" @room : memref<8xi32> = dense<0>

func.func @main() {
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0 : i32
  %five = arith.constant 5 : i32
  %nine = arith.constant 9 : i32
  %numbers = memref.get_global @numbers : memref<4xi32>
  %room = memref.get_global @room : memref<8xi32>
  %a = memref.cast %numbers : memref<4xi32> to !row
  %out = memref.cast %room : memref<8xi32> to !row
  // OUT: 2
  %position = call @search(%a, %five) : (!row, i32) -> index
  vector.print %position : index
  // OUT-NEXT: 7
  %length = call @merge(%a, %a, %out) : (!row, !row, !row) -> index
  vector.print %length : index
  // OUT-NEXT: 60
  %sum = call @rings(%a, %c6) : (!row, index) -> i32
  vector.print %sum : i32
  // OUT-NEXT: 3
  %after = call @find(%a, %five) : (!row, i32) -> index
  vector.print %after : index
  // OUT-NEXT: 4
  %pairs = call @slide(%a, %a) : (!row, !row) -> index
  vector.print %pairs : index
  // OUT-NEXT: 0
  %hole = call @sift_up(%out, %c3, %zero) : (!row, index, i32) -> index
  vector.print %hole : index
  // OUT-NEXT: 4
  call @reverse(%a) : (!row) -> ()
  %small = call @compact(%a, %five) : (!row, i32) -> i32
  vector.print %small : i32
  // OUT-NEXT: {{.*}}memref.store: index out of bounds{{.*}}
  call @overtakes(%a, %nine) : (!row, i32) -> ()
  return
}
