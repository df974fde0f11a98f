// What upstream's passes may do with the ops, going by their effects.

// RUN: pare-opt %s --cse --loop-invariant-code-motion --control-flow-sink | FileCheck %s

rc.global @count : i64 = 0
!String = !rc.array<i8>

func.func private @take(!String {rc.owned}, !rc.cell<i64>, !rc.any {rc.owned}, !rc.any {rc.owned})

// A box that may be allocated is a new reference each time.
// CHECK-LABEL: func @hoisted
// CHECK-NEXT: rc.constant
// CHECK-NEXT: rc.get_global
// CHECK-NEXT: rc.box %{{.*}} : i32
// CHECK-NEXT: scf.for
// CHECK-COUNT-2: rc.box %{{.*}} : i64
func.func @hoisted(%narrow: i32, %wide: i64, %m: index, %n: index) {
  scf.for %i = %m to %n step %n {
    %text = rc.constant "text" : !String
    %cell = rc.get_global @count : !rc.cell<i64>
    %small = rc.box %narrow : i32
    %first = rc.box %wide : i64
    %second = rc.box %wide : i64
    func.call @take(%text, %cell, %small, %first) : (!String, !rc.cell<i64>, !rc.any, !rc.any) -> ()
    rc.release %second : !rc.any
  }
  return
}

// CHECK-LABEL: func @updates_are_not_merged
// CHECK-COUNT-2: rc.array.append
// CHECK-COUNT-2: rc.array.reserve
// CHECK-COUNT-2: rc.keep_alive
func.func @updates_are_not_merged(%text: !String, %x: i8, %n: index) attributes {rc.implicit} {
  %a = rc.array.append %text, %x : !String
  %b = rc.array.append %text, %x : !String
  %c = rc.array.reserve %text, %n : !String
  %d = rc.array.reserve %text, %n : !String
  rc.keep_alive %text : !String
  rc.keep_alive %text : !String
  return
}

// CHECK-LABEL: func @compared_again
// CHECK: rc.array.compare
// CHECK-NEXT: memref.store
// CHECK-NEXT: rc.array.compare
// CHECK-NEXT: return
func.func @compared_again(%text: !String {rc.owned}, %other: !String, %x: i8, %i: index)
    -> (!String, i32, i32, i32) {
  %own, %view = rc.array.mutable_view %text : !String
  %before = rc.array.compare %own[%i, %i], %other[%i, %i] : !String
  memref.store %x, %view[%i] : memref<?xi8>
  %after = rc.array.compare %own[%i, %i], %other[%i, %i] : !String
  %same = rc.array.compare %own[%i, %i], %other[%i, %i] : !String
  return %own, %before, %after, %same : !String, i32, i32, i32
}

// CHECK-LABEL: func @reads_stay_ahead_of_a_release
// CHECK: rc.unbox
// CHECK-NEXT: rc.array.compare
// CHECK-NEXT: rc.release
func.func @reads_stay_ahead_of_a_release(%box: !rc.any {rc.owned}, %text: !String {rc.owned},
    %i: index, %shows: i1) {
  %x = rc.unbox %box : f64
  %order = rc.array.compare %text[%i, %i], %text[%i, %i] : !String
  rc.release %box : !rc.any
  rc.release %text : !String
  scf.if %shows {
    vector.print %x : f64
    vector.print %order : i32
  }
  return
}
