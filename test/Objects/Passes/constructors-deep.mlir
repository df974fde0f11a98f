// The mark keeps the stack flat at any level, also through mutual recursion.

// RUN: pare-opt %s --rc-insert --eliminate-tail-recursion --rc-verify -o %t
// RUN: FileCheck %s < %t
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// CHECK-LABEL: func @count_down
// CHECK-NOT: call
// CHECK: rc.context.fill
func.func @count_down(%n: i64) -> !List attributes {rc.implicit, pare.tailrec} {
  %one = arith.constant 1 : i64
  %nil = rc.new @List::@Nil
  %done = arith.cmpi slt, %n, %one : i64
  cf.cond_br %done, ^exit(%nil : !List), ^step
^step:
  %less = arith.subi %n, %one : i64
  %tail = call @count_down(%less) : (i64) -> !List
  %cell = rc.new @List::@Cons(%n, %tail : i64, !List)
  cf.br ^exit(%cell : !List)
^exit(%r: !List):
  return %r : !List
}

// One takes over its list and the other borrows it.
// CHECK: rc.context.extend
func.func @keep(%xs: !List {rc.owned}) -> !List attributes {rc.implicit, pare.tailrec} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %tail = func.call @skip(%rest) : (!List) -> !List
    %cell = rc.new @List::@Cons(%x, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

func.func @skip(%xs: !List) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %tail = func.call @keep(%rest) : (!List) -> !List
    rc.yield %tail : !List
  }
  return %r : !List
}

func.func @sum(%xs: !List) -> i64 attributes {rc.implicit, pare.tailrec} {
  %zero = arith.constant 0 : i64
  %r = rc.match %xs : !List -> i64
  case @Nil { rc.yield %zero : i64 }
  case @Cons(%x: i64, %rest: !List) {
    %others = func.call @sum(%rest) : (!List) -> i64
    %sum = arith.addi %x, %others : i64
    rc.yield %sum : i64
  }
  return %r : i64
}

func.func @main() attributes {rc.implicit} {
  %n = arith.constant 1000000 : i64
  %xs = call @count_down(%n) : (i64) -> !List
  %odd = call @skip(%xs) : (!List) -> !List
  %even = call @keep(%xs) : (!List) -> !List
  %a = call @sum(%odd) : (!List) -> i64
  %b = call @sum(%even) : (!List) -> i64
  // OUT: 250000000000
  vector.print %a : i64
  // OUT-NEXT: 250000500000
  vector.print %b : i64
  return
}
