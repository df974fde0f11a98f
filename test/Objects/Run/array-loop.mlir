// A loop of functional updates becomes the loop that its memref version does.

// REQUIRES: x86_64
// RUN: pare build %s --cpu=skylake --threads=1 --emit=mlir -o %t.mlir
// RUN: FileCheck %s < %t.mlir

// The three functions have the same loops and accesses, but for the names of values.
// RUN: loops() { sed -n "/func @$1(/,/^  }/p" %t.mlir \
// RUN:   | grep -E 'scf.(for|while)|vector\.|memref.(load|store)' | sed -E 's/^ +//; s/%%[-_a-z0-9]+//g'; }
// RUN: loops with_memref > %t.expected
// RUN: loops with_updates | diff %t.expected -
// RUN: loops with_recursion | diff %t.expected -

// RUN: %limited pare run %s --stats 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run %s --stats -O0 --check-rc 2>&1 | FileCheck %s --check-prefix=OUT --match-full-lines

!Array = !rc.array<f32>

// CHECK-LABEL: func @with_memref(
// CHECK: arith.mulf {{.*}} : vector<8xf32>
func.func @with_memref(%a: memref<?xf32>, %factor: f32) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %a[%i] : memref<?xf32>
    %y = arith.mulf %x, %factor : f32
    memref.store %y, %a[%i] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @with_updates(
// CHECK-NOT: {{scf.for|scf.while}}
// CHECK: rc.array.mutable_view
// CHECK-NOT: {{ rc\.|assert|call}}
func.func @with_updates(%a: !Array {rc.owned}, %factor: f32) -> !Array
    attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !Array
  %result = scf.for %i = %c0 to %n step %c1 iter_args(%before = %a) -> !Array {
    %x = rc.array.get %before[%i] : !Array
    %y = arith.mulf %x, %factor : f32
    %after = rc.array.set %before[%i], %y : !Array
    scf.yield %after : !Array
  }
  return %result : !Array
}

// CHECK-LABEL: func @with_recursion(
// CHECK-NOT: {{scf.for|scf.while}}
// CHECK: rc.array.mutable_view
// CHECK-NOT: {{ rc\.|assert|call}}
func.func @with_recursion(%a: !Array {rc.owned}, %factor: f32) -> !Array
    attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %result = call @scale_from(%a, %factor, %c0) : (!Array, f32, index) -> !Array
  return %result : !Array
}

func.func private @scale_from(%a: !Array {rc.owned}, %factor: f32, %i: index) -> !Array
    attributes {rc.implicit} {
  %n = rc.array.length %a : !Array
  %more = arith.cmpi slt, %i, %n : index
  %result = scf.if %more -> !Array {
    %x = rc.array.get %a[%i] : !Array
    %y = arith.mulf %x, %factor : f32
    %b = rc.array.set %a[%i], %y : !Array
    %c1 = arith.constant 1 : index
    %next = arith.addi %i, %c1 : index
    %c = func.call @scale_from(%b, %factor, %next) : (!Array, f32, index) -> !Array
    scf.yield %c : !Array
  } else {
    scf.yield %a : !Array
  }
  return %result : !Array
}

// CHECK-LABEL: func @print_sum(
func.func @print_sum(%a: !Array) attributes {rc.implicit, no_inline} {
  %zero = arith.constant 0.0 : f32
  %n = rc.array.length %a : !Array
  %sum = affine.for %i = 0 to %n iter_args(%before = %zero) -> f32 {
    %x = rc.array.get %a[%i] : !Array
    %after = arith.addf %before, %x : f32
    affine.yield %after : f32
  }
  vector.print %sum : f32
  return
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %n = arith.constant 1003 : index
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %a = rc.array.new %n, %one : !Array
  %b = call @with_updates(%a, %two) : (!Array, f32) -> !Array
  %c = call @with_recursion(%b, %two) : (!Array, f32) -> !Array

  // %c is shared, so each loop makes one copy.
  %d = call @with_updates(%c, %two) : (!Array, f32) -> !Array
  %e = call @with_recursion(%c, %two) : (!Array, f32) -> !Array
  // OUT:      4012
  // OUT-NEXT: 8024
  // OUT-NEXT: 8024
  call @print_sum(%c) : (!Array) -> ()
  call @print_sum(%d) : (!Array) -> ()
  call @print_sum(%e) : (!Array) -> ()

  // A loop that never runs copies nothing.
  %empty = rc.array.new %c0, %one : !Array
  %f = call @with_updates(%empty, %two) : (!Array, f32) -> !Array
  %g = call @with_recursion(%empty, %two) : (!Array, f32) -> !Array
  // OUT-NEXT: 0
  call @print_sum(%empty) : (!Array) -> ()
  return
}
// OUT-NEXT: allocations: 4
