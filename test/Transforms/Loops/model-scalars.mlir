// RUN: pare-print-model < %s | FileCheck %s --match-full-lines
// random-scalars.test runs nests like these.

!Row = memref<?xf64>
!Grid = memref<?x?xf64>

// CHECK-LABEL: @sum_then_store
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: store #0[.]
//  CHECK-NEXT: depth 2: load #1[..] load #0[.] store #0[.]
//  CHECK-NEXT: depth 1: load #0[.] store #0[.]
func.func @sum_then_store(%y: !Row, %a: !Grid, %n: index) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    %sum = affine.for %k = 0 to %n iter_args(%s = %zero) -> f64 {
      %x = affine.load %a[%i, %k] : !Grid
      %next = arith.addf %s, %x : f64
      affine.yield %next : f64
    }
    %root = math.sqrt %sum : f64
    affine.store %root, %y[%i] : !Row
  }
  return
}

// The element starts with the right value, and ends with it.
//  CHECK-NEXT: @slot_from_element
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[.] load #0[.] store #0[.]
func.func @slot_from_element(%y: !Row, %n: index) {
  %slot = memref.alloca() : memref<1xf64>
  affine.for %i = 0 to %n {
    %first = affine.load %y[%i] : !Row
    affine.store %first, %slot[0] : memref<1xf64>
    affine.for %k = 0 to affine_map<(i) -> (i)>(%i) {
      %w = affine.load %slot[0] : memref<1xf64>
      %x = affine.load %y[%k] : !Row
      %next = arith.subf %w, %x : f64
      affine.store %next, %slot[0] : memref<1xf64>
    }
    %last = affine.load %slot[0] : memref<1xf64>
    affine.store %last, %y[%i] : !Row
  }
  return
}

// Here %k reaches %i, and must find the element as it was.
//  CHECK-NEXT: @element_is_read_meanwhile
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1 with loop: load #0[.] store #0[.]
func.func @element_is_read_meanwhile(%y: !Row, %n: index) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    %sum = affine.for %k = 0 to affine_map<(i) -> (i + 1)>(%i) iter_args(%s = %zero) -> f64 {
      %x = affine.load %y[%k] : !Row
      %next = arith.addf %s, %x : f64
      affine.yield %next : f64
    }
    affine.store %sum, %y[%i] : !Row
  }
  return
}

// One sum passes through two loops and a branch.
//  CHECK-NEXT: @chain
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: store #0[.]
//  CHECK-NEXT: depth 3: load #1[..] load #0[.] store #0[.]
func.func @chain(%y: !Row, %a: !Grid, %n: index) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    %sum = affine.for %j = 0 to %n iter_args(%s = %zero) -> f64 {
      %row = affine.for %k = 0 to %n iter_args(%t = %s) -> f64 {
        %inside = arith.cmpi sle, %k, %i : index
        %next = scf.if %inside -> f64 {
          %x = memref.load %a[%j, %k] : !Grid
          %more = arith.addf %t, %x : f64
          scf.yield %more : f64
        } else {
          scf.yield %t : f64
        }
        affine.yield %next : f64
      }
      affine.yield %row : f64
    }
    affine.store %sum, %y[%i] : !Row
  }
  return
}

// The sum has no element to live in, but the update of %z does not need it.
//  CHECK-NEXT: @distributed
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #2[..] load #1[.] store #1[.]
//  CHECK-NEXT: depth 1 with loop: load #2[..] load #0[.] store #0[.]
func.func @distributed(%y: !Row, %z: !Row, %a: !Grid, %n: index) {
  %zero = arith.constant 0.0 : f64
  affine.for %i = 0 to %n {
    %sum = affine.for %k = 0 to %n iter_args(%s = %zero) -> f64 {
      %x = affine.load %a[%i, %k] : !Grid
      %old = affine.load %z[%k] : !Row
      %new = arith.addf %old, %x : f64
      affine.store %new, %z[%k] : !Row
      %next = arith.addf %s, %x : f64
      affine.yield %next : f64
    }
    %old = affine.load %y[%i] : !Row
    %new = arith.addf %old, %sum : f64
    affine.store %new, %y[%i] : !Row
  }
  return
}

