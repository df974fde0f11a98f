// pare.tailrec with constructors and closures. The verdict is the same in the pipelines.

// RUN: pare-opt %s --split-input-file --verify-diagnostics --rc-insert --eliminate-tail-recursion -o /dev/null
// RUN: pare-opt %s --split-input-file --verify-diagnostics --pare-optimize -o /dev/null
// RUN: pare-opt %s --split-input-file --verify-diagnostics --pare-to-llvm -o /dev/null

rc.type @Tree { Leaf, Node(!rc.ref<@Tree>, !rc.ref<@Tree>) }
!Tree = !rc.ref<@Tree>

// Only the first call is at fault.
// expected-note @below {{@mirror is marked 'pare.tailrec'}}
func.func @mirror(%tree: !Tree {rc.owned}) -> !Tree attributes {rc.implicit, pare.tailrec} {
  %r = rc.match %tree : !Tree -> !Tree
  case @Leaf { rc.yield %tree : !Tree }
  case @Node(%left: !Tree, %right: !Tree) {
    // expected-error @below {{this recursive call keeps @mirror from running in constant stack: 'func.call' follows it}}
    %a = func.call @mirror(%right) : (!Tree) -> !Tree
    %b = func.call @mirror(%left) : (!Tree) -> !Tree
    %node = rc.new @Tree::@Node(%a, %b : !Tree, !Tree)
    rc.yield %node : !Tree
  }
  return %r : !Tree
}

// -----

// expected-note @below {{@again is marked}}
func.func @again(%x: i64, %f: !rc.closure<(i8) -> ()>, %y: i8) attributes {rc.implicit, pare.tailrec} {
  %self = rc.closure @again(%x, %f : i64, !rc.closure<(i8) -> ()>) : !rc.closure<(i8) -> ()>
  // expected-error @below {{it goes through a pointer that may lead back here}}
  rc.apply %self(%y) : !rc.closure<(i8) -> ()>
  return
}

// -----

// The promise covers what a closure may call.
// expected-note @below {{@applies is marked}}
func.func @applies(%f: !rc.closure<() -> ()>) attributes {rc.implicit, pare.tailrec} {
  rc.apply %f() : !rc.closure<() -> ()>
  return
}

func.func @deep(%x: i8) {
  // expected-error @below {{'vector.print' follows it}}
  call @deep(%x) : (i8) -> ()
  vector.print %x : i8
  return
}

func.func @makes(%x: i8) -> !rc.closure<() -> ()> {
  %f = rc.closure @deep(%x : i8) : !rc.closure<() -> ()>
  return %f : !rc.closure<() -> ()>
}

// -----

rc.type @List { Nil, Cons(i64, !rc.ref<@List>) }
!List = !rc.ref<@List>

// No closure of this type leads back.
func.func @map(%f: !rc.closure<(i64) -> i64>, %xs: !List) -> !List attributes {rc.implicit, pare.tailrec} {
  %r = rc.match %xs : !List -> !List
  case @Nil { rc.yield %xs : !List }
  case @Cons(%x: i64, %rest: !List) {
    %y = rc.apply %f(%x) : !rc.closure<(i64) -> i64>
    %tail = func.call @map(%f, %rest) : (!rc.closure<(i64) -> i64>, !List) -> !List
    %cell = rc.new @List::@Cons(%y, %tail : i64, !List)
    rc.yield %cell : !List
  }
  return %r : !List
}

func.func @partial(%f: !rc.closure<(i64) -> i64>) -> !rc.closure<(!List) -> !List> attributes {rc.implicit} {
  %g = rc.closure @map(%f : !rc.closure<(i64) -> i64>) : !rc.closure<(!List) -> !List>
  return %g : !rc.closure<(!List) -> !List>
}
