// A pair leaves a counted loop for a branch that is taken only if the loop runs.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}' --implicit-check-not=scf.if

!ptr = !llvm.ptr
func.func private @unknown()

// CHECK-LABEL: func @scf_for(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr, %[[FROM:.*]]: index, %[[TO:.*]]: index, %{{.*}}: index)
// CHECK-NEXT: %[[RUNS:.*]] = arith.cmpi slt, %[[FROM]], %[[TO]]
// CHECK-NEXT: scf.if %[[RUNS]] {
// CHECK-NEXT:   rc.retain %[[A]]
// CHECK-NEXT:   scf.for
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:   }
// CHECK-NEXT:   rc.release precise %[[A]]
// CHECK-NEXT: }
func.func @scf_for(%a: !ptr, %from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @unsigned_with_result(
// CHECK-SAME: %[[START:[^:]*]]: i32,
// CHECK-NEXT: %[[RUNS:.*]] = arith.cmpi ult,
// CHECK-NEXT: %[[RESULT:.*]] = scf.if %[[RUNS]]
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   %[[SUM:.*]] = scf.for unsigned
// CHECK:        }
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT:   scf.yield %[[SUM]]
// CHECK-NEXT: } else {
// CHECK-NEXT:   scf.yield %[[START]]
// CHECK:      return %[[RESULT]]
func.func @unsigned_with_result(%start: i32, %a: !ptr, %from: i32, %to: i32, %step: i32) -> i32 {
  %sum = scf.for unsigned %i = %from to %to step %step iter_args(%x = %start) -> i32 : i32 {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
    %y = arith.addi %x, %i : i32
    scf.yield %y : i32
  }
  return %sum : i32
}

// CHECK-LABEL: func @affine_for(
// CHECK-SAME: %{{.*}}: !llvm.ptr, %[[N:.*]]: index, %[[M:.*]]: index)
// CHECK-NEXT: %[[FROM:.*]] = arith.constant 2
// CHECK-NEXT: %[[TO:.*]] = arith.minsi %[[N]], %[[M]]
// CHECK-NEXT: %[[RUNS:.*]] = arith.cmpi slt, %[[FROM]], %[[TO]]
// CHECK-NEXT: scf.if %[[RUNS]] {
// CHECK-NEXT:   rc.retain
// CHECK-NEXT:   affine.for
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:   }
// CHECK-NEXT:   rc.release precise
// CHECK-NEXT: }
func.func @affine_for(%a: !ptr, %n: index, %m: index) {
  affine.for %i = 2 to min affine_map<()[n, m] -> (n, m)>()[%n, %m] {
    rc.retain %a : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %a : !ptr
  }
  return
}

// CHECK-LABEL: func @two_objects(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr, %[[B:.*]]: !llvm.ptr,
// CHECK:      scf.if
// CHECK-DAG:    rc.retain %[[A]]
// CHECK-DAG:    rc.retain %[[B]]
// CHECK:        affine.for
// CHECK-NEXT:     call @unknown
// CHECK-NEXT:   }
// CHECK-NEXT:   rc.release precise %[[B]]
// CHECK-NEXT:   rc.release precise %[[A]]
func.func @two_objects(%a: !ptr, %b: !ptr, %n: index) {
  affine.for %i = 0 to %n {
    rc.retain %a : !ptr
    rc.retain %b : !ptr
    func.call @unknown() : () -> ()
    rc.release precise %b : !ptr
    rc.release precise %a : !ptr
  }
  return
}
