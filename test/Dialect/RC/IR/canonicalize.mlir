// RUN: pare-opt --canonicalize %s | FileCheck %s

!array = !rc.array<f32>
func.func private @borrow(!array) -> !array

// CHECK-LABEL: func @length_through_everything(
// CHECK-SAME: %[[N:.*]]: index,
// CHECK: return %{{.*}}, %[[N]]
func.func @length_through_everything(%n: index, %x: f32) -> (!array, index) {
  %c0 = arith.constant 0 : index
  %a = rc.array.new %n, %x : !array
  %b, %out = rc.array.mutable_view %a : !array
  %in = rc.array.view %b : !array
  %size = memref.dim %in, %c0 : memref<?xf32>
  return %b, %size : !array, index
}

// The length is read before the operand is consumed.
// CHECK-LABEL: func @dim_of_mutable_view(
// CHECK-SAME: %[[A:.*]]: !rc.array
// CHECK-NEXT: %[[N:.*]] = rc.array.length %[[A]]
// CHECK-NEXT: rc.array.mutable_view %[[A]] :
// CHECK-NEXT: return %{{.*}}, %[[N]]
func.func @dim_of_mutable_view(%a: !array {rc.owned}) -> (!array, index) {
  %c0 = arith.constant 0 : index
  %b, %view = rc.array.mutable_view %a : !array
  %size = memref.dim %view, %c0 : memref<?xf32>
  return %b, %size : !array, index
}

// CHECK-LABEL: func @fresh_arrays_are_unshared
// CHECK-COUNT-2: rc.array.mutable_view %{{.*}} {unshared}
func.func @fresh_arrays_are_unshared(%n: index, %x: f32) -> !array {
  %a = rc.array.new %n, %x : !array
  %b, %first = rc.array.mutable_view %a : !array
  %c, %second = rc.array.mutable_view %b : !array
  return %c : !array
}

// A callee may retain what it borrows.
// CHECK-LABEL: func @retained_or_lent_arrays_may_be_shared
// CHECK-NOT: {unshared}
func.func @retained_or_lent_arrays_may_be_shared(%n: index, %x: f32)
    -> (!array, !array, !array) {
  %a = rc.array.new %n, %x : !array
  rc.retain %a : !array
  %b, %first = rc.array.mutable_view %a : !array
  %other = call @borrow(%b) : (!array) -> !array
  %c, %second = rc.array.mutable_view %b : !array
  return %a, %c, %other : !array, !array, !array
}

// CHECK-LABEL: func @adjacent_pairs(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.release precise
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.release
// CHECK-NEXT: return
func.func @adjacent_pairs(%a: !array, %b: !array {rc.owned}) -> !array {
  rc.retain %a : !array
  rc.retain %a : !array
  rc.release %a : !array
  rc.release precise %a : !array
  rc.retain %a : !array
  rc.release %b : !array
  return %a : !array
}

// CHECK-LABEL: func @unread_array
// CHECK-NEXT: return
func.func @unread_array(%x: f32, %c: i1) {
  %n = arith.constant 8 : index
  %a = rc.array.new %n, %x : !array
  scf.if %c {
    rc.release %a : !array
  } else {
    rc.release %a : !array
  }
  return
}

// CHECK-LABEL: func @unread_array_that_may_fail
// CHECK-NEXT: rc.array.new
// CHECK-NEXT: rc.release
func.func @unread_array_that_may_fail(%n: index, %x: f32) {
  %a = rc.array.new %n, %x : !array
  rc.release %a : !array
  return
}

// Definitions in a graph region may form cycles, which have no first array.
// CHECK-LABEL: module @cycles
// CHECK-COUNT-2: rc.array.length
module @cycles {
  %a, %v = rc.array.mutable_view %b : !rc.array<index>
  %b, %w = rc.array.mutable_view %a : !rc.array<index>
  %n = rc.array.length %a : !rc.array<index>
  %c = rc.array.new %m, %n : !rc.array<index>
  %m = rc.array.length %c : !rc.array<index>
}
