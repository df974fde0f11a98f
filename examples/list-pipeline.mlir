// sum (map (+ 7) (filter (not a multiple of 3) (map square [1 .. 10000])))
//
// As written, each stage makes a new list. Pare turns the stages into loops
// that rebuild the one list in place. Compare `pare run --stats` with and
// without -O0.

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Function = !rc.closure<(i64) -> i64>
!Predicate = !rc.closure<(i64) -> i1>
!Operator = !rc.closure<(i64, i64) -> i64>

func.func private @range(%first: i64, %last: i64) -> !List attributes {rc.implicit} {
  %is_empty = arith.cmpi sgt, %first, %last : i64
  %result = scf.if %is_empty -> !List {
    %nil = rc.new @List::@Nil
    scf.yield %nil : !List
  } else {
    %one = arith.constant 1 : i64
    %second = arith.addi %first, %one : i64
    %rest = func.call @range(%second, %last) : (i64, i64) -> !List
    %xs = rc.new @List::@Cons(%first, %rest : i64, !List)
    scf.yield %xs : !List
  }
  return %result : !List
}

func.func private @map(%f: !Function, %xs: !List) -> !List attributes {rc.implicit} {
  %result = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %y = rc.apply %f(%x) : !Function
    %mapped = func.call @map(%f, %rest) : (!Function, !List) -> !List
    %ys = rc.new @List::@Cons(%y, %mapped : i64, !List)
    rc.yield %ys : !List
  }
  return %result : !List
}

func.func private @filter(%wanted: !Predicate, %xs: !List) -> !List
    attributes {rc.implicit} {
  %result = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %stays = rc.apply %wanted(%x) : !Predicate
    %ys = scf.if %stays -> !List {
      %others = func.call @filter(%wanted, %rest) : (!Predicate, !List) -> !List
      %all = rc.new @List::@Cons(%x, %others : i64, !List)
      scf.yield %all : !List
    } else {
      %others = func.call @filter(%wanted, %rest) : (!Predicate, !List) -> !List
      scf.yield %others : !List
    }
    rc.yield %ys : !List
  }
  return %result : !List
}

func.func private @fold(%f: !Operator, %start: i64, %xs: !List) -> i64
    attributes {rc.implicit} {
  %result = rc.match %xs : !List -> i64
  case @Nil { rc.yield %start : i64 }
  case @Cons(%x: i64, %rest: !List) {
    %next = rc.apply %f(%start, %x) : !Operator
    %total = func.call @fold(%f, %next, %rest) : (!Operator, i64, !List) -> i64
    rc.yield %total : i64
  }
  return %result : i64
}

func.func private @square(%x: i64) -> i64 {
  %y = arith.muli %x, %x : i64
  return %y : i64
}

func.func private @add(%x: i64, %y: i64) -> i64 {
  %sum = arith.addi %x, %y : i64
  return %sum : i64
}

func.func private @leaves_rest(%divisor: i64, %x: i64) -> i1 {
  %zero = arith.constant 0 : i64
  %rest = arith.remsi %x, %divisor : i64
  %result = arith.cmpi ne, %rest, %zero : i64
  return %result : i1
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c7 = arith.constant 7 : i64
  %n = arith.constant 10000 : i64

  %square = rc.closure @square : !Function
  %not_by_three = rc.closure @leaves_rest(%c3 : i64) : !Predicate
  %add_seven = rc.closure @add(%c7 : i64) : !Function
  %add = rc.closure @add : !Operator

  %numbers = call @range(%c1, %n) : (i64, i64) -> !List
  %squares = call @map(%square, %numbers) : (!Function, !List) -> !List
  %chosen = call @filter(%not_by_three, %squares) : (!Predicate, !List) -> !List
  %shifted = call @map(%add_seven, %chosen) : (!Function, !List) -> !List
  %sum = call @fold(%add, %c0, %shifted) : (!Operator, i64, !List) -> i64
  vector.print %sum : i64
  return
}
