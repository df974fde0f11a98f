// A run that fails does so at the same check, after the same output.
// DEFINE: %{run} = %exits 3 %limited pare run -O0 - 2>&1 | FileCheck %s
// RUN: cat %s | %{run}
// RUN: pare-opt %s --hoist-checks | %{run}
// RUN: pare-opt %s --hoist-checks | FileCheck %s --check-prefix=HOISTED

// HOISTED: pare.final
func.func @odd_elements(%n: index, %size: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %n step %c2 {
    %next = arith.addi %i, %c1 : index
    %inside = arith.cmpi ult, %next, %size : index
    cf.assert %inside, "past the end"
    vector.print %next : index
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  func.call @odd_elements(%c0, %c0) : (index, index) -> ()
  // CHECK: 1
  // CHECK-NEXT: 3
  func.call @odd_elements(%c4, %c4) : (index, index) -> ()
  // CHECK-NEXT: 1
  // CHECK-NEXT: 3
  // CHECK-NEXT: check failed: past the end
  func.call @odd_elements(%c5, %c5) : (index, index) -> ()
  return
}