// The factor is loaded again, but not the quotient that it came from.
//  CHECK-NEXT: @factor_across_loop
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: load #0[.] store #0[.]
//  CHECK-NEXT: depth 2: load #0[.] store #1[..]
func.func @factor_across_loop(%y: !Row, %a: !Grid, %n: index, %d: f64) {
  affine.for %i = 0 to %n {
    %x = affine.load %y[%i] : !Row
    %factor = arith.divf %x, %d : f64
    affine.store %factor, %y[%i] : !Row
    affine.for %j = 0 to %n {
      affine.store %factor, %a[%i, %j] : !Grid
    }
  }
  return
}

//  CHECK-NEXT: @factor_is_overwritten
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1 with loop: load #0[..] store #0[..]
func.func @factor_is_overwritten(%a: !Grid, %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i, 3] : !Grid
    %twice = arith.addf %x, %x : f64
    affine.for %j = 0 to %n {
      affine.store %twice, %a[%i, %j] : !Grid
    }
  }
  return
}

// The update of a result is a statement of its own.
//  CHECK-NEXT: @checksum
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 2: load #0[..] store #0[..]
//  CHECK-NEXT: depth 2: load scratch[] load #0[..] store scratch[]
func.func @checksum(%a: !Grid, %n: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %sum = affine.for %i = 0 to %n iter_args(%s = %zero) -> f64 {
    %row = affine.for %j = 0 to %n iter_args(%t = %s) -> f64 {
      %x = affine.load %a[%i, %j] : !Grid
      %square = arith.mulf %x, %x : f64
      affine.store %square, %a[%i, %j] : !Grid
      %next = arith.addf %t, %square : f64
      affine.yield %next : f64
    }
    affine.yield %row : f64
  }
  return %sum : f64
}

//  CHECK-NEXT: @slot_is_read_afterward
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: store #0[.]
//  CHECK-NEXT: depth 2: load #1[..] load #0[.] store #0[.]
//  CHECK-NEXT: depth 1: load #0[.] store scratch[]
func.func @slot_is_read_afterward(%y: !Row, %a: !Grid, %n: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %slot = memref.alloca() : memref<f64>
  affine.for %i = 0 to %n {
    affine.store %zero, %slot[] : memref<f64>
    affine.for %k = 0 to %n {
      %s = affine.load %slot[] : memref<f64>
      %x = affine.load %a[%i, %k] : !Grid
      %next = arith.addf %s, %x : f64
      affine.store %next, %slot[] : memref<f64>
    }
    %sum = affine.load %slot[] : memref<f64>
    affine.store %sum, %y[%i] : !Row
  }
  %last = affine.load %slot[] : memref<f64>
  return %last : f64
}

// A position that advances evenly is no scalar at all.
//  CHECK-NEXT: @cursor
//  CHECK-NEXT: nest
//  CHECK-NEXT: depth 1: store #0[.]
func.func @cursor(%y: !Row, %n: index, %start: index, %x: f64) -> index {
  %c2 = arith.constant 2 : index
  %end = affine.for %i = 0 to %n iter_args(%at = %start) -> index {
    memref.store %x, %y[%at] : !Row
    %next = arith.addi %at, %c2 : index
    affine.yield %next : index
  }
  return %end : index
}

//  CHECK-NEXT: @carries_a_vector
//  CHECK-NEXT: no model: it carries a value that is not a scalar
//  CHECK-NEXT: end
func.func @carries_a_vector(%n: index, %first: vector<2xf64>) -> vector<2xf64> {
  %last = affine.for %i = 0 to %n iter_args(%v = %first) -> vector<2xf64> {
    %next = arith.mulf %v, %v : vector<2xf64>
    affine.yield %next : vector<2xf64>
  }
  return %last : vector<2xf64>
}
