// Tests put this ahead of their modules.

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// The numbers from 1 to %n.
func.func @count_to(%n: i64) -> !List attributes {rc.implicit, no_inline} {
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

func.func @sum(%xs: !List) -> i64 attributes {rc.implicit, no_inline, pare.tailrec} {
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

// One check that is inlined, and one that fails in another frame.
func.func private @refuse(%x: i64, %bad: i64) {
  %good = arith.cmpi ne, %x, %bad : i64
  cf.assert %good, "refused"
  return
}

func.func private @refuse_in_call(%x: i64, %bad: i64) attributes {no_inline} {
  call @refuse(%x, %bad) : (i64, i64) -> ()
  return
}

