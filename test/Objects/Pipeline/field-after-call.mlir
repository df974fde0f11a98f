// A field that is read after the call does not keep it from becoming a loop.

// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 999999

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
func.func private @append(%xs: !List, %ys: !List) -> !List attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %t = rc.tag %xs : !List
  %e = arith.cmpi eq, %t, %c0 : index
  cf.cond_br %e, ^nil, ^cons
^nil:
  return %ys : !List
^cons:
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  %tail = call @append(%rest, %ys) : (!List, !List) -> !List
  %x = rc.field %xs as @Cons[0] : !List -> i64
  %c = rc.new @List::@Cons(%x, %tail : i64, !List)
  return %c : !List
}
func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %n = arith.constant 1000000 : i64
  %nil = rc.new @List::@Nil
  %l = scf.for %i = %c0 to %n step %c1 iter_args(%p = %nil) -> !List : i64 {
    %c = rc.new @List::@Cons(%i, %p : i64, !List)
    scf.yield %c : !List
  }
  %m = call @append(%l, %nil) : (!List, !List) -> !List
  %x = rc.field %m as @Cons[0] : !List -> i64
  vector.print %x : i64
  return
}
