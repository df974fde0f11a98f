// Threads may share a constant without atomic counts, since nothing writes its
// count. A count that reached 1 would let one of them update it in place.

// RUN: %cc -c -fPIC %S/Inputs/threads.c -o %t.o
// RUN: %each_way %s %t.o | FileCheck %s --match-full-lines

// CHECK-COUNT-4: 6

rc.type @Holder { Of(!rc.array<i64>) }
!Numbers = !rc.array<i64>
!Holder = !rc.ref<@Holder>

func.func private @runThreads()

func.func @table() -> !Numbers attributes {rc.implicit, no_inline} {
  %table = rc.constant array<i64: 1, 2, 3> : !Numbers
  return %table : !Numbers
}

func.func @hold(%numbers: !Numbers) -> !Holder attributes {rc.implicit, no_inline} {
  %holder = rc.new @Holder::@Of(%numbers : !Numbers)
  return %holder : !Holder
}

func.func @work() -> i64 attributes {rc.implicit} {
  %c2 = arith.constant 2 : index
  %table = call @table() : () -> !Numbers
  %holder = call @hold(%table) : (!Numbers) -> !Holder
  %rows = rc.array.new %c2, %table : !rc.array<!Numbers>
  %held = rc.field %holder as @Of[0] : !Holder -> !Numbers
  %more_rows = rc.array.append %rows, %held : !rc.array<!Numbers>
  %row = rc.array.get %more_rows[%c2] : !rc.array<!Numbers>
  %three = rc.array.get %row[%c2] : !Numbers
  %six = arith.addi %three, %three : i64
  %changed = rc.array.set %row[%c2], %six : !Numbers
  %result = rc.array.get %changed[%c2] : !Numbers
  return %result : i64
}

func.func @main() {
  call @runThreads() : () -> ()
  return
}
