// RUN: pare-opt %s --rc-insert --rc-reuse --eliminate-tail-recursion --rc-verify \
// RUN:   | FileCheck %s --implicit-check-not='call @'

rc.type @Range { Range(index, !rc.array<i8>) }
rc.type @List { Nil, Cons(!rc.any, !rc.ref<@List>) }
rc.type @Link { Link(!rc.ref<@Chain>) }
rc.type @Chain { End, Next(!rc.value<@Link>) }
rc.type @File finalizer @close { Open(i1) }
!String = !rc.array<i8>
!Range = !rc.value<@Range>
!List = !rc.ref<@List>
!File = !rc.ref<@File>

rc.global @count : i64 = 0
func.func private @close(!File)

// CHECK-LABEL: func @pad
// CHECK: scf.{{for|while}}
// CHECK-NOT: rc.retain
// CHECK: rc.array.append
func.func @pad(%text: !String {rc.owned}, %x: i8, %n: index) -> !String attributes {rc.implicit} {
  %length = rc.array.length %text : !String
  %is_short = arith.cmpi slt, %length, %n : index
  %r = scf.if %is_short -> !String {
    %longer = rc.array.append %text, %x : !String
    %padded = func.call @pad(%longer, %x, %n) : (!String, i8, index) -> !String
    scf.yield %padded : !String
  } else {
    scf.yield %text : !String
  }
  return %r : !String
}

// The limit grows with the array, so the loop is not a counted one.
// CHECK-LABEL: func @growing_limit
// CHECK-NOT: scf.for
// CHECK: scf.while
func.func @growing_limit(%text: !String {rc.owned}, %x: i8, %i: index) -> !String attributes {rc.implicit} {
  %c2 = arith.constant 2 : index
  %length = rc.array.length %text : !String
  %more = arith.cmpi slt, %i, %length : index
  %r = scf.if %more -> !String {
    %longer = rc.array.append %text, %x : !String
    %next = arith.addi %i, %c2 : index
    %rest = func.call @growing_limit(%longer, %x, %next) : (!String, i8, index) -> !String
    scf.yield %rest : !String
  } else {
    scf.yield %text : !String
  }
  return %r : !String
}

// CHECK-LABEL: func @carried_value
// CHECK: scf.while
func.func @carried_value(%range: !Range {rc.owned}, %n: index) -> !Range attributes {rc.implicit} {
  %i = rc.field %range as @Range[0] : !Range -> index
  %more = arith.cmpi slt, %i, %n : index
  %r = scf.if %more -> !Range {
    %text = rc.field %range as @Range[1] : !Range -> !String
    %j = arith.addi %i, %i : index
    %next = rc.new value @Range::@Range(%j, %text : index, !String)
    %rest = func.call @carried_value(%next, %n) : (!Range, index) -> !Range
    scf.yield %rest : !Range
  } else {
    scf.yield %range : !Range
  }
  return %r : !Range
}

// The box is made after the call, and moves ahead of it as a constructor does.
// CHECK-LABEL: func @generic_map
// CHECK: rc.context.extend
func.func @generic_map(%xs: !List {rc.owned}, %x: i64) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%old: !rc.any, %rest: !List) {
    %tail = func.call @generic_map(%rest, %x) : (!List, i64) -> !List
    %box = rc.box %x : i64
    %cell = rc.new @List::@Cons(%box, %tail : !rc.any, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

// A value has no address, and so no hole.
// CHECK-LABEL: func @through_value
// CHECK: call @through_value
func.func @through_value() -> !rc.ref<@Chain> attributes {rc.implicit} {
  %rest = call @through_value() : () -> !rc.ref<@Chain>
  %link = rc.new value @Link::@Link(%rest : !rc.ref<@Chain>)
  %chain = rc.new @Chain::@Next(%link : !rc.value<@Link>)
  return %chain : !rc.ref<@Chain>
}

// CHECK-LABEL: func @appended_after
// CHECK: call @appended_after
func.func @appended_after(%x: i8) -> !String attributes {rc.implicit} {
  %text = call @appended_after(%x) : (i8) -> !String
  %longer = rc.array.append %text, %x : !String
  return %longer : !String
}

// The recursion sets the global that is read after it.
// CHECK-LABEL: func @global_read_after
// CHECK: call @global_read_after
func.func @global_read_after(%x: i64) -> i64 attributes {rc.implicit} {
  %count = rc.get_global @count : !rc.cell<i64>
  rc.cell.set %count, %x : !rc.cell<i64>
  %rest = call @global_read_after(%x) : (i64) -> i64
  %last = rc.cell.get %count : !rc.cell<i64>
  %sum = arith.addi %rest, %last : i64
  return %sum : i64
}

// CHECK-LABEL: func @closed_before
// CHECK: rc.release precise
func.func @closed_before(%more: i1) attributes {rc.implicit} {
  scf.if %more {
    %file = rc.new @File::@Open(%more : i1)
    func.call @closed_before(%more) : (i1) -> ()
  }
  return
}

// CHECK-LABEL: func @closed_after
// CHECK: call @closed_after
// CHECK: rc.release precise
func.func @closed_after(%more: i1) attributes {rc.implicit} {
  scf.if %more {
    %file = rc.new @File::@Open(%more : i1)
    func.call @closed_after(%more) : (i1) -> ()
    rc.keep_alive %file : !File
  }
  return
}
