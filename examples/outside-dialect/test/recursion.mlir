// RUN: tiny-opt %s --eliminate-tail-recursion -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: tiny-opt %s --lower-tiny -o %t.before.mlir
// RUN: tiny-opt %t.mlir --lower-tiny -o %t.after.mlir
// RUN: %limited pare run -O0 %t.before.mlir > %t.before
// RUN: %limited pare run -O0 %t.after.mlir | diff %t.before -
// RUN: paste -s -d ' ' %t.before | FileCheck %s --check-prefix=OUT --match-full-lines

// OUT: 120 3 4 16 9223372036854775807 1 2

// CHECK-LABEL: @factorial
// CHECK: scf.for
// CHECK-NOT: tiny.call
tiny.func @factorial(%n: i64) -> i64 {
  %one = tiny.constant 1
  %more = tiny.compare sgt %n, %one
  %r = tiny.if %more -> i64 {
    %less = tiny.sub %n, %one
    %rest = tiny.call @factorial(%less) : (i64) -> i64
    %product = tiny.mul %n, %rest
    tiny.yield %product : i64
  } else {
    tiny.yield %one : i64
  }
  tiny.return %r : i64
}

// CHECK-LABEL: @alternating
// CHECK: scf.for
// CHECK-NOT: tiny.call
tiny.func @alternating(%n: i64) -> i64 {
  %zero = tiny.constant 0
  %one = tiny.constant 1
  %more = tiny.compare sgt %n, %zero
  %r = tiny.if %more -> i64 {
    %less = tiny.sub %n, %one
    %rest = tiny.call @alternating(%less) : (i64) -> i64
    %difference = tiny.sub %n, %rest
    tiny.yield %difference : i64
  } else {
    tiny.yield %zero : i64
  }
  tiny.return %r : i64
}

// With two exits, the branches stay and yield whether to go on.
// CHECK-LABEL: @find_root
// CHECK: scf.while
// CHECK: tiny.if
// CHECK-NOT: tiny.call
tiny.func @find_root(%i: i64, %n: i64) -> i64 {
  %more = tiny.compare slt %i, %n
  %r = tiny.if %more -> i64 {
    %square = tiny.mul %i, %i
    %found = tiny.compare eq %square, %n
    %inner = tiny.if %found -> i64 {
      tiny.yield %i : i64
    } else {
      %one = tiny.constant 1
      %next = tiny.add %i, %one
      %rest = tiny.call @find_root(%next, %n) : (i64, i64) -> i64
      tiny.yield %rest : i64
    }
    tiny.yield %inner : i64
  } else {
    tiny.yield %n : i64
  }
  tiny.return %r : i64
}

// In a function of several blocks, the `if` becomes a branch.
// CHECK-LABEL: @double_up
// CHECK: cf.cond_br
// CHECK-NOT: tiny.{{call|if}}
tiny.func @double_up(%x: i64, %limit: i64) -> i64 {
  %small = tiny.compare slt %x, %limit
  cf.br ^test
^test:
  %r = tiny.if %small -> i64 {
    %twice = tiny.add %x, %x
    %rest = tiny.call @double_up(%twice, %limit) : (i64, i64) -> i64
    tiny.yield %rest : i64
  } else {
    tiny.yield %x : i64
  }
  tiny.return %r : i64
}

// A saturating sum is no accumulator.
// CHECK-LABEL: @saturated
// CHECK: tiny.call @saturated
tiny.func @saturated(%n: i64, %term: i64) -> i64 {
  %zero = tiny.constant 0
  %one = tiny.constant 1
  %more = tiny.compare sgt %n, %zero
  %r = tiny.if %more -> i64 {
    %less = tiny.sub %n, %one
    %rest = tiny.call @saturated(%less, %term) : (i64, i64) -> i64
    %sum = tiny.add saturating %term, %rest
    tiny.yield %sum : i64
  } else {
    tiny.yield %zero : i64
  }
  tiny.return %r : i64
}

// CHECK-LABEL: @prints_afterwards
// CHECK: tiny.call @prints_afterwards
tiny.func @prints_afterwards(%n: i64) {
  %zero = tiny.constant 0
  %one = tiny.constant 1
  %more = tiny.compare sgt %n, %zero
  tiny.if %more {
    %less = tiny.sub %n, %one
    tiny.call @prints_afterwards(%less) : (i64) -> ()
    tiny.print %n : i64
    tiny.yield
  } else {
    tiny.yield
  }
  tiny.return
}

// CHECK-LABEL: @releases_afterwards
// CHECK: tiny.call @releases_afterwards
// CHECK-NEXT: tiny.release
tiny.func @releases_afterwards(%n: i64) {
  %zero = tiny.constant 0
  %one = tiny.constant 1
  %more = tiny.compare sgt %n, %zero
  tiny.if %more {
    %a = tiny.new %n
    %less = tiny.sub %n, %one
    tiny.call @releases_afterwards(%less) : (i64) -> ()
    tiny.release %a
    tiny.yield
  } else {
    tiny.yield
  }
  tiny.return
}

// CHECK-LABEL: @main
tiny.func @main() {
  %two = tiny.constant 2
  %five = tiny.constant 5
  %sixteen = tiny.constant 16
  %huge = tiny.constant 0x7000000000000000
  %a = tiny.call @factorial(%five) : (i64) -> i64
  tiny.print %a : i64
  %b = tiny.call @alternating(%five) : (i64) -> i64
  tiny.print %b : i64
  %c = tiny.call @find_root(%two, %sixteen) : (i64, i64) -> i64
  tiny.print %c : i64
  %power = tiny.call @double_up(%two, %sixteen) : (i64, i64) -> i64
  tiny.print %power : i64
  %d = tiny.call @saturated(%two, %huge) : (i64, i64) -> i64
  tiny.print %d : i64
  tiny.call @prints_afterwards(%two) : (i64) -> ()
  tiny.return
}
