// RUN: pare-opt %s --rc-use-stack --rc-verify --remarks-filter=rc-use-stack -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: FileCheck %s --implicit-check-not=on_stack < %t
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --stats %t 2>&1 | FileCheck %s --check-prefix=STATS

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Thunk = !rc.closure<() -> i64>

func.func @head(%xs: !List) -> i64 {
  %x = rc.field %xs as @Cons[0] : !List -> i64
  return %x : i64
}

func.func @force(%f: !Thunk) -> i64 {
  %x = rc.apply %f() : !Thunk
  return %x : i64
}

// What an object on the stack holds is on the heap, and is released with it.
// CHECK-LABEL: func @local
// CHECK: rc.new @List::@Cons{{.*}}){{$}}
// CHECK: rc.new @List::@Cons{{.*}} {on_stack}
// CHECK: rc.closure {{.*}} {on_stack}
// CHECK: rc.cell.new {{.*}} {on_stack}
// REMARK-COUNT-3: Function=local {{.*}}does not escape, and needs no allocation
func.func @local(%x: i64) -> i64 {
  %nil = rc.new @List::@Nil
  %inner = rc.new @List::@Cons(%x, %nil : i64, !List)
  %outer = rc.new @List::@Cons(%x, %inner : i64, !List)
  %first = call @head(%outer) : (!List) -> i64
  %rest = rc.field %outer as @Cons[1] : !List -> !List
  rc.retain %rest : !List
  %f = rc.closure @head(%rest : !List) : !Thunk
  rc.retain %rest : !List
  %cell = rc.cell.new %rest : !rc.cell<!List>
  rc.release %outer : !List
  rc.cell.set %cell, %nil : !rc.cell<!List>
  %second = call @force(%f) : (!Thunk) -> i64
  rc.release %f : !Thunk
  rc.release %cell : !rc.cell<!List>
  %r = arith.addi %first, %second : i64
  return %r : i64
}

// An rc.unpack would free the slot.
// CHECK-LABEL: func @unpacked
// CHECK-NEXT: %[[XS:.*]] = rc.new {{.*}} {on_stack}
// CHECK-NEXT: %[[REST:.*]] = rc.field
// CHECK-NEXT: rc.retain %[[REST]]
// CHECK-NEXT: rc.release %[[XS]]
func.func @unpacked(%x: i64, %tail: !List {rc.owned}) -> !List {
  %xs = rc.new @List::@Cons(%x, %tail : i64, !List)
  %rest = rc.field %xs as @Cons[1] : !List -> !List
  rc.unpack %xs as @Cons keeping [1](%rest : !List) : !List
  return %rest : !List
}

// A million trips share one slot.
// CHECK-LABEL: func @main
// CHECK: rc.new @List::@Cons{{.*}} {on_stack}
// OUT: 499999500042
// STATS: allocations: 1{{$}}
func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %half = arith.constant 21 : i64
  %n = arith.constant 1000000 : i64
  %start = call @local(%half) : (i64) -> i64
  %nil = rc.new @List::@Nil
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> i64 : i64 {
    %xs = rc.new @List::@Cons(%i, %nil : i64, !List)
    %x = func.call @head(%xs) : (!List) -> i64
    rc.release %xs : !List
    %next = arith.addi %sum, %x : i64
    scf.yield %next : i64
  }
  vector.print %r : i64
  return
}
