// Each check is named for its fate, and one that is kept can fail.

// RUN: tiny-opt %s --eliminate-constraints -o %t.mlir
// RUN: FileCheck %s < %t.mlir --implicit-check-not=proved
// RUN: tiny-opt %s --lower-tiny -o %t.before.mlir
// RUN: tiny-opt %t.mlir --lower-tiny -o %t.after.mlir
// RUN: not %limited pare run -O0 %t.before.mlir 2>&1 | FileCheck %s --check-prefix=OUT
// RUN: not %limited pare run -O0 %t.after.mlir 2>&1 | FileCheck %s --check-prefix=OUT
// RUN: tiny-opt %s --eliminate-constraints --remarks-filter=eliminate-constraints -o /dev/null \
// RUN:   2>&1 | FileCheck %s --check-prefix=REMARK

// OUT: 7
// OUT-NEXT: kept: the sum wraps
// REMARK-DAG: proved: proved: by the branch
// REMARK-DAG: do not imply it: kept: in the other arm

// CHECK-LABEL: @arms
// CHECK: tiny.assert {{.*}} "kept: in the other arm"
tiny.func @arms(%i: i64, %n: i64) {
  %below = tiny.compare slt %i, %n
  tiny.if %below {
    %one = tiny.constant 1
    %next = tiny.add %i, %one
    %fits = tiny.compare sle %next, %n
    tiny.assert %fits, "proved: by the branch"
    tiny.yield
  } else {
    %above = tiny.compare sge %i, %n
    tiny.assert %above, "proved: by its opposite"
    %at_most = tiny.compare sle %i, %n
    tiny.assert %at_most, "kept: in the other arm"
    tiny.yield
  }
  tiny.return
}

// CHECK-LABEL: @yielded
tiny.func @yielded(%a: i64, %b: i64) {
  %less = tiny.compare ult %a, %b
  %least = tiny.if %less -> i64 {
    tiny.yield %a : i64
  } else {
    tiny.yield %b : i64
  }
  %ok = tiny.compare ule %least, %a
  tiny.assert %ok, "proved: either way"
  tiny.return
}

// CHECK-LABEL: @earlier_check
// CHECK: tiny.assert {{.*}} "kept: the first"
tiny.func @earlier_check(%i: i64) {
  %three = tiny.constant 3
  %ten = tiny.constant 10
  %hundred = tiny.constant 100
  %digit = tiny.compare ult %i, %ten
  tiny.assert %digit, "kept: the first"
  %scaled = tiny.mul %i, %three
  %rest = tiny.sub %hundred, %scaled
  %ok = tiny.compare sgt %rest, %ten
  tiny.assert %ok, "proved: by the first"
  tiny.return
}

// CHECK-LABEL: @wraps
// CHECK: tiny.assert {{.*}} "kept: the sum wraps"
tiny.func @wraps(%i: i64) {
  %one = tiny.constant 1
  %next = tiny.add %i, %one
  %grew = tiny.compare sgt %next, %i
  tiny.assert %grew, "kept: the sum wraps"
  tiny.return
}

// The same check of a sum that wraps would be redundant.
// CHECK-LABEL: @saturates
// CHECK: tiny.assert {{.*}} "kept: the sum may stand still"
tiny.func @saturates(%i: i64) {
  %one = tiny.constant 1
  %next = tiny.add saturating %i, %one
  %moved = tiny.compare ne %next, %i
  tiny.assert %moved, "kept: the sum may stand still"
  tiny.return
}

// CHECK-LABEL: @private
tiny.func private @private(%i: i64) {
  %ten = tiny.constant 10
  %digit = tiny.compare ult %i, %ten
  tiny.assert %digit, "proved: by the caller"
  tiny.return
}

// CHECK-LABEL: @public
// CHECK: tiny.assert {{.*}} "kept: anyone may call"
tiny.func @public(%i: i64) {
  %ten = tiny.constant 10
  %digit = tiny.compare ult %i, %ten
  tiny.assert %digit, "kept: anyone may call"
  tiny.return
}

// CHECK-LABEL: @main
tiny.func @main() {
  %seven = tiny.constant 7
  %greatest = tiny.constant 0x7fffffffffffffff
  tiny.call @arms(%seven, %greatest) : (i64, i64) -> ()
  tiny.call @yielded(%seven, %greatest) : (i64, i64) -> ()
  tiny.call @earlier_check(%seven) : (i64) -> ()
  tiny.call @private(%seven) : (i64) -> ()
  tiny.call @public(%seven) : (i64) -> ()
  tiny.print %seven : i64
  tiny.call @wraps(%greatest) : (i64) -> ()
  tiny.return
}
