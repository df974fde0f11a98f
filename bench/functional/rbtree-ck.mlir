// The insertions of rbtree.mlir, with every fifth version of the tree kept in a list.

// A node has whether it is red, its left child, a key, a value and its right child.
rc.type @Tree { Leaf, Node(i1, !rc.ref<@Tree>, i32, i1, !rc.ref<@Tree>) }
rc.type @Trees { Nil, Cons(!rc.ref<@Tree>, !rc.ref<@Trees>) }
!Tree = !rc.ref<@Tree>
!Trees = !rc.ref<@Trees>
!Step = !rc.closure<(i64, i32, i1) -> i64>

func.func private @is_red(%t: !Tree) -> i1 attributes {rc.implicit} {
  %false = arith.constant false
  %result = rc.match %t : !Tree -> i1
  case @Leaf { rc.yield %false : i1 }
  case @Node(%red: i1, %l: !Tree, %k: i32, %v: i1, %r: !Tree) { rc.yield %red : i1 }
  return %result : i1
}

// A black node over %l, which is red and may have a red child.
func.func private @balance_left(%l: !Tree, %k: i32, %v: i1, %r: !Tree) -> !Tree
    attributes {rc.implicit} {
  %red = arith.constant true
  %black = arith.constant false
  %result = rc.match %l : !Tree -> !Tree
  case @Leaf {
    %leaf = rc.new @Tree::@Leaf
    rc.yield %leaf : !Tree
  }
  case @Node(%color: i1, %ly: !Tree, %ky: i32, %vy: i1, %ry: !Tree) {
    %outer = func.call @is_red(%ly) : (!Tree) -> i1
    %balanced = scf.if %outer -> !Tree {
      %lx = rc.field %ly as @Node[1] : !Tree -> !Tree
      %kx = rc.field %ly as @Node[2] : !Tree -> i32
      %vx = rc.field %ly as @Node[3] : !Tree -> i1
      %rx = rc.field %ly as @Node[4] : !Tree -> !Tree
      %a = rc.new @Tree::@Node(%black, %lx, %kx, %vx, %rx : i1, !Tree, i32, i1, !Tree)
      %b = rc.new @Tree::@Node(%black, %ry, %k, %v, %r : i1, !Tree, i32, i1, !Tree)
      %top = rc.new @Tree::@Node(%red, %a, %ky, %vy, %b : i1, !Tree, i32, i1, !Tree)
      scf.yield %top : !Tree
    } else {
      %inner = func.call @is_red(%ry) : (!Tree) -> i1
      %other = scf.if %inner -> !Tree {
        %lx = rc.field %ry as @Node[1] : !Tree -> !Tree
        %kx = rc.field %ry as @Node[2] : !Tree -> i32
        %vx = rc.field %ry as @Node[3] : !Tree -> i1
        %rx = rc.field %ry as @Node[4] : !Tree -> !Tree
        %a = rc.new @Tree::@Node(%black, %ly, %ky, %vy, %lx : i1, !Tree, i32, i1, !Tree)
        %b = rc.new @Tree::@Node(%black, %rx, %k, %v, %r : i1, !Tree, i32, i1, !Tree)
        %top = rc.new @Tree::@Node(%red, %a, %kx, %vx, %b : i1, !Tree, i32, i1, !Tree)
        scf.yield %top : !Tree
      } else {
        %a = rc.new @Tree::@Node(%red, %ly, %ky, %vy, %ry : i1, !Tree, i32, i1, !Tree)
        %top = rc.new @Tree::@Node(%black, %a, %k, %v, %r : i1, !Tree, i32, i1, !Tree)
        scf.yield %top : !Tree
      }
      scf.yield %other : !Tree
    }
    rc.yield %balanced : !Tree
  }
  return %result : !Tree
}

