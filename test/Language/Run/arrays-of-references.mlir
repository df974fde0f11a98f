// An array counts what it gains and releases what it loses. A mistake shows as
// a leak or a use after free.

// RUN: cat %s %printers > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

rc.type @Tree { Node(!rc.array<!rc.ref<@Tree>>) }
!String = !rc.array<i8>
!Words = !rc.array<!String>
!Tree = !rc.ref<@Tree>
!Trees = !rc.array<!Tree>

// A word for each letter.
func.func @split(%text: !String) -> !Words attributes {rc.implicit, no_inline} {
  %c1 = arith.constant 1 : index
  %none = rc.constant [] : !Words
  %n = rc.array.length %text : !String
  %all = affine.for %i = 0 to %n iter_args(%some = %none) -> !Words {
    %letter = rc.array.get %text[%i] : !String
    %word = rc.array.new %c1, %letter : !String
    %more = rc.array.append %some, %word : !Words
    affine.yield %more : !Words
  }
  return %all : !Words
}

// CHECK-LABEL: updates
func.func @updates() attributes {rc.implicit} {
  vector.print str "updates\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %many = arith.constant 1000 : index
  %abc = rc.constant "abc" : !String
  %xyz = rc.constant "xyz" : !String
  %shared = call @split(%abc) : (!String) -> !Words
  %source = call @split(%xyz) : (!String) -> !Words

  // Each op works on a shared array first, and then on its unique result.
  // CHECK-NEXT: ( 'a' 'y' 'x' 'y' 'z' )
  %copied = rc.array.copy %shared[%c1], %source[%c1], %c1 : !Words
  %recopied = rc.array.copy %copied[%c2], %source[%c0], %c3 : !Words
  call @print_texts(%recopied) : (!Words) -> ()
  // CHECK-NEXT: ( 'a' )
  %two = rc.array.truncate %shared, %c2 : !Words
  %one = rc.array.truncate %two, %c1 : !Words
  call @print_texts(%one) : (!Words) -> ()
  // CHECK-NEXT: ( 'a' 'b' 'c' )
  %roomy = rc.array.reserve %shared, %c3 : !Words
  %roomier = rc.array.reserve %roomy, %many : !Words
  call @print_texts(%roomier) : (!Words) -> ()
  // CHECK-NEXT: ( 'a' 'b' 'c' 'abc' 'a' )
  %four = rc.array.append %shared, %abc : !Words
  %own = rc.array.get %four[%c0] : !Words
  %five = rc.array.append %four, %own : !Words
  call @print_texts(%five) : (!Words) -> ()
  // CHECK-NEXT: ( 'a' 'b' 'c' )
  call @print_texts(%shared) : (!Words) -> ()
  // CHECK-NEXT: ( 'x' 'y' 'z' )
  call @print_texts(%source) : (!Words) -> ()
  return
}

// CHECK-LABEL: onto itself
// CHECK-NEXT: ( 'a' 'a' 'b' 'c' )
// CHECK-NEXT: ( 'b' 'c' 'b' 'c' )
func.func @onto_itself() attributes {rc.implicit} {
  vector.print str "onto itself\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %abc = rc.constant "abc" : !String
  %words = call @split(%abc) : (!String) -> !Words
  %up = rc.array.copy %words[%c1], %words[%c0], %c3 : !Words
  call @print_texts(%up) : (!Words) -> ()
  %down = rc.array.copy %up[%c0], %up[%c2], %c2 : !Words
  call @print_texts(%down) : (!Words) -> ()
  return
}

// The element outlives its place in the array.
// CHECK-LABEL: pop
// CHECK-NEXT: ( 'a' 'b' )
// CHECK-NEXT: 'c'
func.func @pop() attributes {rc.implicit} {
  vector.print str "pop\n"
  %c2 = arith.constant 2 : index
  %abc = rc.constant "abc" : !String
  %words = call @split(%abc) : (!String) -> !Words
  %last = rc.array.get %words[%c2] : !Words
  %rest = rc.array.truncate %words, %c2 : !Words
  call @print_texts(%rest) : (!Words) -> ()
  call @print_text(%last) : (!String) -> ()
  return
}

// Only the element that the copy overwrites holds its source.
// CHECK-LABEL: source inside
// CHECK-NEXT: 2
func.func @source_inside() attributes {rc.implicit} {
  vector.print str "source inside\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = rc.constant [] : !Trees
  %leaf = rc.new @Tree::@Node(%none : !Trees)
  %leaves = rc.array.new %c2, %leaf : !Trees
  %node = rc.new @Tree::@Node(%leaves : !Trees)
  %forest = rc.array.new %c1, %node : !Trees
  %flat = call @promote_children(%forest) : (!Trees) -> !Trees
  %n = rc.array.length %flat : !Trees
  vector.print %n : index
  return
}

func.func @promote_children(%forest: !Trees {rc.owned}) -> !Trees attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %first = rc.array.get %forest[%c0] : !Trees
  %children = rc.field %first as @Node[0] : !Tree -> !Trees
  %n = rc.array.length %children : !Trees
  %flat = rc.array.copy %forest[%c0], %children[%c0], %n : !Trees
  return %flat : !Trees
}

func.func @main() {
  call @updates() : () -> ()
  call @onto_itself() : () -> ()
  call @pop() : () -> ()
  call @source_inside() : () -> ()
  return
}
