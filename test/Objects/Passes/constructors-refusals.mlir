// Each of these calls stays, the IR is untouched, and a remark says why.

// RUN: pare-opt %s -o %t.before
// RUN: pare-opt %s --eliminate-tail-recursion=mark-tail-calls=false -o %t.after \
// RUN:   --remarks-filter=eliminate-tail-recursion 2>&1 | FileCheck %s
// RUN: diff %t.before %t.after

rc.type @Tree { Leaf, One(!rc.ref<@Tree>), Two(!rc.ref<@Tree>, !rc.ref<@Tree>), Key(i64, !rc.ref<@Tree>), Row(!rc.array<i8>) }
!Tree = !rc.ref<@Tree>

// CHECK-DAG: Function=implicit {{.*}}the function has no counts yet
func.func @implicit() -> !Tree attributes {rc.implicit} {
  %child = call @implicit() : () -> !Tree
  %r = rc.new @Tree::@One(%child : !Tree)
  return %r : !Tree
}

// CHECK-DAG: Function=two_holes {{.*}}'rc.new' uses its result and is no accumulator
func.func @two_holes() -> (!Tree, !Tree) {
  %a, %b = call @two_holes() : () -> (!Tree, !Tree)
  %leaf = rc.new @Tree::@Leaf
  %r = rc.new @Tree::@Two(%a, %b : !Tree, !Tree)
  return %r, %leaf : !Tree, !Tree
}

// CHECK-DAG: Function=shared {{.*}}'rc.retain' uses its result
func.func @shared() -> !Tree {
  %child = call @shared() : () -> !Tree
  rc.retain %child : !Tree
  %r = rc.new @Tree::@Two(%child, %child : !Tree, !Tree)
  return %r : !Tree
}

// CHECK-DAG: Function=inspected {{.*}}'rc.field' uses its result
func.func @inspected() -> !Tree {
  %child = call @inspected() : () -> !Tree
  %key = rc.field %child as @Key[0] : !Tree -> i64
  %r = rc.new @Tree::@Key(%key, %child : i64, !Tree)
  return %r : !Tree
}

// CHECK-DAG: Function=scalar_hole {{.*}}'rc.new' uses its result
func.func @scalar_hole(%cell: !rc.cell<!Tree>) -> i64 {
  %key = call @scalar_hole(%cell) : (!rc.cell<!Tree>) -> i64
  %leaf = rc.new @Tree::@Leaf
  %r = rc.new @Tree::@Key(%key, %leaf : i64, !Tree)
  rc.cell.set %cell, %r : !rc.cell<!Tree>
  return %key : i64
}

// CHECK-DAG: Function=may_be_dropped {{.*}}it may drop the reference that is result 0
func.func @may_be_dropped(%keeps: i1) -> !Tree {
  %child = call @may_be_dropped(%keeps) : (i1) -> !Tree
  %leaf = rc.new @Tree::@Leaf
  %one = rc.new @Tree::@One(%child : !Tree)
  %r = arith.select %keeps, %one, %leaf : !Tree
  return %r : !Tree
}

// CHECK-DAG: Function=cell_is_read_after {{.*}}'rc.cell.get' follows it and cannot run ahead of it
func.func @cell_is_read_after(%cell: !rc.cell<i64>, %x: i64) -> !Tree {
  rc.cell.set %cell, %x : !rc.cell<i64>
  %child = call @cell_is_read_after(%cell, %x) : (!rc.cell<i64>, i64) -> !Tree
  %key = rc.cell.get %cell : !rc.cell<i64>
  %r = rc.new @Tree::@Key(%key, %child : i64, !Tree)
  return %r : !Tree
}

// CHECK-DAG: Function=unpack_ends_a_view {{.*}}'rc.unpack' follows it and may destroy an array of which the call has a view
func.func @unpack_ends_a_view(%unused: memref<?xi8>, %cell: !rc.cell<!Tree>) {
  %tree = rc.cell.get %cell : !rc.cell<!Tree>
  %row = rc.field %tree as @Row[0] : !Tree -> !rc.array<i8>
  %view = rc.array.view %row : !rc.array<i8>
  call @unpack_ends_a_view(%view, %cell) : (memref<?xi8>, !rc.cell<!Tree>) -> ()
  rc.unpack %tree as @Row : !Tree
  return
}

// CHECK-DAG: Function=on_stack {{.*}}it may reach a stack slot of its caller
func.func @on_stack(%unused: !Tree, %key: i64) {
  %leaf = rc.new @Tree::@Leaf
  %local = rc.new @Tree::@Key(%key, %leaf : i64, !Tree) {on_stack}
  call @on_stack(%local, %key) : (!Tree, i64) -> ()
  rc.release %local : !Tree
  return
}

// CHECK-DAG: Function=after_stack {{.*}}call stays: {{.*}}stack
func.func @after_stack(%x: i64) {
  %local = rc.cell.new %x {on_stack} : !rc.cell<i64>
  rc.release %local : !rc.cell<i64>
  call @after_stack(%x) : (i64) -> ()
  return
}

rc.type @Forest { Of(!rc.ref<@Root>) }
rc.type @Root { Of(!rc.ref<@Forest>) }

// CHECK-DAG: Function=forest {{.*}}its result goes into an object of another type
func.func @forest() -> !rc.ref<@Forest> {
  %root = call @root() : () -> !rc.ref<@Root>
  %r = rc.new @Forest::@Of(%root : !rc.ref<@Root>)
  return %r : !rc.ref<@Forest>
}

func.func @root() -> !rc.ref<@Root> {
  %forest = call @forest() : () -> !rc.ref<@Forest>
  %r = rc.new @Root::@Of(%forest : !rc.ref<@Forest>)
  return %r : !rc.ref<@Root>
}
