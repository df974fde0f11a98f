// RUN: pare-opt --insert-checks %s | FileCheck %s --implicit-check-not=cf.assert
// RUN: pare-opt --insert-checks --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s --check-prefix=LOCATION

// CHECK-LABEL: func @subscripts(
// CHECK-SAME: %[[A:.*]]: memref<?x8xf32>, %[[I:.*]]: index, %[[J:.*]]: index
// CHECK: %[[ROWS:.*]] = memref.dim %[[A]]
// CHECK: %[[ROW:.*]] = arith.cmpi ult, %[[I]], %[[ROWS]]
// CHECK: cf.assert %[[ROW]], "memref.load: index out of bounds in dimension 0"
// CHECK: %[[COLUMNS:.*]] = arith.constant 8
// CHECK: %[[COLUMN:.*]] = arith.cmpi ult, %[[J]], %[[COLUMNS]]
// CHECK: cf.assert %[[COLUMN]], "memref.load: index out of bounds in dimension 1"
// CHECK-NEXT: memref.load
func.func @subscripts(%a: memref<?x8xf32>, %i: index, %j: index) -> f32 {
  // LOCATION: cf.assert {{.*}}insert-checks.mlir":[[# @LINE + 1]]:
  %x = memref.load %a[%i, %j] : memref<?x8xf32>
  return %x : f32
}

// CHECK-LABEL: func @true_on_constants(
// CHECK-NEXT: arith.constant 3
// CHECK-NEXT: memref.alloca
// CHECK-NEXT: memref.load
// CHECK-NEXT: arith.divsi
// CHECK-NEXT: memref.subview
// CHECK-NEXT: return
func.func @true_on_constants() -> index {
  %c3 = arith.constant 3 : index
  %a = memref.alloca() : memref<4xindex>
  %x = memref.load %a[%c3] : memref<4xindex>
  %y = arith.divsi %x, %c3 : index
  %v = memref.subview %a[1] [2] [2] : memref<4xindex> to memref<2xindex, strided<[2], offset: 1>>
  return %y : index
}

// CHECK-LABEL: func @false_on_constants(
// CHECK: %[[FALSE:.*]] = arith.constant false
// CHECK: cf.assert %[[FALSE]]
func.func @false_on_constants(%a: memref<4xf32>) -> f32 {
  %c4 = arith.constant 4 : index
  %x = memref.load %a[%c4] : memref<4xf32>
  return %x : f32
}

// The divisor is checked before the subscript is computed.
// CHECK-LABEL: func @affine_subscript(
// CHECK: affine.for
// CHECK: cf.assert {{.*}} "affine.load: divisor is not positive"
// CHECK: %[[INDEX:.*]] = affine.apply
// CHECK: arith.cmpi ult, %[[INDEX]]
// CHECK: cf.assert {{.*}} "affine.load: index out of bounds in dimension 0"
func.func @affine_subscript(%a: memref<?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i mod symbol(%n) + 1] : memref<?xf32>
  }
  return
}

// CHECK-LABEL: func @masked_region(
// CHECK: vector.reduction <and>
// CHECK: cf.assert {{.*}} "vector.transfer_read: index out of bounds in dimension 0"
// CHECK-NEXT: vector.mask
func.func @masked_region(%a: memref<?xf32>, %i: index, %mask: vector<4xi1>, %pad: f32) -> vector<4xf32> {
  %v = vector.mask %mask {
    vector.transfer_read %a[%i], %pad {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: func @scalable(
// CHECK: cf.assert
// CHECK: vector.vscale
// CHECK: cf.assert
func.func @scalable(%a: memref<?xf32>, %i: index) -> vector<[4]xf32> {
  %v = vector.load %a[%i] : memref<?xf32>, vector<[4]xf32>
  return %v : vector<[4]xf32>
}

// An element that is a vector takes one subscript, whatever its length.
// CHECK-LABEL: func @vector_elements(
// CHECK: cf.assert
func.func @vector_elements(%a: memref<?xvector<4xf32>>, %i: index) -> vector<4xf32> {
  %v = vector.load %a[%i] : memref<?xvector<4xf32>>, vector<4xf32>
  return %v : vector<4xf32>
}

// CHECK-LABEL: func @odd_types(
// CHECK: cf.assert {{.*}} "arith.divsi: division by zero"
// CHECK: cf.assert {{.*}} "arith.divsi: signed division overflows"
// CHECK: cf.assert {{.*}} "arith.remui: division by zero"
// CHECK: cf.assert {{.*}} "arith.divui: division by zero"
func.func @odd_types(%bit: i1, %wide: i128, %lane: vector<i8>) {
  %0 = arith.divsi %bit, %bit : i1
  %1 = arith.remui %wide, %wide : i128
  %2 = arith.divui %lane, %lane : vector<i8>
  return
}
