// A persistent search tree. As written, an insertion copies the path to its
// key. Pare copies only the nodes that another version of the tree still
// holds, so the earlier version that @main keeps stays as it was.

rc.type @Tree { Leaf, Node(!rc.ref<@Tree>, i64, !rc.ref<@Tree>) }
!Tree = !rc.ref<@Tree>

func.func private @insert(%tree: !Tree, %new: i64) -> !Tree attributes {rc.implicit} {
  %result = rc.match %tree : !Tree -> !Tree
  case @Leaf {
    %node = rc.new @Tree::@Node(%tree, %new, %tree : !Tree, i64, !Tree)
    rc.yield %node : !Tree
  }
  case @Node(%left: !Tree, %key: i64, %right: !Tree) {
    %is_less = arith.cmpi slt, %new, %key : i64
    %node = scf.if %is_less -> !Tree {
      %larger = func.call @insert(%left, %new) : (!Tree, i64) -> !Tree
      %node = rc.new @Tree::@Node(%larger, %key, %right : !Tree, i64, !Tree)
      scf.yield %node : !Tree
    } else {
      %larger = func.call @insert(%right, %new) : (!Tree, i64) -> !Tree
      %node = rc.new @Tree::@Node(%left, %key, %larger : !Tree, i64, !Tree)
      scf.yield %node : !Tree
    }
    rc.yield %node : !Tree
  }
  return %result : !Tree
}

// Inserts the keys 7919 * i mod 10007, for %first <= i < %end.
func.func private @insert_all(%tree: !Tree, %first: i64, %end: i64) -> !Tree
    attributes {rc.implicit} {
  %one = arith.constant 1 : i64
  %factor = arith.constant 7919 : i64
  %prime = arith.constant 10007 : i64
  %result = scf.for %i = %first to %end step %one
      iter_args(%before = %tree) -> !Tree : i64 {
    %product = arith.muli %i, %factor : i64
    %key = arith.remsi %product, %prime : i64
    %after = func.call @insert(%before, %key) : (!Tree, i64) -> !Tree
    scf.yield %after : !Tree
  }
  return %result : !Tree
}

// How many keys are less than %limit.
func.func private @rank(%tree: !Tree, %limit: i64) -> i64 attributes {rc.implicit} {
  %result = rc.match %tree : !Tree -> i64
  case @Leaf {
    %zero = arith.constant 0 : i64
    rc.yield %zero : i64
  }
  case @Node(%left: !Tree, %key: i64, %right: !Tree) {
    %on_left = func.call @rank(%left, %limit) : (!Tree, i64) -> i64
    %is_less = arith.cmpi slt, %key, %limit : i64
    %count = scf.if %is_less -> i64 {
      %one = arith.constant 1 : i64
      %so_far = arith.addi %on_left, %one : i64
      %on_right = func.call @rank(%right, %limit) : (!Tree, i64) -> i64
      %all = arith.addi %so_far, %on_right : i64
      scf.yield %all : i64
    } else {
      scf.yield %on_left : i64
    }
    rc.yield %count : i64
  }
  return %result : i64
}

func.func @main() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %some = arith.constant 1000 : i64
  %all = arith.constant 10007 : i64
  %limit = arith.constant 5000 : i64

  %empty = rc.new @Tree::@Leaf
  %earlier = call @insert_all(%empty, %zero, %some) : (!Tree, i64, i64) -> !Tree
  %later = call @insert_all(%earlier, %some, %all) : (!Tree, i64, i64) -> !Tree

  %in_earlier = call @rank(%earlier, %limit) : (!Tree, i64) -> i64
  vector.print %in_earlier : i64
  %in_later = call @rank(%later, %limit) : (!Tree, i64) -> i64
  vector.print %in_later : i64
  return
}
