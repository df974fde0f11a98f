// RUN: pare-opt --insert-checks --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

// Nothing of the check is left.
// CHECK-LABEL: func @upwards(
// CHECK: scf.for
// CHECK-NEXT: memref.store
func.func @upwards(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @mirrored(
func.func @mirrored(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %last = arith.subi %n, %c1 : index
  %end = scf.for %k = %c0 to %n step %c1 iter_args(%j = %last) -> index {
    %i = arith.subi %last, %k : index
    memref.store %x, %a[%i] : memref<?xf32>
    memref.store %x, %a[%j] : memref<?xf32>
    %next = arith.subi %j, %c1 : index
    scf.yield %next : index
  }
  return
}

// CHECK-LABEL: func @stencil(
// CHECK: arith.addi %{{.*}}, %c2
// CHECK: cf.assert
func.func @stencil(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c1 to %last step %c1 {
    %left = arith.subi %i, %c1 : index
    memref.store %x, %a[%left] : memref<?xf32>
    %right = arith.addi %i, %c1 : index
    memref.store %x, %a[%right] : memref<?xf32>
    %too_far = arith.addi %i, %c2 : index
    memref.store %x, %a[%too_far] : memref<?xf32>
  }
  return
}

// With no elements, `n - 1` is the largest unsigned number.
// CHECK-LABEL: func @unsigned_bound_wraps(
// CHECK: cf.assert
func.func @unsigned_bound_wraps(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for unsigned %i = %c0 to %n step %c1 {
    memref.store %x, %a[%i] : memref<?xf32>
  }
  %last = arith.subi %n, %c1 : index
  scf.for unsigned %i = %c0 to %last step %c1 {
    memref.store %x, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @triangle(
func.func @triangle(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %after = arith.addi %i, %c1 : index
    scf.for %j = %after to %n step %c1 {
      %gap = arith.subi %j, %i : index
      memref.store %x, %a[%gap] : memref<?xf32>
    }
    scf.for %j = %c0 to %after step %c1 {
      memref.store %x, %a[%j] : memref<?xf32>
    }
  }
  return
}

// CHECK-LABEL: func @whole_vectors(
func.func @whole_vectors(%a: memref<?xf32>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %rest = arith.remui %n, %c4 : index
  %end = arith.subi %n, %rest : index
  scf.for %i = %c0 to %end step %c4 {
    vector.store %v, %a[%i] : memref<?xf32>, vector<4xf32>
  }
  return
}

// CHECK-LABEL: func @affine_tiles(
// CHECK: } else {
// CHECK: cf.assert
func.func @affine_tiles(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %t = 0 to %n step 32 {
    affine.for %i = affine_map<(d0) -> (d0)>(%t) to min affine_map<(d0)[s0] -> (d0 + 32, s0)>(%t)[%n] {
      affine.store %x, %a[symbol(%n) - 1 - %i floordiv 2] : memref<?xf32>
      affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%i) {
        affine.store %x, %a[%i - 1] : memref<?xf32>
      } else {
        affine.store %x, %a[%i + 1] : memref<?xf32>
      }
    }
  }
  return
}

// CHECK-LABEL: func @parallel(
func.func @parallel(%a: memref<?x?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %a, %c0 : memref<?x?xf32>
  %n = memref.dim %a, %c1 : memref<?x?xf32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%m, %n) step (%c1, %c1) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  }
  scf.forall (%i, %j) in (%m, %n) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  }
  affine.parallel (%i, %j) = (0, 0) to (symbol(%m), symbol(%n)) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  }
  return
}

// CHECK-LABEL: func @while_downwards(
func.func @while_downwards(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %end = scf.while (%i = %n) : (index) -> index {
    %more = arith.cmpi ne, %i, %c0 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%i: index):
    %next = arith.subi %i, %c1 : index
    memref.store %x, %a[%next] : memref<?xf32>
    scf.yield %next : index
  }
  return
}

