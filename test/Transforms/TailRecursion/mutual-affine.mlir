// A copy of @inner lands in @middle, where its parameter is no affine symbol.

// RUN: pare-opt %s --eliminate-tail-recursion | FileCheck %s

// CHECK-LABEL: func @outer
// CHECK: scf.while
func.func @outer(%i: index) {
  call @middle(%i) : (index) -> ()
  return
}

// CHECK-LABEL: func private @middle
// CHECK-NOT: affine.if
func.func private @middle(%i: index) {
  %more = arith.index_cast %i : index to i1
  scf.if %more {
    %next = func.call @unknown(%i) : (index) -> index
    func.call @inner(%next) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func private @inner
func.func private @inner(%i: index) {
  affine.if affine_set<()[s] : (s mod 2 == 0)>()[%i] {
    vector.print %i : index
  }
  call @outer(%i) : (index) -> ()
  return
}

func.func private @unknown(index) -> index
