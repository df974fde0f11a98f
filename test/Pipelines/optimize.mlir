// RUN: pare-opt %s --pare-optimize | FileCheck %s

// Upstream's canonicalizer takes this loop for empty.
// CHECK-LABEL: func @bounds_far_apart
//       CHECK:   scf.for
func.func @bounds_far_apart() {
  %lower = arith.constant -100 : i8
  %upper = arith.constant 100 : i8
  %step = arith.constant 1 : i8
  scf.for %i = %lower to %upper step %step : i8 {
    vector.print %i : i8
  }
  return
}

func.func private @small(%x: i64) -> i64 {
  %y = arith.muli %x, %x : i64
  return %y : i64
}

func.func @public(%x: i64) -> i64 {
  return %x : i64
}

func.func private @on_the_stack(%x: i64) -> i64 {
  %slot = memref.alloca() : memref<i64>
  memref.store %x, %slot[] : memref<i64>
  %y = memref.load %slot[] : memref<i64>
  return %y : i64
}

// CHECK-LABEL: func @what_is_inlined
//  CHECK-NEXT:   arith.muli
//  CHECK-NEXT:   call @public
//  CHECK-NEXT:   call @on_the_stack
func.func @what_is_inlined(%x: i64) -> i64 {
  %a = func.call @small(%x) : (i64) -> i64
  %b = func.call @public(%a) : (i64) -> i64
  %c = func.call @on_the_stack(%b) : (i64) -> i64
  return %c : i64
}
