// With --atomic-rc, threads may share objects. A lost update of a count would
// show as a wrong sum, a leak or a double free.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// RUN: %cc -c -fPIC -I %root/runtime/include %S/Inputs/threads.c -o %t.o
// DEFINE: %{check} = FileCheck %s --match-full-lines
// RUN: %limited pare run %t.mlir %t.o --atomic-rc | %{check}
// RUN: %limited pare run %t.mlir %t.o --atomic-rc --check-rc | %{check}
// RUN: pare build %t.mlir %t.o --atomic-rc -o %t && %limited %t | %{check}
// RUN: pare build %t.mlir %t.o --atomic-rc --check-rc -O0 -o %t && %limited %t | %{check}

// CHECK-COUNT-4: 30

!Lists = !rc.array<!List>

func.func private @runThreads(!List {rc.owned}, !Lists {rc.owned})

func.func @work(%xs: !List {rc.owned}, %lists: !Lists {rc.owned}) -> i64
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %ys = call @double(%xs) : (!List) -> !List
  %updated = rc.array.set %lists[%c0], %ys : !Lists
  %zero = arith.constant 0 : i64
  %total = affine.for %i = 0 to 2 iter_args(%before = %zero) -> i64 {
    %list = rc.array.get %updated[%i] : !Lists
    %sum = func.call @sum(%list) : (!List) -> i64
    %after = arith.addi %before, %sum : i64
    affine.yield %after : i64
  }
  return %total : i64
}

func.func @main() attributes {rc.implicit} {
  %four = arith.constant 4 : i64
  %two = arith.constant 2 : index
  %xs = call @count_to(%four) : (i64) -> !List
  %lists = rc.array.new %two, %xs : !Lists
  call @runThreads(%xs, %lists) : (!List, !Lists) -> ()
  return
}
