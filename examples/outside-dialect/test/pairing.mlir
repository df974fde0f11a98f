// RUN: tiny-opt %s --rc-pair -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: tiny-opt %s --lower-tiny -o %t.before.mlir
// RUN: tiny-opt %t.mlir --lower-tiny -o %t.after.mlir
// RUN: %limited pare run -O0 %t.before.mlir > %t.before
// RUN: %limited pare run -O0 %t.after.mlir | diff %t.before -
// RUN: paste -s -d ' ' %t.before | FileCheck %s --check-prefix=OUT --match-full-lines

// OUT: 3 0 0 3 destroyed 3 destroyed 3 destroyed

// CHECK-LABEL: @in_both_arms
// CHECK-NOT: {{retain|release}}
tiny.func @in_both_arms(%a: !tiny.array, %c: i1) -> i64 {
  tiny.retain %a
  %r = tiny.if %c -> i64 {
    %n = tiny.length %a
    tiny.release %a
    tiny.yield %n : i64
  } else {
    tiny.release %a
    %zero = tiny.constant 0
    tiny.yield %zero : i64
  }
  tiny.return %r : i64
}

// An unknown op may release any object, in one arm only.
// CHECK-LABEL: @needed_in_one_arm
// CHECK-NEXT: tiny.if
// CHECK-NEXT: tiny.retain
// CHECK-NEXT: tiny.print
// CHECK-NEXT: tiny.release
// CHECK-NOT: {{retain|release}}
tiny.func @needed_in_one_arm(%a: !tiny.array, %c: i1) {
  tiny.retain %a
  tiny.if %c {
    tiny.print %c : i1
    tiny.yield
  } else {
    tiny.yield
  }
  tiny.release %a
  tiny.return
}

// CHECK-LABEL: @nested
// CHECK-NEXT: tiny.retain
// CHECK-NEXT: tiny.print
// CHECK-NEXT: tiny.release
// CHECK-NEXT: tiny.return
tiny.func @nested(%a: !tiny.array, %x: i64) {
  tiny.retain %a
  tiny.retain %a
  tiny.print %x : i64
  tiny.release %a
  tiny.release %a
  tiny.return
}

// The reference changes its name in each iteration.
// CHECK-LABEL: @carried
// CHECK-NOT: {{retain|release}}
tiny.func @carried(%a: !tiny.array, %b: !tiny.array, %n: i64) {
  %zero = tiny.constant 0
  %one = tiny.constant 1
  tiny.retain %a
  %last = scf.for %i = %zero to %n step %one iter_args(%current = %a) -> !tiny.array : i64 {
    tiny.set %current, %zero, %i
    tiny.retain %b
    tiny.release %current
    scf.yield %b : !tiny.array
  }
  tiny.release %last
  tiny.return
}

// A check releases nothing.
// CHECK-LABEL: @checked
// CHECK-NOT: {{retain|release}}
tiny.func @checked(%a: !tiny.array, %c: i1) {
  tiny.retain %a
  tiny.assert %c, "may fail"
  tiny.release %a
  tiny.return
}

// CHECK-LABEL: @tested
// CHECK-NEXT: tiny.retain
tiny.func @tested(%a: !tiny.array) -> i1 {
  tiny.retain %a
  %unique = tiny.is_unique %a
  tiny.release %a
  tiny.return %unique : i1
}

// CHECK-LABEL: @is_unique
tiny.func @is_unique(%a: !tiny.array) -> i1 {
  %unique = tiny.is_unique %a
  tiny.return %unique : i1
}

// CHECK-LABEL: @tested_by_callee
// CHECK-NEXT: tiny.retain
tiny.func @tested_by_callee(%a: !tiny.array) -> i1 {
  tiny.retain %a
  %unique = tiny.call @is_unique(%a) : (!tiny.array) -> i1
  tiny.release %a
  tiny.return %unique : i1
}

// %b may be %a, and hold its last reference.
// CHECK-LABEL: @alias_released
// CHECK-NEXT: tiny.retain
tiny.func @alias_released(%a: !tiny.array, %b: !tiny.array) {
  tiny.retain %a
  tiny.release %b
  %n = tiny.length %a
  tiny.print %n : i64
  tiny.release %a
  tiny.return
}

// An op without the interface may also read the count, so both pairs stay.
// CHECK-LABEL: @undeclared
// CHECK-NEXT: tiny.retain
// CHECK-NEXT: tiny.retain
tiny.func @undeclared(%a: !tiny.array, %b: !tiny.array) -> i64 {
  tiny.retain %a
  tiny.retain %a
  tiny.drop %b
  %n = tiny.length %a
  tiny.release %a
  tiny.release %a
  tiny.return %n : i64
}

// CHECK-LABEL: @give_up
tiny.func @give_up(%a: !tiny.array) {
  tiny.release %a
  tiny.return
}

// A new object is no longer private once a callee has had it.
// CHECK-LABEL: @handed_over
// CHECK-NEXT: tiny.new
// CHECK-NEXT: tiny.retain
tiny.func @handed_over(%length: i64) {
  %a = tiny.new %length
  tiny.retain %a
  tiny.call @give_up(%a) : (!tiny.array) -> ()
  %n = tiny.length %a
  tiny.print %n : i64
  tiny.release %a
  tiny.return
}

// CHECK-LABEL: @main
tiny.func @main() {
  %three = tiny.constant 3
  %yes = tiny.compare eq %three, %three
  %a = tiny.new %three
  %n = tiny.call @in_both_arms(%a, %yes) : (!tiny.array, i1) -> i64
  tiny.call @nested(%a, %n) : (!tiny.array, i64) -> ()
  tiny.call @carried(%a, %a, %n) : (!tiny.array, !tiny.array, i64) -> ()
  %first = tiny.call @tested(%a) : (!tiny.array) -> i1
  tiny.print %first : i1
  %second = tiny.call @tested_by_callee(%a) : (!tiny.array) -> i1
  tiny.print %second : i1
  tiny.call @alias_released(%a, %a) : (!tiny.array, !tiny.array) -> ()
  tiny.call @handed_over(%three) : (i64) -> ()
  %b = tiny.new %three
  tiny.retain %b
  %m = tiny.call @undeclared(%b, %b) : (!tiny.array, !tiny.array) -> i64
  tiny.print %m : i64
  tiny.drop %b
  tiny.return
}
