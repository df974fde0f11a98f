// The cases of a match are checked like any other code.

// RUN: for level in -O0 ""; do \
// RUN:   %exits 3 %limited pare run $level --entry=element %s 2>&1 | FileCheck %s --check-prefix=ELEMENT && \
// RUN:   %exits 3 %limited pare run $level --entry=quotient %s 2>&1 | FileCheck %s --check-prefix=QUOTIENT \
// RUN:   || exit 1; done

rc.type @T { A, B(i64) }
!T = !rc.ref<@T>

func.func @element() attributes {rc.implicit} {
  %c5 = arith.constant 5 : index
  %a = rc.constant "a" : !rc.array<i8>
  %t = rc.new @T::@A
  rc.match %t : !T
  case @A {
    // ELEMENT: :[[@LINE+1]]:10: error: check failed: {{.*}}out of bounds
    %y = rc.array.get %a[%c5] : !rc.array<i8>
    vector.print %y : i8
  }
  default {}
  return
}

func.func @quotient() attributes {rc.implicit} {
  %zero = arith.constant 0 : i64
  %t = rc.new @T::@B(%zero : i64)
  rc.match %t : !T
  case @A {}
  default {
    rc.match %t : !T
    case @B(%x: i64) {
      // QUOTIENT: :[[@LINE+1]]:12: error: check failed: {{.*}}zero
      %y = arith.divsi %x, %x : i64
      vector.print %y : i64
    }
    default {}
  }
  return
}
