// RUN: pare-opt %s --place-transfers | FileCheck %s

!Array = !rc.array<f32>
!View = memref<?xf32>
func.func private @lend(!Array)

// CHECK-LABEL: func @swap
// CHECK-SAME: (%[[X:.*]]: !rc.array<f32> {rc.owned}, %[[Y:.*]]: !rc.array<f32> {rc.owned},
// CHECK: %[[FIRST:.*]], %[[V:.*]] = rc.array.mutable_view %[[X]]
// CHECK: %[[SECOND:.*]], %[[W:.*]] = rc.array.mutable_view %[[Y]]
// CHECK-COUNT-2: offload.map
// CHECK: iter_args(%[[A:.*]] = %[[FIRST]], %[[B:.*]] = %[[SECOND]], %[[FROM:.*]] = %[[V]], %[[TO:.*]] = %[[W]])
// CHECK-NOT: {{rc.array.*view|offload.map}}
// CHECK: scf.yield %[[B]], %[[A]], %[[TO]], %[[FROM]]
func.func @swap(%x: !Array {rc.owned}, %y: !Array {rc.owned}, %n: index) -> (!Array, !Array) {
  %c1 = arith.constant 1 : index
  %last:2 = scf.for %t = %c1 to %n step %c1 iter_args(%a = %x, %b = %y) -> (!Array, !Array) {
    %from = rc.array.view %a : !Array
    %unique, %to = rc.array.mutable_view %b : !Array
    offload.launch (%i) in (%c1) reads(%from[%t][%n] : !View) writes(%to[%t][%n] : !View) {}
    scf.yield %unique, %a : !Array, !Array
  }
  return %last#0, %last#1 : !Array, !Array
}

// A callee may retain the array, and then each iteration copies it.
// CHECK-LABEL: func @lent
// CHECK: scf.for
// CHECK-NEXT: rc.array.mutable_view
func.func @lent(%x: !Array {rc.owned}, %n: index) -> !Array {
  %c1 = arith.constant 1 : index
  %last = scf.for %t = %c1 to %n step %c1 iter_args(%a = %x) -> !Array {
    %unique, %to = rc.array.mutable_view %a : !Array
    offload.launch (%i) in (%c1) writes(%to[%t][%n] : !View) {}
    func.call @lend(%unique) : (!Array) -> ()
    scf.yield %unique : !Array
  }
  return %last : !Array
}

// The other array may be the same one.
// CHECK-LABEL: func @retained
// CHECK: scf.for
// CHECK-NEXT: rc.array.mutable_view
func.func @retained(%x: !Array {rc.owned}, %other: !Array, %n: index) -> !Array {
  %c1 = arith.constant 1 : index
  %last = scf.for %t = %c1 to %n step %c1 iter_args(%a = %x) -> !Array {
    %unique, %to = rc.array.mutable_view %a : !Array
    rc.retain %other : !Array
    offload.launch (%i) in (%c1) writes(%to[%t][%n] : !View) {}
    rc.release %other : !Array
    scf.yield %unique : !Array
  }
  return %last : !Array
}

// If the array is shared, the earlier view keeps the old elements.
// CHECK-LABEL: func @viewed_before
// CHECK: scf.for
// CHECK-NEXT: rc.array.view
// CHECK-NEXT: rc.array.mutable_view
func.func @viewed_before(%x: !Array {rc.owned}, %n: index) -> !Array {
  %c1 = arith.constant 1 : index
  %last = scf.for %t = %c1 to %n step %c1 iter_args(%a = %x) -> !Array {
    %from = rc.array.view %a : !Array
    %unique, %to = rc.array.mutable_view %a : !Array
    offload.launch (%i) in (%c1) reads(%from[%t][%n] : !View) writes(%to[%t][%n] : !View) {}
    scf.yield %unique : !Array
  }
  return %last : !Array
}
