// Poison that needs no release in a function needs none once that is inlined.

// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --match-full-lines
// RUN: %limited pare run %s | FileCheck %s --match-full-lines
// CHECK: 1
// CHECK-NEXT: 0

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
func.func private @rand() -> i32
func.func private @head(%c: i1, %l: !List) attributes {rc.implicit} {
  %p = ub.poison : !List
  %r = scf.if %c -> !List { %t = rc.field %l as @Cons[1] : !List -> !List
    scf.yield %t : !List } else { scf.yield %p : !List }
  vector.print %c : i1
  %d = arith.constant 0 : i32
  %q = func.call @rand() : () -> i32
  %e = arith.cmpi sge, %q, %d : i32
  %g = arith.andi %c, %e : i1
  scf.if %g { %t = rc.tag %r : !List
   vector.print %t : index }
  return
}
func.func private @mk(%x: i64) -> !List attributes {rc.implicit, no_inline} {
  %nil = rc.new @List::@Nil
  %one = rc.new @List::@Cons(%x, %nil : i64, !List)
  return %one : !List }
func.func @main() attributes {rc.implicit} {
  %q = call @rand() : () -> i32
  %z = arith.constant 0 : i32
  %t = arith.cmpi sge, %q, %z : i32
  %x = arith.constant 5 : i64
  %l = call @mk(%x) : (i64) -> !List
  call @head(%t, %l) : (i1, !List) -> ()
  return
}
