// The three passes in turn: without its release the call can become a loop, whose
// bounds then prove the check. The program prints the same before and after.

// RUN: tiny-opt %s --rc-pair --eliminate-tail-recursion --eliminate-constraints -o %t.mlir
// RUN: FileCheck %s < %t.mlir --implicit-check-not=tiny.retain --implicit-check-not=tiny.assert
// RUN: tiny-opt %s --lower-tiny -o %t.before.mlir
// RUN: tiny-opt %t.mlir --lower-tiny -o %t.after.mlir
// RUN: %limited pare run -O0 %t.before.mlir > %t.before
// RUN: %limited pare run -O0 %t.after.mlir | diff %t.before -
// RUN: FileCheck %s --check-prefix=OUT --match-full-lines < %t.before

// So it does after the whole pipeline.
// RUN: tiny-opt %s --pare-optimize --lower-tiny -o %t.all.mlir
// RUN: %limited pare run -O0 %t.all.mlir | diff %t.before -

// OUT:      285
// OUT-NEXT: destroyed

// CHECK-LABEL: tiny.func private @sum
// CHECK: scf.for
// CHECK-NEXT: tiny.get
// CHECK-NOT: tiny.call
// CHECK: tiny.return
tiny.func private @sum(%a: !tiny.array, %i: i64) -> i64 {
  %n = tiny.length %a
  %more = tiny.compare slt %i, %n
  %r = tiny.if %more -> i64 {
    %length = tiny.length %a
    %inside = tiny.compare ult %i, %length
    tiny.assert %inside, "read out of bounds"
    %x = tiny.get %a, %i
    %one = tiny.constant 1
    %next = tiny.add %i, %one
    tiny.retain %a
    %rest = tiny.call @sum(%a, %next) : (!tiny.array, i64) -> i64
    tiny.release %a
    %sum = tiny.add %x, %rest
    tiny.yield %sum : i64
  } else {
    %zero = tiny.constant 0
    tiny.yield %zero : i64
  }
  tiny.return %r : i64
}

// CHECK-LABEL: tiny.func private @squares
// CHECK: scf.for
// CHECK-NOT: tiny.call
// CHECK: tiny.return
tiny.func private @squares(%a: !tiny.array, %i: i64) {
  %n = tiny.length %a
  %done = tiny.compare sge %i, %n
  tiny.if %done {
    tiny.yield
  } else {
    %inside = tiny.compare ult %i, %n
    tiny.assert %inside, "write out of bounds"
    %square = tiny.mul %i, %i
    tiny.retain %a
    tiny.set %a, %i, %square
    tiny.release %a
    %one = tiny.constant 1
    %next = tiny.add %i, %one
    tiny.call @squares(%a, %next) : (!tiny.array, i64) -> ()
    tiny.yield
  }
  tiny.return
}

// CHECK-LABEL: tiny.func @main
tiny.func @main() {
  %zero = tiny.constant 0
  %ten = tiny.constant 10
  %a = tiny.new %ten
  tiny.call @squares(%a, %zero) : (!tiny.array, i64) -> ()
  %sum = tiny.call @sum(%a, %zero) : (!tiny.array, i64) -> i64
  tiny.print %sum : i64
  tiny.release %a
  tiny.return
}