// A black node over %r, which is red and may have a red child.
func.func private @balance_right(%l: !Tree, %k: i32, %v: i1, %r: !Tree) -> !Tree
    attributes {rc.implicit} {
  %red = arith.constant true
  %black = arith.constant false
  %result = rc.match %r : !Tree -> !Tree
  case @Leaf {
    %leaf = rc.new @Tree::@Leaf
    rc.yield %leaf : !Tree
  }
  case @Node(%color: i1, %ly: !Tree, %ky: i32, %vy: i1, %ry: !Tree) {
    %inner = func.call @is_red(%ly) : (!Tree) -> i1
    %balanced = scf.if %inner -> !Tree {
      %lx = rc.field %ly as @Node[1] : !Tree -> !Tree
      %kx = rc.field %ly as @Node[2] : !Tree -> i32
      %vx = rc.field %ly as @Node[3] : !Tree -> i1
      %rx = rc.field %ly as @Node[4] : !Tree -> !Tree
      %a = rc.new @Tree::@Node(%black, %l, %k, %v, %lx : i1, !Tree, i32, i1, !Tree)
      %b = rc.new @Tree::@Node(%black, %rx, %ky, %vy, %ry : i1, !Tree, i32, i1, !Tree)
      %top = rc.new @Tree::@Node(%red, %a, %kx, %vx, %b : i1, !Tree, i32, i1, !Tree)
      scf.yield %top : !Tree
    } else {
      %outer = func.call @is_red(%ry) : (!Tree) -> i1
      %other = scf.if %outer -> !Tree {
        %lx = rc.field %ry as @Node[1] : !Tree -> !Tree
        %kx = rc.field %ry as @Node[2] : !Tree -> i32
        %vx = rc.field %ry as @Node[3] : !Tree -> i1
        %rx = rc.field %ry as @Node[4] : !Tree -> !Tree
        %a = rc.new @Tree::@Node(%black, %l, %k, %v, %ly : i1, !Tree, i32, i1, !Tree)
        %b = rc.new @Tree::@Node(%black, %lx, %kx, %vx, %rx : i1, !Tree, i32, i1, !Tree)
        %top = rc.new @Tree::@Node(%red, %a, %ky, %vy, %b : i1, !Tree, i32, i1, !Tree)
        scf.yield %top : !Tree
      } else {
        %b = rc.new @Tree::@Node(%red, %ly, %ky, %vy, %ry : i1, !Tree, i32, i1, !Tree)
        %top = rc.new @Tree::@Node(%black, %l, %k, %v, %b : i1, !Tree, i32, i1, !Tree)
        scf.yield %top : !Tree
      }
      scf.yield %other : !Tree
    }
    rc.yield %balanced : !Tree
  }
  return %result : !Tree
}

func.func private @descend(%t: !Tree, %key: i32, %value: i1) -> !Tree attributes {rc.implicit} {
  %true = arith.constant true
  %false = arith.constant false
  %result = rc.match %t : !Tree -> !Tree
  case @Leaf {
    %leaf = rc.new @Tree::@Leaf
    %node = rc.new @Tree::@Node(%true, %leaf, %key, %value, %leaf : i1, !Tree, i32, i1, !Tree)
    rc.yield %node : !Tree
  }
  case @Node(%red: i1, %l: !Tree, %k: i32, %v: i1, %r: !Tree) {
    %less = arith.cmpi ult, %key, %k : i32
    %changed = scf.if %less -> !Tree {
      %rotates = scf.if %red -> i1 {
        scf.yield %false : i1
      } else {
        %child = func.call @is_red(%l) : (!Tree) -> i1
        scf.yield %child : i1
      }
      %left = scf.if %rotates -> !Tree {
        %below = func.call @descend(%l, %key, %value) : (!Tree, i32, i1) -> !Tree
        %node = func.call @balance_left(%below, %k, %v, %r) : (!Tree, i32, i1, !Tree) -> !Tree
        scf.yield %node : !Tree
      } else {
        %below = func.call @descend(%l, %key, %value) : (!Tree, i32, i1) -> !Tree
        %node = rc.new @Tree::@Node(%red, %below, %k, %v, %r : i1, !Tree, i32, i1, !Tree)
        scf.yield %node : !Tree
      }
      scf.yield %left : !Tree
    } else {
      %greater = arith.cmpi ugt, %key, %k : i32
      %other = scf.if %greater -> !Tree {
        %rotates = scf.if %red -> i1 {
          scf.yield %false : i1
        } else {
          %child = func.call @is_red(%r) : (!Tree) -> i1
          scf.yield %child : i1
        }
        %right = scf.if %rotates -> !Tree {
          %below = func.call @descend(%r, %key, %value) : (!Tree, i32, i1) -> !Tree
          %node = func.call @balance_right(%l, %k, %v, %below) : (!Tree, i32, i1, !Tree) -> !Tree
          scf.yield %node : !Tree
        } else {
          %below = func.call @descend(%r, %key, %value) : (!Tree, i32, i1) -> !Tree
          %node = rc.new @Tree::@Node(%red, %l, %k, %v, %below : i1, !Tree, i32, i1, !Tree)
          scf.yield %node : !Tree
        }
        scf.yield %right : !Tree
      } else {
        %node = rc.new @Tree::@Node(%red, %l, %key, %value, %r : i1, !Tree, i32, i1, !Tree)
        scf.yield %node : !Tree
      }
      scf.yield %other : !Tree
    }
    rc.yield %changed : !Tree
  }
  return %result : !Tree
}

