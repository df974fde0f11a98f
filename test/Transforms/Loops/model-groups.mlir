// RUN: pare-opt %s --insert-checks --hoist-checks --canonicalize | pare-print-model \
// RUN:   | FileCheck %s --match-full-lines --implicit-check-not=group

!Row = memref<?xf64>
!Grid = memref<?x?xf64>

// CHECK-LABEL: @producer_and_consumer
//  CHECK-NEXT: group
//  CHECK-NEXT: depth 2: load #0[.] store #1[..]
//  CHECK-NEXT: depth 2: load #1[..] store #2[..]
//  CHECK-NEXT: nest
func.func @producer_and_consumer(%x: !Row, %a: !Grid, %b: !Grid, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %0 = affine.load %x[%j] : !Row
      affine.store %0, %a[%i, %j] : !Grid
    }
  }
  %half = arith.constant 0.5 : f64
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      %0 = affine.load %a[%i, %j] : !Grid
      %1 = arith.mulf %0, %half : f64
      affine.store %1, %b[%i, %j] : !Grid
    }
  }
  return
}

// CHECK-LABEL: @apart
func.func @apart(%x: !Row, %y: !Row, %n: index, %value: f64) {
  affine.for %i = 0 to %n {
    affine.store %value, %x[%i] : !Row
  }
  // No buffer in common.
  affine.for %i = 0 to %n {
    affine.store %value, %y[%i] : !Row
  }
  // An effect in between.
  %first = affine.load %y[0] : !Row
  affine.for %i = 0 to %n {
    affine.store %first, %y[%i] : !Row
  }
  // More than one pass.
  affine.for %t = 0 to %n {
    affine.for %i = 0 to %n {
      affine.store %value, %y[%i] : !Row
    }
  }
  return
}
