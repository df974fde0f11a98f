// Lists all ways to place SIZE queens. A board lists their columns, and boards share their tails.

rc.type @Board { Empty, Queen(i32, !rc.ref<@Board>) }
rc.type @Boards { Nil, Cons(!rc.ref<@Board>, !rc.ref<@Boards>) }
!Board = !rc.ref<@Board>
!Boards = !rc.ref<@Boards>

func.func private @is_safe(%column: i32, %distance: i32, %board: !Board) -> i1
    attributes {rc.implicit} {
  %true = arith.constant true
  %false = arith.constant false
  %c1 = arith.constant 1 : i32
  %result = rc.match %board : !Board -> i1
  case @Empty { rc.yield %true : i1 }
  case @Queen(%other: i32, %rest: !Board) {
    %right = arith.addi %other, %distance : i32
    %left = arith.subi %other, %distance : i32
    %straight = arith.cmpi eq, %column, %other : i32
    %rising = arith.cmpi eq, %column, %right : i32
    %falling = arith.cmpi eq, %column, %left : i32
    %either = arith.ori %straight, %rising : i1
    %attacked = arith.ori %either, %falling : i1
    %safe = scf.if %attacked -> i1 {
      scf.yield %false : i1
    } else {
      %further = arith.addi %distance, %c1 : i32
      %others = func.call @is_safe(%column, %further, %rest) : (i32, i32, !Board) -> i1
      scf.yield %others : i1
    }
    rc.yield %safe : i1
  }
  return %result : i1
}

// Adds to %found each safe extension of %board by a column from 1 to %column.
func.func private @place(%column: i32, %board: !Board, %found: !Boards) -> !Boards
    attributes {rc.implicit} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %done = arith.cmpi eq, %column, %c0 : i32
  %result = scf.if %done -> !Boards {
    scf.yield %found : !Boards
  } else {
    %safe = func.call @is_safe(%column, %c1, %board) : (i32, i32, !Board) -> i1
    %more = scf.if %safe -> !Boards {
      %extended = rc.new @Board::@Queen(%column, %board : i32, !Board)
      %cell = rc.new @Boards::@Cons(%extended, %found : !Board, !Boards)
      scf.yield %cell : !Boards
    } else {
      scf.yield %found : !Boards
    }
    %next = arith.subi %column, %c1 : i32
    %rest = func.call @place(%next, %board, %more) : (i32, !Board, !Boards) -> !Boards
    scf.yield %rest : !Boards
  }
  return %result : !Boards
}

func.func private @extend(%n: i32, %boards: !Boards, %found: !Boards) -> !Boards
    attributes {rc.implicit} {
  %result = rc.match %boards : !Boards -> !Boards
  case @Nil { rc.yield %found : !Boards }
  case @Cons(%board: !Board, %rest: !Boards) {
    %more = func.call @place(%n, %board, %found) : (i32, !Board, !Boards) -> !Boards
    %all = func.call @extend(%n, %rest, %more) : (i32, !Boards, !Boards) -> !Boards
    rc.yield %all : !Boards
  }
  return %result : !Boards
}

func.func private @solve(%n: i32, %rows: i32) -> !Boards attributes {rc.implicit} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %nil = rc.new @Boards::@Nil
  %none = arith.cmpi eq, %rows, %c0 : i32
  %result = scf.if %none -> !Boards {
    %empty = rc.new @Board::@Empty
    %one = rc.new @Boards::@Cons(%empty, %nil : !Board, !Boards)
    scf.yield %one : !Boards
  } else {
    %fewer = arith.subi %rows, %c1 : i32
    %partial = func.call @solve(%n, %fewer) : (i32, i32) -> !Boards
    %all = func.call @extend(%n, %partial, %nil) : (i32, !Boards, !Boards) -> !Boards
    scf.yield %all : !Boards
  }
  return %result : !Boards
}

func.func private @length(%boards: !Boards, %count: i64) -> i64 attributes {rc.implicit} {
  %c1 = arith.constant 1 : i64
  %result = rc.match %boards : !Boards -> i64
  case @Nil { rc.yield %count : i64 }
  case @Cons(%board: !Board, %rest: !Boards) {
    %next = arith.addi %count, %c1 : i64
    %all = func.call @length(%rest, %next) : (!Boards, i64) -> i64
    rc.yield %all : i64
  }
  return %result : i64
}

func.func private @atol(!llvm.ptr) -> i64

func.func @main(%argc: i32, %argv: !llvm.ptr) attributes {rc.implicit} {
  %slot = llvm.getelementptr %argv[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.ptr
  %text = llvm.load %slot : !llvm.ptr -> !llvm.ptr
  %size = call @atol(%text) : (!llvm.ptr) -> i64
  %c0 = arith.constant 0 : i64
  %n = arith.trunci %size : i64 to i32
  %boards = call @solve(%n, %n) : (i32, i32) -> !Boards
  %count = call @length(%boards, %c0) : (!Boards, i64) -> i64
  vector.print %count : i64
  return
}
