// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=IR
// RUN: pare-opt %s --hoist-checks --arith-expand \
// RUN:   | %exits 3 %limited pare run -O0 - 2>&1 | FileCheck %s

// The loop meets `%end` only if that is one more than a multiple of three. The
// guard rounds a negative quotient down, in 128 bits, to tell.
// IR-LABEL: func @by_threes
//       IR:   arith.divsi {{.*}} : i128
//       IR:   pare.final
func.func @by_threes(%end: i64, %lowest: i64) {
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  scf.while (%i = %c1) : (i64) -> i64 {
    %more = arith.cmpi ne, %i, %end : i64
    scf.condition(%more) %i : i64
  } do {
  ^bb0(%i: i64):
    %inside = arith.cmpi sge, %i, %lowest : i64
    cf.assert %inside, "too low"
    vector.print %i : i64
    %next = arith.subi %i, %c3 : i64
    scf.yield %next : i64
  }
  return
}

func.func @main() {
  %met = arith.constant -2 : i64
  %missed = arith.constant -3 : i64
  %lowest = arith.constant -4 : i64
  // CHECK: 1
  func.call @by_threes(%met, %lowest) : (i64, i64) -> ()
  // CHECK-NEXT: 1
  // CHECK-NEXT: -2
  // CHECK-NEXT: check failed: too low
  func.call @by_threes(%missed, %lowest) : (i64, i64) -> ()
  return
}
