// Each way to grow or shrink an array of scalars, when it is unique and when it
// is shared.

// RUN: cat %s %printers > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

!String = !rc.array<i8>

func.func @abc() -> !String attributes {rc.implicit, no_inline} {
  %text = rc.constant "abc" : !String
  %copy = call @fresh(%text) : (!String) -> !String
  return %copy : !String
}

// With spare room, only the count keeps an update from working in place.
func.func @roomy_abc() -> !String attributes {rc.implicit, no_inline} {
  %c100 = arith.constant 100 : index
  %text = call @abc() : () -> !String
  %roomy = rc.array.reserve %text, %c100 : !String
  return %roomy : !String
}

// CHECK-LABEL: append
// CHECK-NEXT: 'abcx'
// CHECK-NEXT: 'abcyx'
// CHECK-NEXT: 'abc'
func.func @append() attributes {rc.implicit} {
  vector.print str "append\n"
  %x = arith.constant 120 : i8
  %y = arith.constant 121 : i8
  %shared = call @roomy_abc() : () -> !String
  %with_x = rc.array.append %shared, %x : !String
  %with_y = rc.array.append %shared, %y : !String
  %with_both = rc.array.append %with_y, %x : !String
  call @print_text(%with_x) : (!String) -> ()
  call @print_text(%with_both) : (!String) -> ()
  call @print_text(%shared) : (!String) -> ()
  return
}

// Copies digits into a full array, one with room, and a shared one.
func.func @copy_digits(%at: index, %from: index, %n: index) attributes {rc.implicit, no_inline} {
  %digits = rc.constant "0123456789" : !String
  %full = call @abc() : () -> !String
  %roomy = call @roomy_abc() : () -> !String
  %shared = call @roomy_abc() : () -> !String
  %a = rc.array.copy %full[%at], %digits[%from], %n : !String
  %b = rc.array.copy %roomy[%at], %digits[%from], %n : !String
  %c = rc.array.copy %shared[%at], %digits[%from], %n : !String
  %none = rc.constant [] : !rc.array<!String>
  %one = rc.array.append %none, %a : !rc.array<!String>
  %two = rc.array.append %one, %b : !rc.array<!String>
  %three = rc.array.append %two, %c : !rc.array<!String>
  %all = rc.array.append %three, %shared : !rc.array<!String>
  call @print_texts(%all) : (!rc.array<!String>) -> ()
  return
}

// CHECK-LABEL: copy
func.func @copy() attributes {rc.implicit} {
  vector.print str "copy\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  // CHECK-NEXT: ( 'a3c' 'a3c' 'a3c' 'abc' )
  call @copy_digits(%c1, %c3, %c1) : (index, index, index) -> ()
  // CHECK-NEXT: ( 'a345' 'a345' 'a345' 'abc' )
  call @copy_digits(%c1, %c3, %c3) : (index, index, index) -> ()
  // CHECK-NEXT: ( 'abc0123456789' 'abc0123456789' 'abc0123456789' 'abc' )
  call @copy_digits(%c3, %c0, %c10) : (index, index, index) -> ()
  // An empty range may lie at the end of both.
  // CHECK-NEXT: ( 'abc' 'abc' 'abc' 'abc' )
  call @copy_digits(%c3, %c10, %c0) : (index, index, index) -> ()
  return
}

// The source is read as it was before the op, even if the array moves.
// CHECK-LABEL: onto itself
// CHECK-NEXT: 'aab'
// CHECK-NEXT: 'bcc'
// CHECK-NEXT: 'abcabc'
func.func @onto_itself() attributes {rc.implicit} {
  vector.print str "onto itself\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = call @abc() : () -> !String
  %up = rc.array.copy %a[%c1], %a[%c0], %c2 : !String
  call @print_text(%up) : (!String) -> ()
  %b = call @abc() : () -> !String
  %down = rc.array.copy %b[%c0], %b[%c1], %c2 : !String
  call @print_text(%down) : (!String) -> ()
  %c = call @abc() : () -> !String
  %twice = rc.array.copy %c[%c3], %c[%c0], %c3 : !String
  call @print_text(%twice) : (!String) -> ()
  return
}

