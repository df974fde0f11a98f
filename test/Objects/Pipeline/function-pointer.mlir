// Optimization would make the call direct, and must not hide the error.

// RUN: %exits 1 pare run -O0 %s 2>&1 | FileCheck %s
// RUN: %exits 1 pare run %s 2>&1 | FileCheck %s
// CHECK: takes the address of a function that owns a parameter

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
func.func private @id(%xs: !List {rc.owned}) -> !List attributes {rc.implicit} { return %xs : !List }
func.func @main() attributes {rc.implicit} {
  %z = arith.constant 5 : i64
  %nil = rc.new @List::@Nil
  %one = rc.new @List::@Cons(%z, %nil : i64, !List)
  %f = func.constant @id : (!List) -> !List
  %m = func.call_indirect %f(%one) : (!List) -> !List
  %h = rc.field %m as @Cons[0] : !List -> i64
  vector.print %h : i64
  return
}
