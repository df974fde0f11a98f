// A constant has its elements, and keeps them whatever is done to it.

// RUN: cat %s %printers > %t.mlir
// RUN: %each_way %t.mlir | FileCheck %s --match-full-lines

!String = !rc.array<i8>

func.func private @strlen(!String {rc.data}) -> index

func.func @text() -> !String attributes {rc.implicit, no_inline} {
  %text = rc.constant "abc" : !String
  return %text : !String
}

func.func @update(%text: !String {rc.owned}, %how: index) -> !String attributes {rc.implicit, no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 120 : i8
  %updated = scf.index_switch %how -> !String
  case 0 {
    %r = rc.array.set %text[%c0], %x : !String
    scf.yield %r : !String
  }
  case 1 {
    %r = rc.array.append %text, %x : !String
    scf.yield %r : !String
  }
  case 2 {
    %y = rc.constant "y" : !String
    %r = rc.array.copy %text[%c1], %y[%c0], %c1 : !String
    scf.yield %r : !String
  }
  case 3 {
    %r = rc.array.truncate %text, %c1 : !String
    scf.yield %r : !String
  }
  case 4 {
    %same = rc.array.reserve %text, %c0 : !String
    %r = rc.array.set %same[%c1], %x : !String
    scf.yield %r : !String
  }
  default {
    // An update that changes nothing need not have made the array unique.
    %n = rc.array.length %text : !String
    %y = rc.constant "y" : !String
    %whole = rc.array.truncate %text, %n : !String
    %same = rc.array.copy %whole[%c0], %y[%c0], %c0 : !String
    %r, %view = rc.array.mutable_view %same : !String
    memref.store %x, %view[%c0] : memref<?xi8>
    scf.yield %r : !String
  }
  return %updated : !String
}

// CHECK-LABEL: updates
// CHECK-NEXT: 'xbc'
// CHECK-NEXT: 'abcx'
// CHECK-NEXT: 'ayc'
// CHECK-NEXT: 'a'
// CHECK-NEXT: 'axc'
// CHECK-NEXT: 'xbc'
// CHECK-NEXT: 'abc'
// CHECK-NEXT: 3
func.func @updates() attributes {rc.implicit} {
  vector.print str "updates\n"
  affine.for %how = 0 to 6 {
    %text = func.call @text() : () -> !String
    %updated = func.call @update(%text, %how) : (!String, index) -> !String
    func.call @print_text(%updated) : (!String) -> ()
  }
  %text = call @text() : () -> !String
  call @print_text(%text) : (!String) -> ()
  %n = call @strlen(%text) : (!String) -> index
  vector.print %n : index
  return
}

// The optimizer sees the constant here, and must not take it for a new array.
// CHECK-LABEL: in a loop
// CHECK-NEXT: 'xbc'
// CHECK-NEXT: 'axc'
// CHECK-NEXT: 'abx'
func.func @in_a_loop() attributes {rc.implicit} {
  vector.print str "in a loop\n"
  %x = arith.constant 120 : i8
  affine.for %i = 0 to 3 {
    %text = rc.constant "abc" : !String
    %changed = rc.array.set %text[%i], %x : !String
    func.call @print_text(%changed) : (!String) -> ()
  }
  return
}

func.func @second_of_each(%i: index, %shorts: !rc.array<i16>, %floats: !rc.array<f32>,
    %doubles: !rc.array<f64>, %indices: !rc.array<index>, %flags: !rc.array<i1>,
    %wide: !rc.array<i128>)
    attributes {rc.implicit, no_inline} {
  %short = rc.array.get %shorts[%i] : !rc.array<i16>
  %float = rc.array.get %floats[%i] : !rc.array<f32>
  %view = rc.array.view %doubles : !rc.array<f64>
  %double = memref.load %view[%i] : memref<?xf64>
  %index = rc.array.get %indices[%i] : !rc.array<index>
  %flag = rc.array.get %flags[%i] : !rc.array<i1>
  vector.print %short : i16
  vector.print %float : f32
  vector.print %double : f64
  vector.print %index : index
  vector.print %flag : i1
  %both = rc.array.get %wide[%i] : !rc.array<i128>
  %shift = arith.constant 64 : i128
  %high = arith.shrui %both, %shift : i128
  %word = arith.trunci %high : i128 to i64
  vector.print %word : i64
  return
}

// CHECK-LABEL: elements
// CHECK-NEXT: -300
// CHECK-NEXT: 0.25
// CHECK-NEXT: -2.5
// CHECK-NEXT: 5000000000
// CHECK-NEXT: 1
// CHECK-NEXT: 5
func.func @elements() attributes {rc.implicit} {
  vector.print str "elements\n"
  %c1 = arith.constant 1 : index
  %shorts = rc.constant array<i16: 1, -300> : !rc.array<i16>
  %floats = rc.constant array<f32: 1.0, 0.25> : !rc.array<f32>
  %doubles = rc.constant array<f64: 1.0, -2.5> : !rc.array<f64>
  %indices = rc.constant array<i64: 1, 5000000000> : !rc.array<index>
  %flags = rc.constant array<i1: false, true, false> : !rc.array<i1>
  %wide = rc.constant array<i128: 1, 92233720368547758080> : !rc.array<i128>
  call @second_of_each(%c1, %shorts, %floats, %doubles, %indices, %flags, %wide)
      : (index, !rc.array<i16>, !rc.array<f32>, !rc.array<f64>, !rc.array<index>, !rc.array<i1>,
         !rc.array<i128>) -> ()
  return
}

// A zero inside is a byte like any other, and the closing one is no element.
// CHECK-LABEL: zeros
// CHECK-NEXT: 3
// CHECK-NEXT: 1
// CHECK-NEXT: 0
func.func @zeros() attributes {rc.implicit} {
  vector.print str "zeros\n"
  %text = rc.constant "a\00b" : !String
  %length = rc.array.length %text : !String
  vector.print %length : index
  %to_zero = call @strlen(%text) : (!String) -> index
  vector.print %to_zero : index
  %empty = rc.constant "" : !String
  %none = call @strlen(%empty) : (!String) -> index
  vector.print %none : index
  return
}

// The runtime counts elements, and must leave these alone too.
// CHECK-LABEL: as elements
// CHECK-NEXT: ( 'abc' 'abc' '' )
// CHECK-NEXT: ( 'abc' 'abc' )
func.func @as_elements() attributes {rc.implicit} {
  vector.print str "as elements\n"
  %c2 = arith.constant 2 : index
  %text = call @text() : () -> !String
  %empty = rc.constant [] : !String
  %two = rc.array.new %c2, %text : !rc.array<!String>
  %three = rc.array.append %two, %empty : !rc.array<!String>
  call @print_texts(%three) : (!rc.array<!String>) -> ()
  call @print_texts(%two) : (!rc.array<!String>) -> ()
  return
}

func.func @main() {
  call @updates() : () -> ()
  call @in_a_loop() : () -> ()
  call @elements() : () -> ()
  call @zeros() : () -> ()
  call @as_elements() : () -> ()
  return
}
