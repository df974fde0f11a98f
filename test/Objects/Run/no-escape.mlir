// Objects that do not escape need no allocation.

// RUN: cat %S/Inputs/list.mlir %s > %t.mlir
// DEFINE: %{entry} =
// DEFINE: %{run} = %limited pare run %t.mlir --entry=%{entry}
// DEFINE: %{check} = FileCheck %s --match-full-lines --check-prefix=%{entry}
// DEFINE: %{test} = \
// DEFINE:   %{run} --stats 2>&1 | %{check} --check-prefix=%{entry}-STATS && \
// DEFINE:   %{run} --check-rc | %{check} && %{run} --check-rc -O0 | %{check}

rc.type @Option { None, Some(i64) }
rc.type @Pair { Pair(!List, i64) }
!Option = !rc.ref<@Option>
!Pair = !rc.ref<@Pair>
!Visitor = !rc.closure<(i64) -> i64>

func.func private @half(%x: i64) -> !Option attributes {rc.implicit} {
  %is_odd = arith.trunci %x : i64 to i1
  %result = scf.if %is_odd -> !Option {
    %none = rc.new @Option::@None
    scf.yield %none : !Option
  } else {
    %one = arith.constant 1 : i64
    %half = arith.shrsi %x, %one : i64
    %some = rc.new @Option::@Some(%half : i64)
    scf.yield %some : !Option
  }
  return %result : !Option
}

// Once the call is inlined, the variant is taken apart where it is made.
// REDEFINE: %{entry} = matched
// RUN: %{test}
// matched: 1225
// matched-STATS-NEXT: allocations: 0
func.func @matched() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %total = affine.for %i = 0 to 100 iter_args(%before = %zero) -> i64 {
    %x = arith.index_cast %i : index to i64
    %option = func.call @half(%x) : (i64) -> !Option
    %after = rc.match %option : !Option -> i64
    case @None { rc.yield %before : i64 }
    case @Some(%half: i64) {
      %sum = arith.addi %before, %half : i64
      rc.yield %sum : i64
    }
    affine.yield %after : i64
  }
  vector.print %total : i64
  return
}

func.func private @weigh(%pair: !Pair) -> i64 attributes {rc.implicit, no_inline} {
  %result = rc.match %pair : !Pair -> i64
  case @Pair(%xs: !List, %weight: i64) {
    %sum = func.call @sum(%xs) : (!List) -> i64
    %product = arith.muli %sum, %weight : i64
    rc.yield %product : i64
  }
  return %result : i64
}

// The pair is on the stack, and still releases the list that it holds.
// REDEFINE: %{entry} = lent
// RUN: %{test}
// lent: 29700
// lent-STATS-NEXT: allocations: 3
func.func @lent() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %xs = call @count_to(%three) : (i64) -> !List
  %total = affine.for %i = 0 to 100 iter_args(%before = %zero) -> i64 {
    %weight = arith.index_cast %i : index to i64
    %pair = rc.new @Pair::@Pair(%xs, %weight : !List, i64)
    %x = func.call @weigh(%pair) : (!Pair) -> i64
    %after = arith.addi %before, %x : i64
    affine.yield %after : i64
  }
  vector.print %total : i64
  return
}

func.func private @multiply(%x: i64, %y: i64) -> i64 {
  %product = arith.muli %x, %y : i64
  return %product : i64
}

// REDEFINE: %{entry} = applied
// RUN: %{test}
// applied: 328350
// applied-STATS-NEXT: allocations: 0
func.func @applied() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %total = affine.for %i = 0 to 100 iter_args(%before = %zero) -> i64 {
    %x = arith.index_cast %i : index to i64
    %f = rc.closure @multiply(%x : i64) : !Visitor
    %square = rc.apply %f(%x) : !Visitor
    %after = arith.addi %before, %square : i64
    affine.yield %after : i64
  }
  vector.print %total : i64
  return
}

func.func private @sum_by(%f: !Visitor, %xs: !List) -> i64
    attributes {rc.implicit, no_inline} {
  %result = rc.match %xs : !List -> i64
  case @Cons(%x: i64, %rest: !List) {
    %y = rc.apply %f(%x) : !Visitor
    %others = func.call @sum_by(%f, %rest) : (!Visitor, !List) -> i64
    %sum = arith.addi %y, %others : i64
    rc.yield %sum : i64
  }
  default {
    %zero = arith.constant 0 : i64
    rc.yield %zero : i64
  }
  return %result : i64
}

// The closure goes to a recursive function, which only calls it.
// REDEFINE: %{entry} = passed
// RUN: %{test}
// passed: 29700
// passed-STATS-NEXT: allocations: 3
func.func @passed() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %three = arith.constant 3 : i64
  %xs = call @count_to(%three) : (i64) -> !List
  %total = affine.for %i = 0 to 100 iter_args(%before = %zero) -> i64 {
    %weight = arith.index_cast %i : index to i64
    %f = rc.closure @multiply(%weight : i64) : !Visitor
    %x = func.call @sum_by(%f, %xs) : (!Visitor, !List) -> i64
    %after = arith.addi %before, %x : i64
    affine.yield %after : i64
  }
  vector.print %total : i64
  return
}

func.func private @add_to(%cell: !rc.cell<i64>, %x: i64) attributes {rc.implicit, no_inline} {
  %before = rc.cell.get %cell : !rc.cell<i64>
  %after = arith.addi %before, %x : i64
  rc.cell.set %cell, %after : !rc.cell<i64>
  return
}

// REDEFINE: %{entry} = mutated
// RUN: %{test}
// mutated: 4950
// mutated-STATS-NEXT: allocations: 0
func.func @mutated() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %cell = rc.cell.new %zero : !rc.cell<i64>
  affine.for %i = 0 to 100 {
    %x = arith.index_cast %i : index to i64
    func.call @add_to(%cell, %x) : (!rc.cell<i64>, i64) -> ()
  }
  %total = rc.cell.get %cell : !rc.cell<i64>
  vector.print %total : i64
  return
}

func.func private @keep(%cell: !rc.cell<!Visitor>, %f: !Visitor)
    attributes {rc.implicit, no_inline} {
  rc.cell.set %cell, %f : !rc.cell<!Visitor>
  return
}

func.func private @keep_multiplier(%cell: !rc.cell<!Visitor>, %x: i64)
    attributes {rc.implicit, no_inline} {
  %f = rc.closure @multiply(%x : i64) : !Visitor
  call @keep(%cell, %f) : (!rc.cell<!Visitor>, !Visitor) -> ()
  return
}

// Both closures go into the cell, so they are on the heap.
// REDEFINE: %{entry} = escaping
// RUN: %{test}
// escaping: 21
// escaping-STATS-NEXT: allocations: 2
func.func @escaping() attributes {rc.implicit} {
  %three = arith.constant 3 : i64
  %seven = arith.constant 7 : i64
  %f = rc.closure @multiply(%three : i64) : !Visitor
  %cell = rc.cell.new %f : !rc.cell<!Visitor>
  call @keep_multiplier(%cell, %seven) : (!rc.cell<!Visitor>, i64) -> ()
  %g = rc.cell.get %cell : !rc.cell<!Visitor>
  %x = rc.apply %g(%three) : !Visitor
  vector.print %x : i64
  return
}