func.func private @insert(%t: !Tree, %key: i32, %value: i1) -> !Tree attributes {rc.implicit} {
  %black = arith.constant false
  %root = call @descend(%t, %key, %value) : (!Tree, i32, i1) -> !Tree
  %result = rc.match %root : !Tree -> !Tree
  case @Leaf { rc.yield %root : !Tree }
  case @Node(%red: i1, %l: !Tree, %k: i32, %v: i1, %r: !Tree) {
    %node = rc.new @Tree::@Node(%black, %l, %k, %v, %r : i1, !Tree, i32, i1, !Tree)
    rc.yield %node : !Tree
  }
  return %result : !Tree
}

func.func private @fold(%f: !Step, %t: !Tree, %sum: i64) -> i64 attributes {rc.implicit} {
  %result = rc.match %t : !Tree -> i64
  case @Leaf { rc.yield %sum : i64 }
  case @Node(%red: i1, %l: !Tree, %k: i32, %v: i1, %r: !Tree) {
    %before = func.call @fold(%f, %l, %sum) : (!Step, !Tree, i64) -> i64
    %here = rc.apply %f(%before, %k, %v) : !Step
    %after = func.call @fold(%f, %r, %here) : (!Step, !Tree, i64) -> i64
    rc.yield %after : i64
  }
  return %result : i64
}

func.func private @mix(%sum: i64, %key: i32, %value: i1) -> i64 attributes {rc.implicit} {
  %c31 = arith.constant 31 : i64
  %wide = arith.extui %key : i32 to i64
  %scaled = arith.muli %sum, %c31 : i64
  %mixed = arith.addi %scaled, %wide : i64
  %result = arith.select %value, %mixed, %sum : i64
  return %result : i64
}

// The last version comes first.
func.func private @build(%n: i32, %t: !Tree, %kept: !Trees) -> !Trees attributes {rc.implicit} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %c10 = arith.constant 10 : i32
  %done = arith.cmpi eq, %n, %c0 : i32
  %result = scf.if %done -> !Trees {
    scf.yield %kept : !Trees
  } else {
    %key = arith.subi %n, %c1 : i32
    %digit = arith.remui %key, %c10 : i32
    %value = arith.cmpi eq, %digit, %c0 : i32
    %next = func.call @insert(%t, %key, %value) : (!Tree, i32, i1) -> !Tree
    %phase = arith.remui %key, %c5 : i32
    %keeps = arith.cmpi eq, %phase, %c0 : i32
    %more = scf.if %keeps -> !Trees {
      %cell = rc.new @Trees::@Cons(%next, %kept : !Tree, !Trees)
      scf.yield %cell : !Trees
    } else {
      scf.yield %kept : !Trees
    }
    %rest = func.call @build(%key, %next, %more) : (i32, !Tree, !Trees) -> !Trees
    scf.yield %rest : !Trees
  }
  return %result : !Trees
}

func.func private @mix_roots(%trees: !Trees, %sum: i64) -> i64 attributes {rc.implicit} {
  %true = arith.constant true
  %result = rc.match %trees : !Trees -> i64
  case @Nil { rc.yield %sum : i64 }
  case @Cons(%t: !Tree, %rest: !Trees) {
    %here = rc.match %t : !Tree -> i64
    case @Leaf { rc.yield %sum : i64 }
    case @Node(%red: i1, %l: !Tree, %k: i32, %v: i1, %r: !Tree) {
      %mixed = func.call @mix(%sum, %k, %true) : (i64, i32, i1) -> i64
      rc.yield %mixed : i64
    }
    %after = func.call @mix_roots(%rest, %here) : (!Trees, i64) -> i64
    rc.yield %after : i64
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
  %leaf = rc.new @Tree::@Leaf
  %nil = rc.new @Trees::@Nil
  %trees = call @build(%n, %leaf, %nil) : (i32, !Tree, !Trees) -> !Trees
  %last = rc.match %trees : !Trees -> i64
  case @Nil { rc.yield %c0 : i64 }
  case @Cons(%tree: !Tree, %older: !Trees) {
    %mix = rc.closure @mix : !Step
    %folded = func.call @fold(%mix, %tree, %c0) : (!Step, !Tree, i64) -> i64
    rc.yield %folded : i64
  }
  %sum = call @mix_roots(%trees, %last) : (!Trees, i64) -> i64
  vector.print %sum : i64
  return
}
