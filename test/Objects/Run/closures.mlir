// A closure may bind a function that owns or borrows any of its parameters.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// RUN: %limited pare run %t.mlir --check-rc -O0 | FileCheck %s --match-full-lines
// RUN: %limited pare run %t.mlir --check-rc | FileCheck %s --match-full-lines
// RUN: pare build %t.mlir -o %t && %limited %t | FileCheck %s --match-full-lines

!Action = !rc.closure<(!List) -> (i64, !List)>

// The capture stays as it is, however often the function updates it.
func.func @owns(%capture: !List {rc.owned}, %argument: !List {rc.owned}) -> (i64, !List)
    attributes {rc.implicit} {
  %first = call @double(%capture) : (!List) -> !List
  %sum = call @sum(%first) : (!List) -> i64
  %second = call @double(%argument) : (!List) -> !List
  return %sum, %second : i64, !List
}

func.func @borrows(%capture: !List, %argument: !List) -> (i64, !List)
    attributes {rc.implicit} {
  %sum = call @sum(%argument) : (!List) -> i64
  return %sum, %capture : i64, !List
}

func.func @apply_twice(%f: !Action, %xs: !List) attributes {rc.implicit, no_inline} {
  %first, %ys = rc.apply %f(%xs) : !Action
  vector.print %first : i64
  %second, %zs = rc.apply %f(%ys) : !Action
  vector.print %second : i64
  call @print_sum(%zs) : (!List) -> ()
  return
}

// Takes its own closure out of the cell while it runs.
func.func @evict(%cell: !rc.cell<!Action>, %capture: !List, %argument: !List) -> (i64, !List)
    attributes {rc.implicit} {
  %other = rc.closure @borrows(%argument : !List) : !Action
  rc.cell.set %cell, %other : !rc.cell<!Action>
  %sum = call @sum(%capture) : (!List) -> i64
  return %sum, %capture : i64, !List
}

func.func @apply_content(%cell: !rc.cell<!Action>, %xs: !List)
    attributes {rc.implicit, no_inline} {
  %f = rc.cell.get %cell : !rc.cell<!Action>
  %sum, %ys = rc.apply %f(%xs) : !Action
  vector.print %sum : i64
  return
}

func.func @main() attributes {rc.implicit} {
  %two = arith.constant 2 : i64
  %four = arith.constant 4 : i64
  %xs = call @count_to(%four) : (i64) -> !List

  // CHECK:      6
  // CHECK-NEXT: 6
  // CHECK-NEXT: 40
  %a = call @count_to(%two) : (i64) -> !List
  %f = rc.closure @owns(%a : !List) : !Action
  call @apply_twice(%f, %xs) : (!Action, !List) -> ()

  // CHECK-NEXT: 10
  // CHECK-NEXT: 3
  // CHECK-NEXT: 3
  %b = call @count_to(%two) : (i64) -> !List
  %g = rc.closure @borrows(%b : !List) : !Action
  call @apply_twice(%g, %xs) : (!Action, !List) -> ()

  // The first call also breaks the cycle through the cell.
  // CHECK-NEXT: 3
  // CHECK-NEXT: 10
  %cell = rc.cell.new %g : !rc.cell<!Action>
  %c = call @count_to(%two) : (i64) -> !List
  %h = rc.closure @evict(%cell, %c : !rc.cell<!Action>, !List) : !Action
  rc.cell.set %cell, %h : !rc.cell<!Action>
  call @apply_content(%cell, %xs) : (!rc.cell<!Action>, !List) -> ()
  call @apply_content(%cell, %xs) : (!rc.cell<!Action>, !List) -> ()
  return
}
