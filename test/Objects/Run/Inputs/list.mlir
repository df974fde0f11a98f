// What the tests of lists have in common. They put this ahead of themselves.

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// The numbers from 1 to %n.
func.func private @count_to(%n: i64) -> !List attributes {rc.implicit, no_inline} {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %nil = rc.new @List::@Nil
  %xs = scf.for %i = %zero to %n step %one iter_args(%rest = %nil) -> !List : i64 {
    %x = arith.subi %n, %i : i64
    %longer = rc.new @List::@Cons(%x, %rest : i64, !List)
    scf.yield %longer : !List
  }
  return %xs : !List
}

func.func private @double(%xs: !List) -> !List attributes {rc.implicit, no_inline} {
  %result = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %y = arith.addi %x, %x : i64
    %doubled = func.call @double(%rest) : (!List) -> !List
    %ys = rc.new @List::@Cons(%y, %doubled : i64, !List)
    rc.yield %ys : !List
  }
  return %result : !List
}

func.func private @sum(%xs: !List) -> i64 attributes {rc.implicit, no_inline} {
  %result = rc.match %xs : !List -> i64
  case @Nil {
    %zero = arith.constant 0 : i64
    rc.yield %zero : i64
  }
  case @Cons(%x: i64, %rest: !List) {
    %others = func.call @sum(%rest) : (!List) -> i64
    %sum = arith.addi %x, %others : i64
    rc.yield %sum : i64
  }
  return %result : i64
}

func.func private @print_sum(%xs: !List) attributes {rc.implicit} {
  %sum = call @sum(%xs) : (!List) -> i64
  vector.print %sum : i64
  return
}
