// The length of each update is known exactly: the check of the last element
// goes, and that of the next one stays.

// RUN: pare-opt %s --insert-checks --eliminate-constraints | FileCheck %s --implicit-check-not=cf.assert
// RUN: %exits 3 %limited pare run %s 2>&1 | FileCheck %s --check-prefix=OUT

!String = !rc.array<i8>

// CHECK-LABEL: func @constant
// CHECK: rc.array.get
// CHECK: cf.assert {{.*}}index out of bounds
func.func @constant() -> (i8, i8) attributes {rc.implicit} {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %text = rc.constant "abc" : !String
  %last = rc.array.get %text[%c2] : !String
  %zero = rc.array.get %text[%c3] : !String
  return %last, %zero : i8, i8
}

// CHECK-LABEL: func @append
// CHECK: rc.array.get
// CHECK: cf.assert {{.*}}index out of bounds
func.func @append(%text: !String, %x: i8) -> (i8, i8) attributes {rc.implicit} {
  %c1 = arith.constant 1 : index
  %n = rc.array.length %text : !String
  %longer = rc.array.append %text, %x : !String
  %last = rc.array.get %longer[%n] : !String
  %next = arith.addi %n, %c1 : index
  %beyond = rc.array.get %longer[%next] : !String
  return %last, %beyond : i8, i8
}

// CHECK-LABEL: func @pop
// CHECK: cf.assert {{.*}}"empty"
// CHECK: rc.array.truncate
// CHECK: cf.assert {{.*}}index out of bounds
func.func @pop(%text: !String) -> (i8, i8) attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %text : !String
  %has_any = arith.cmpi ne, %n, %c0 : index
  cf.assert %has_any, "empty"
  %fewer = arith.subi %n, %c1 : index
  %last = rc.array.get %text[%fewer] : !String
  %short = rc.array.truncate %text, %fewer : !String
  %beyond = rc.array.get %short[%fewer] : !String
  return %last, %beyond : i8, i8
}

// Room is not length.
// CHECK-LABEL: func @reserve
// CHECK: rc.array.get
// CHECK: cf.assert {{.*}}index out of bounds
func.func @reserve(%text: !String) -> i8 attributes {rc.implicit} {
  %room = arith.constant 100 : index
  %n = rc.array.length %text : !String
  %roomy = rc.array.reserve %text, %room : !String
  affine.for %i = 0 to %n {
    %x = rc.array.get %roomy[%i] : !String
    vector.print %x : i8
  }
  %beyond = rc.array.get %roomy[%n] : !String
  return %beyond : i8
}

// CHECK-LABEL: func @concatenate
// CHECK: rc.array.get
// CHECK: cf.assert {{.*}}index out of bounds
func.func @concatenate(%a: !String, %b: !String) -> i8 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = rc.array.length %a : !String
  %m = rc.array.length %b : !String
  %both = rc.array.copy %a[%n], %b[%c0], %m : !String
  %total = arith.addi %n, %m : index
  scf.for %i = %c0 to %total step %c1 {
    %x = rc.array.get %both[%i] : !String
    vector.print %x : i8
  }
  %beyond = rc.array.get %both[%total] : !String
  return %beyond : i8
}

// A copy to the start never shortens, and may lengthen.
// CHECK-LABEL: func @overwrite
// CHECK: rc.array.compare
// CHECK: cf.assert {{.*}}"as long as before"
func.func @overwrite(%a: !String, %b: !String) -> i32 attributes {rc.implicit} {
  %c0 = arith.constant 0 : index
  %n = rc.array.length %a : !String
  %m = rc.array.length %b : !String
  %r = rc.array.copy %a[%c0], %b[%c0], %m : !String
  %order = rc.array.compare %r[%c0, %n], %r[%c0, %m] : !String
  %length = rc.array.length %r : !String
  %is_same = arith.cmpi eq, %length, %n : index
  cf.assert %is_same, "as long as before"
  return %order : i32
}

// An array that a loop carries need not keep the length that it starts with.
// CHECK-LABEL: func @shrinking
// CHECK: cf.assert {{.*}}index out of bounds
// CHECK: rc.array.truncate
func.func @shrinking(%text: !String {rc.owned}) -> !String attributes {rc.implicit, no_inline} {
  %c2 = arith.constant 2 : index
  %n = rc.array.length %text : !String
  %r = affine.for %i = 0 to %n iter_args(%rest = %text) -> !String {
    // OUT-COUNT-2: 97
    // OUT-NEXT: .mlir:[[@LINE+1]]:{{.*}}index out of bounds
    %x = rc.array.get %rest[%i] : !String
    vector.print %x : i8
    %length = rc.array.length %rest : !String
    %kept = arith.minui %length, %c2 : index
    %short = rc.array.truncate %rest, %kept : !String
    affine.yield %short : !String
  }
  return %r : !String
}

// CHECK-LABEL: func @main
func.func @main() attributes {rc.implicit} {
  %text = rc.constant "aaaa" : !String
  %short = call @shrinking(%text) : (!String) -> !String
  return
}