// A step of two may jump over the bound.
// CHECK-LABEL: func @until_equal(
// CHECK: ^bb3
// CHECK: cf.assert
func.func @until_equal(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  cf.br ^by_one(%c0 : index)
^by_one(%i: index):
  %n = memref.dim %a, %c0 : memref<?xf32>
  %done = index.cmp eq(%i, %n)
  cf.cond_br %done, ^by_two(%c0 : index), ^first_body
^first_body:
  memref.store %x, %a[%i] : memref<?xf32>
  %next = index.add %i, %c1
  cf.br ^by_one(%next : index)
^by_two(%j: index):
  %over = index.cmp eq(%j, %n)
  cf.cond_br %over, ^exit, ^second_body
^second_body:
  memref.store %x, %a[%j] : memref<?xf32>
  %leap = index.add %j, %c2
  cf.br ^by_two(%leap : index)
^exit:
  return
}

// CHECK-LABEL: func @tested_at_the_bottom(
func.func @tested_at_the_bottom(%a: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %any = arith.cmpi ne, %n, %c0 : index
  cf.cond_br %any, ^loop(%c0 : index), ^exit
^loop(%i: index):
  memref.store %x, %a[%i] : memref<?xf32>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi slt, %next, %n : index
  cf.cond_br %more, ^loop(%next : index), ^exit
^exit:
  return
}

// CHECK-LABEL: func @binary_search(
func.func @binary_search(%a: memref<?xi32>, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %found:2 = scf.while (%low = %c0, %high = %n) : (index, index) -> (index, index) {
    %more = arith.cmpi slt, %low, %high : index
    scf.condition(%more) %low, %high : index, index
  } do {
  ^bb0(%low: index, %high: index):
    %span = arith.subi %high, %low : index
    %half = arith.shrui %span, %c1 : index
    %middle = arith.addi %low, %half : index
    %x = memref.load %a[%middle] : memref<?xi32>
    %is_below = arith.cmpi slt, %x, %key : i32
    %next:2 = scf.if %is_below -> (index, index) {
      %above = arith.addi %middle, %c1 : index
      scf.yield %above, %high : index, index
    } else {
      scf.yield %low, %middle : index, index
    }
    scf.yield %next#0, %next#1 : index, index
  }
  return %found#0 : index
}

// CHECK-LABEL: func @compaction(
func.func @compaction(%a: memref<?xi1>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xi1>
  %kept = scf.for %i = %c0 to %n step %c1 iter_args(%out = %c0) -> index {
    %keep = memref.load %a[%i] : memref<?xi1>
    memref.store %keep, %a[%out] : memref<?xi1>
    %after = arith.addi %out, %c1 : index
    %next = arith.select %keep, %after, %out : index
    scf.yield %next : index
  }
  return %kept : index
}

// CHECK-LABEL: func @carried_array(
func.func @carried_array(%a: !rc.array<f32>, %x: f32) -> !rc.array<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !rc.array<f32>
  %filled = scf.for %i = %c0 to %n step %c1 iter_args(%current = %a) -> !rc.array<f32> {
    %unique, %view = rc.array.mutable_view %current : !rc.array<f32>
    memref.store %x, %view[%i] : memref<?xf32>
    scf.yield %unique : !rc.array<f32>
  }
  return %filled : !rc.array<f32>
}

// CHECK-LABEL: func @swapped_buffers(
// CHECK: cf.assert
func.func @swapped_buffers(%a: memref<?xf32>, %b: memref<?xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  %last:2 = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a, %q = %b) -> (memref<?xf32>, memref<?xf32>) {
    memref.store %x, %p[%i] : memref<?xf32>
    scf.yield %q, %p : memref<?xf32>, memref<?xf32>
  }
  return
}

// The carried value is poison when x is the largest, which says nothing of x.
// CHECK-LABEL: func @carried_poison(
// CHECK: cf.assert
func.func @carried_poison(%x: i8, %n: i8) {
  %one = arith.constant 1 : i8
  %largest = arith.constant 127 : i8
  %start = arith.addi %x, %one overflow<nsw> : i8
  %unused = scf.for %i = %one to %n step %one iter_args(%j = %start) -> i8 : i8 {
    %is_small = arith.cmpi slt, %x, %largest : i8
    cf.assert %is_small, "x is the largest"
    %next = arith.addi %j, %one overflow<nsw> : i8
    scf.yield %next : i8
  }
  return
}
