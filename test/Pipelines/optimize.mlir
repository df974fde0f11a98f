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
  %slots = memref.alloca() : memref<8xi64>
  %i = arith.index_cast %x : i64 to index
  memref.store %x, %slots[%i] : memref<8xi64>
  %y = memref.load %slots[%i] : memref<8xi64>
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

// Upstream would make this `x + -3` with both flags, which is always poison.
// CHECK-LABEL: func @flags_do_not_reassociate
//       CHECK:   arith.subi
//       CHECK:   arith.addi
func.func @flags_do_not_reassociate(%x: i32) -> i32 {
  %c2 = arith.constant 2 : i32
  %c5 = arith.constant 5 : i32
  %less = arith.subi %x, %c5 overflow<nsw, nuw> : i32
  %more = arith.addi %less, %c2 overflow<nsw, nuw> : i32
  return %more : i32
}

// The inner condition may be poison where the outer one is false.
// CHECK-LABEL: func @branches_stay_nested
//       CHECK:   scf.if
//  CHECK-NEXT:     scf.if
func.func @branches_stay_nested(%outer: i1, %inner: i1) {
  scf.if %outer {
    scf.if %inner {
      vector.print str "both"
    }
  }
  return
}

func.func private @sift_up(%heap: memref<?xi32>, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.br ^test(%size : index)
^test(%hole: index):
  %at_root = arith.cmpi eq, %hole, %c0 : index
  cf.cond_br %at_root, ^done, ^move
^move:
  %length = memref.dim %heap, %c0 : memref<?xi32>
  %inside = arith.cmpi ult, %hole, %length : index
  cf.assert %inside, "no such hole"
  vector.print %hole : index
  %parent = arith.shrui %hole, %c1 : index
  cf.br ^test(%parent : index)
^done:
  return
}

// A callee of several blocks joins the nest, which gets one guard.
// CHECK-LABEL: func @blocks_in_a_loop
//   CHECK-NOT:   scf.for
//       CHECK:   scf.if
//   CHECK-NOT:   {{call|cf.assert|pare.final}}
//       CHECK:   cf.assert
//   CHECK-NOT:   scf.for
//       CHECK:   {pare.final}
//   CHECK-NOT:   {{call|cf.assert}}
func.func @blocks_in_a_loop(%heap: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %size = %c0 to %n step %c1 {
    func.call @sift_up(%heap, %size) : (memref<?xi32>, index) -> ()
  }
  return
}
