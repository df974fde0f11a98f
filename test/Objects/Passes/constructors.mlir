// Tail recursion modulo constructors.

// RUN: pare-opt %s --rc-insert --rc-reuse --eliminate-tail-recursion --rc-verify -o %t
// RUN: sed '/func @main/,$d' %t | FileCheck %s --implicit-check-not='call @'
// RUN: %limited pare run -O0 --check-rc %s | FileCheck %s --check-prefix=OUT --match-full-lines
// RUN: %limited pare run -O0 --check-rc %t | FileCheck %s --check-prefix=OUT --match-full-lines

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
rc.type @Tree { Leaf, Node(!rc.ref<@Tree>, i64, !rc.ref<@Tree>) }
rc.type @Chain { End, Link(!rc.ref<@Wrapper>) }
rc.type @Wrapper { Of(i64, !rc.ref<@Chain>) }
!List = !rc.ref<@List>
!Tree = !rc.ref<@Tree>
!Chain = !rc.ref<@Chain>
!Wrapper = !rc.ref<@Wrapper>

// CHECK-LABEL: func @double
// CHECK: rc.context.empty
// CHECK: %[[TOKEN:.*]] = rc.unpack %{{.*}} as @Cons
// CHECK: %[[CELL:.*]] = rc.new @List::@Cons({{.*}}) in %[[TOKEN]]
// CHECK-NEXT: rc.context.extend %{{.*}}, %[[CELL]] as @Cons[1]
// CHECK: %[[WHOLE:.*]] = rc.context.fill
// CHECK-NEXT: return %[[WHOLE]]
func.func @double(%xs: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %tail = func.call @double(%rest) : (!List) -> !List
    %y = arith.addi %x, %x : i64
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

// The fields of a borrowed list need no counts.
// CHECK-LABEL: func @append
// CHECK-NOT: {{rc.retain|rc.release}}
// CHECK: rc.context.fill
func.func @append(%xs: !List, %ys: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %ys : !List }
  case @Cons(%x: i64, %rest: !List) {
    %tail = func.call @append(%rest, %ys) : (!List, !List) -> !List
    %cell = rc.new @List::@Cons(%x, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

// The hole differs from one call to the other.
// CHECK-LABEL: func @insert
// CHECK-DAG: rc.context.extend {{.*}} as @Node[0]
// CHECK-DAG: rc.context.extend {{.*}} as @Node[2]
func.func @insert(%tree: !Tree {rc.owned}, %key: i64) -> !Tree attributes {rc.implicit} {
  %r = rc.match %tree : !Tree -> !Tree
  case @Leaf {
    %node = rc.new @Tree::@Node(%tree, %key, %tree : !Tree, i64, !Tree)
    rc.yield %node : !Tree
  }
  case @Node(%left: !Tree, %own: i64, %right: !Tree) {
    %less = arith.cmpi slt, %key, %own : i64
    %either = scf.if %less -> !Tree {
      %child = func.call @insert(%left, %key) : (!Tree, i64) -> !Tree
      %node = rc.new @Tree::@Node(%child, %own, %right : !Tree, i64, !Tree)
      scf.yield %node : !Tree
    } else {
      %child = func.call @insert(%right, %key) : (!Tree, i64) -> !Tree
      %node = rc.new @Tree::@Node(%left, %own, %child : !Tree, i64, !Tree)
      scf.yield %node : !Tree
    }
    rc.yield %either : !Tree
  }
  return %r : !Tree
}

// The first call is followed by another, and stays.
// CHECK-LABEL: func @flatten
// CHECK: call @flatten
func.func @flatten(%tree: !Tree, %after: !List {rc.owned}) -> !List attributes {rc.implicit} {
  %r = rc.match %tree : !Tree -> !List
  case @Leaf { rc.yield %after : !List }
  case @Node(%left: !Tree, %key: i64, %right: !Tree) {
    %tail = func.call @flatten(%right, %after) : (!Tree, !List) -> !List
    %cell = rc.new @List::@Cons(%key, %tail : i64, !List)
    %all = func.call @flatten(%left, %cell) : (!Tree, !List) -> !List
    rc.yield %all : !List
  }
  return %r : !List
}

// The outer constructor goes into the hole first.
// CHECK-LABEL: func @wrap
// CHECK: %[[OUTER:.*]] = rc.context.extend {{.*}} as @Link[0]
// CHECK-NEXT: rc.context.extend %[[OUTER]], {{.*}} as @Of[1]
func.func @wrap(%xs: !List) -> !Chain attributes {rc.implicit} {
  %end = rc.new @Chain::@End
  %r = rc.match %xs : !List -> !Chain
  case @Nil { rc.yield %end : !Chain }
  case @Cons(%x: i64, %rest: !List) {
    %tail = func.call @wrap(%rest) : (!List) -> !Chain
    %wrapper = rc.new @Wrapper::@Of(%x, %tail : i64, !Chain)
    %link = rc.new @Chain::@Link(%wrapper : !Wrapper)
    rc.yield %link : !Chain
  }
  return %r : !Chain
}

// A context and a sum, side by side.
// CHECK-LABEL: func @unwrap
// CHECK: rc.context.fill
func.func @unwrap(%chain: !Chain {rc.owned}) -> (!List, i64) attributes {rc.implicit} {
  %nil = rc.new @List::@Nil
  %zero = arith.constant 0 : i64
  %r:2 = rc.match %chain : !Chain -> (!List, i64)
  case @End { rc.yield %nil, %zero : !List, i64 }
  case @Link(%wrapper: !Wrapper) {
    %x = rc.field %wrapper as @Of[0] : !Wrapper -> i64
    %rest = rc.field %wrapper as @Of[1] : !Wrapper -> !Chain
    %tail, %others = func.call @unwrap(%rest) : (!Chain) -> (!List, i64)
    %cell = rc.new @List::@Cons(%x, %tail : i64, !List)
    %sum = arith.addi %x, %others : i64
    rc.yield %cell, %sum : !List, i64
  }
  return %r#0, %r#1 : !List, i64
}

// CHECK-LABEL: func @show
func.func @show(%xs: !List) attributes {rc.implicit} {
  rc.match %xs : !List
  case @Nil { vector.print punctuation <newline> }
  case @Cons(%x: i64, %rest: !List) {
    vector.print %x : i64 punctuation <comma>
    func.call @show(%rest) : (!List) -> ()
  }
  return
}

func.func @main() attributes {rc.implicit} {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %c5 = arith.constant 5 : i64
  %nil = rc.new @List::@Nil
  %leaf = rc.new @Tree::@Leaf
  // The keys are 3, 1, 4, 2 and 0.
  %tree = scf.for %i = %c0 to %c5 step %c1 iter_args(%so_far = %leaf) -> !Tree : i64 {
    %step = arith.muli %i, %c3 : i64
    %next = arith.addi %step, %c3 : i64
    %key = arith.remui %next, %c5 : i64
    %larger = func.call @insert(%so_far, %key) : (!Tree, i64) -> !Tree
    scf.yield %larger : !Tree
  }
  %other = call @insert(%tree, %c1) : (!Tree, i64) -> !Tree
  %xs = call @flatten(%tree, %nil) : (!Tree, !List) -> !List
  %ys = call @flatten(%other, %nil) : (!Tree, !List) -> !List
  %doubled = call @double(%xs) : (!List) -> !List
  %both = call @append(%xs, %doubled) : (!List, !List) -> !List
  // OUT: 0, 1, 2, 3, 4, 0, 2, 4, 6, 8,
  call @show(%both) : (!List) -> ()
  %chain = call @wrap(%ys) : (!List) -> !Chain
  %zs, %sum = call @unwrap(%chain) : (!Chain) -> (!List, i64)
  %in_place = call @double(%zs) : (!List) -> !List
  %empty = call @double(%nil) : (!List) -> !List
  %same = call @append(%empty, %in_place) : (!List, !List) -> !List
  // OUT-NEXT: 0, 2, 2, 4, 6, 8,
  call @show(%same) : (!List) -> ()
  // OUT-NEXT: 11
  vector.print %sum : i64
  return
}