// CHECK-LABEL: truncate
// CHECK-NEXT: 'ax'
// CHECK-NEXT: ''
// CHECK-NEXT: 'abc'
// CHECK-NEXT: 'ax'
func.func @truncate() attributes {rc.implicit} {
  vector.print str "truncate\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant 120 : i8
  %shared = call @abc() : () -> !String
  %short = rc.array.truncate %shared, %c1 : !String
  %regrown = rc.array.append %short, %x : !String
  call @print_text(%regrown) : (!String) -> ()
  %empty = rc.array.truncate %shared, %c0 : !String
  call @print_text(%empty) : (!String) -> ()
  %whole = rc.array.truncate %shared, %c3 : !String
  call @print_text(%whole) : (!String) -> ()
  %in_place = rc.array.truncate %whole, %c1 : !String
  %again = rc.array.append %in_place, %x : !String
  call @print_text(%again) : (!String) -> ()
  return
}

// To reserve less than the length drops nothing.
// CHECK-LABEL: reserve
// CHECK-NEXT: 'xbc'
// CHECK-NEXT: 'abc'
// CHECK-NEXT: 'abc'
func.func @reserve() attributes {rc.implicit} {
  vector.print str "reserve\n"
  %c0 = arith.constant 0 : index
  %many = arith.constant 5000 : index
  %x = arith.constant 120 : i8
  %shared = call @abc() : () -> !String
  %large = rc.array.reserve %shared, %many : !String
  %changed = rc.array.set %large[%c0], %x : !String
  call @print_text(%changed) : (!String) -> ()
  %small = rc.array.reserve %shared, %c0 : !String
  call @print_text(%small) : (!String) -> ()
  call @print_text(%shared) : (!String) -> ()
  return
}

// The elements pass from small memory to large, and a view sees only them.
// CHECK-LABEL: long
// CHECK-NEXT: 100000
// CHECK-NEXT: 4999950000
func.func @long() attributes {rc.implicit} {
  vector.print str "long\n"
  %c0 = arith.constant 0 : index
  %empty = rc.array.new %c0, %c0 : !rc.array<index>
  %all = affine.for %i = 0 to 100000 iter_args(%some = %empty) -> !rc.array<index> {
    %more = rc.array.append %some, %i : !rc.array<index>
    affine.yield %more : !rc.array<index>
  }
  %view = rc.array.view %all : !rc.array<index>
  %n = memref.dim %view, %c0 : memref<?xindex>
  %total = affine.for %i = 0 to %n iter_args(%before = %c0) -> index {
    %x = memref.load %view[%i] : memref<?xindex>
    %after = arith.addi %before, %x : index
    affine.yield %after : index
  }
  vector.print %n : index
  vector.print %total : index
  return
}

// A view is a use, so the append may not move its memory away.
// CHECK-LABEL: viewed
// CHECK-NEXT: 98
// CHECK-NEXT: 'a0123456789'
func.func @viewed() attributes {rc.implicit} {
  vector.print str "viewed\n"
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %digits = rc.constant "0123456789" : !String
  %text = call @roomy_abc() : () -> !String
  %view = rc.array.view %text : !String
  %longer = rc.array.copy %text[%c1], %digits[%c0], %c10 : !String
  %old = memref.load %view[%c1] : memref<?xi8>
  vector.print %old : i8
  call @print_text(%longer) : (!String) -> ()
  return
}

func.func @main() {
  call @append() : () -> ()
  call @copy() : () -> ()
  call @onto_itself() : () -> ()
  call @truncate() : () -> ()
  call @reserve() : () -> ()
  call @long() : () -> ()
  call @viewed() : () -> ()
  return
}
