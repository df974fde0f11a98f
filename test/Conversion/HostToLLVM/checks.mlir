// RUN: pare-opt --pare-to-llvm %s | FileCheck %s

// CHECK: llvm.func @pare_fail_check(!llvm.ptr, i32, i32, !llvm.ptr, i64)
// CHECK-SAME: "cold", "noreturn"

// Checks fail in their order, and share their texts.
// CHECK-LABEL: llvm.func @two_checks
// CHECK-SAME: (%[[A:.*]]: i1, %[[B:.*]]: i1)
// CHECK: llvm.cond_br %[[A]], ^[[SECOND:.*]], ^[[A_FAILED:bb[0-9]+]]
// CHECK: ^[[SECOND]]:
// CHECK: llvm.cond_br %[[B]], ^{{.*}}, ^[[B_FAILED:bb[0-9]+]]
// CHECK: ^[[B_FAILED]]:
// CHECK: llvm.mlir.addressof @[[FILE:[a-z_0-9]+]]
// CHECK: llvm.mlir.constant(7 : i32)
// CHECK: llvm.mlir.constant(8 : i32)
// CHECK: llvm.mlir.addressof @[[TEXT:[a-z_0-9]+]]
// CHECK: llvm.call @pare_fail_check
// CHECK-NEXT: llvm.unreachable
// CHECK: ^[[A_FAILED]]:
// CHECK: llvm.mlir.addressof @[[FILE]]
// CHECK: llvm.mlir.constant(5 : i32)
// CHECK: llvm.mlir.addressof @[[TEXT]]
// CHECK-DAG: @[[FILE]]("a.src\00")
// CHECK-DAG: @[[TEXT]]("wrong\00")
func.func @two_checks(%a: i1, %b: i1) {
  cf.assert %a, "wrong" loc("a.src":5:6)
  cf.assert %b, "wrong" loc("a.src":7:8)
  return
}
