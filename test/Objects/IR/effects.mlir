// What upstream's passes may do with the ops, going by their effects.

// RUN: pare-opt %s --cse --loop-invariant-code-motion --control-flow-sink | FileCheck %s

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// CHECK-LABEL: func @constructors
// CHECK-NEXT: %[[NIL:.*]] = rc.new @List::@Nil
// CHECK-NEXT: scf.for
// CHECK-COUNT-2: rc.new @List::@Cons(%{{.*}}, %[[NIL]] :
func.func @constructors(%x: i64, %m: index, %n: index) {
  scf.for %i = %m to %n step %n {
    %nil = rc.new @List::@Nil
    %again = rc.new @List::@Nil
    %a = rc.new @List::@Cons(%x, %nil : i64, !List)
    %b = rc.new @List::@Cons(%x, %again : i64, !List)
    rc.release %a : !List
    rc.release %b : !List
  }
  return
}

// CHECK-LABEL: func @cell_is_read_again
// CHECK: rc.cell.get
// CHECK: rc.cell.set
// CHECK: rc.cell.get
func.func @cell_is_read_again(%cell: !rc.cell<i64>, %alias: !rc.cell<i64>, %x: i64) -> (i64, i64) {
  %before = rc.cell.get %cell : !rc.cell<i64>
  rc.cell.set %alias, %x : !rc.cell<i64>
  %after = rc.cell.get %cell : !rc.cell<i64>
  return %before, %after : i64, i64
}

// CHECK-LABEL: func @reads_stay_ahead_of_a_release
// CHECK: rc.tag
// CHECK: rc.match
// CHECK: rc.release
func.func @reads_stay_ahead_of_a_release(%xs: !List {rc.owned}, %other: i64, %shows: i1) {
  %tag = rc.tag %xs : !List
  %first = rc.match %xs : !List -> i64
  case @Cons(%x: i64, %rest: !List) { rc.yield %x : i64 }
  default { rc.yield %other : i64 }
  rc.release %xs : !List
  scf.if %shows {
    vector.print %tag : index
    vector.print %first : i64
  }
  return
}
