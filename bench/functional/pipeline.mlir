// Sends a list of SIZE numbers through map, filter, map and fold, 20 times.

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>
!Unary = !rc.closure<(i64) -> i64>
!Predicate = !rc.closure<(i64) -> i1>
!Binary = !rc.closure<(i64, i64) -> i64>

// The numbers from 1 to %n, and then %rest.
func.func private @range(%n: i64, %rest: !List) -> !List attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  %result = scf.if %done -> !List {
    scf.yield %rest : !List
  } else {
    %cell = rc.new @List::@Cons(%n, %rest : i64, !List)
    %fewer = arith.subi %n, %c1 : i64
    %all = func.call @range(%fewer, %cell) : (i64, !List) -> !List
    scf.yield %all : !List
  }
  return %result : !List
}

func.func private @map(%f: !Unary, %xs: !List) -> !List attributes {rc.implicit} {
  %result = rc.match %xs : !List -> !List
  case @Nil {
    %nil = rc.new @List::@Nil
    rc.yield %nil : !List
  }
  case @Cons(%x: i64, %rest: !List) {
    %y = rc.apply %f(%x) : !Unary
    %tail = func.call @map(%f, %rest) : (!Unary, !List) -> !List
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %result : !List
}

func.func private @filter(%f: !Predicate, %xs: !List) -> !List attributes {rc.implicit} {
  %result = rc.match %xs : !List -> !List
  case @Nil {
    %nil = rc.new @List::@Nil
    rc.yield %nil : !List
  }
  case @Cons(%x: i64, %rest: !List) {
    %keeps = rc.apply %f(%x) : !Predicate
    %kept = scf.if %keeps -> !List {
      %tail = func.call @filter(%f, %rest) : (!Predicate, !List) -> !List
      %cell = rc.new @List::@Cons(%x, %tail : i64, !List)
      scf.yield %cell : !List
    } else {
      %tail = func.call @filter(%f, %rest) : (!Predicate, !List) -> !List
      scf.yield %tail : !List
    }
    rc.yield %kept : !List
  }
  return %result : !List
}

func.func private @fold(%f: !Binary, %xs: !List, %sum: i64) -> i64 attributes {rc.implicit} {
  %result = rc.match %xs : !List -> i64
  case @Nil { rc.yield %sum : i64 }
  case @Cons(%x: i64, %rest: !List) {
    %next = rc.apply %f(%sum, %x) : !Binary
    %all = func.call @fold(%f, %rest, %next) : (!Binary, !List, i64) -> i64
    rc.yield %all : i64
  }
  return %result : i64
}

func.func private @scale(%round: i64, %x: i64) -> i64 attributes {rc.implicit} {
  %c7 = arith.constant 7 : i64
  %scaled = arith.muli %x, %c7 : i64
  %result = arith.addi %scaled, %round : i64
  return %result : i64
}

func.func private @differs(%round: i64, %x: i64) -> i1 attributes {rc.implicit} {
  %c3 = arith.constant 3 : i64
  %a = arith.remui %x, %c3 : i64
  %b = arith.remui %round, %c3 : i64
  %result = arith.cmpi ne, %a, %b : i64
  return %result : i1
}

func.func private @flip(%mask: i64, %x: i64) -> i64 attributes {rc.implicit} {
  %result = arith.xori %x, %mask : i64
  return %result : i64
}

func.func private @mix(%sum: i64, %x: i64) -> i64 attributes {rc.implicit} {
  %c31 = arith.constant 31 : i64
  %scaled = arith.muli %sum, %c31 : i64
  %result = arith.addi %scaled, %x : i64
  return %result : i64
}

func.func private @repeat(%n: i64, %round: i64, %sum: i64) -> i64 attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %round, %c0 : i64
  %result = scf.if %done -> i64 {
    scf.yield %sum : i64
  } else {
    %nil = rc.new @List::@Nil
    %numbers = func.call @range(%n, %nil) : (i64, !List) -> !List
    %scale = rc.closure @scale(%round : i64) : !Unary
    %scaled = func.call @map(%scale, %numbers) : (!Unary, !List) -> !List
    %differs = rc.closure @differs(%round : i64) : !Predicate
    %kept = func.call @filter(%differs, %scaled) : (!Predicate, !List) -> !List
    %flip = rc.closure @flip(%sum : i64) : !Unary
    %flipped = func.call @map(%flip, %kept) : (!Unary, !List) -> !List
    %mix = rc.closure @mix : !Binary
    %next = func.call @fold(%mix, %flipped, %sum) : (!Binary, !List, i64) -> i64
    %fewer = arith.subi %round, %c1 : i64
    %all = func.call @repeat(%n, %fewer, %next) : (i64, i64, i64) -> i64
    scf.yield %all : i64
  }
  return %result : i64
}

func.func private @atol(!llvm.ptr) -> i64

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %slot = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %size = call @atol(%text) : (!llvm.ptr) -> i64
  %c0 = arith.constant 0 : i64
  %rounds = arith.constant 20 : i64
  %sum = call @repeat(%size, %rounds, %c0) : (i64, i64, i64) -> i64
  vector.print %sum : i64
  return
}
