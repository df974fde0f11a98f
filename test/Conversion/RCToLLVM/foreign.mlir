// An op on a foreign object becomes a call of its runtime.

// RUN: pare-opt --convert-rc-to-llvm %s \
// RUN:   | FileCheck %s --implicit-check-not='{{[ #{]rc\.}}'
// The option is only for ops that name no runtime.
// RUN: pare-opt --convert-rc-to-llvm=runtime=swift %s | FileCheck %s

// RUN: pare-opt --convert-to-llvm %s | mlir-translate --allow-unregistered-dialect --mlir-to-llvmir \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM

!ptr = !llvm.ptr
#plain = #rc.runtime<{retain = @incref, release = @decref}>
#arc = #rc.runtime<{retain = @llvm.objc.retain, release = @llvm.objc.release}, arc = true>

// Each missing function is declared once.
// CHECK-DAG: llvm.func @decref(!llvm.ptr){{$}}
// CHECK-DAG: llvm.func @decref_fast(!llvm.ptr){{$}}
// CHECK-NOT: llvm.func @decref
llvm.func preserve_mostcc @incref(!ptr)
func.func private @keep(!ptr) -> !ptr attributes {rc.role = "forwards"}
llvm.mlir.global @literal() {rc.inert} : i64

// CHECK-LABEL: func @calls(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// UPSTREAM-LABEL: define ptr @calls(
// UPSTREAM-SAME: ptr %[[A:.*]])
func.func @calls(%a: !ptr {rc.owned}) -> !ptr {
  // The function returns nothing, so the operand stands for the result.
  // CHECK-NEXT: llvm.call preserve_mostcc @incref(%[[A]])
  // UPSTREAM-NEXT: call preserve_mostcc void @incref(ptr %[[A]])
  %b = rc.retain %a {runtime = #plain} : !ptr -> !ptr
  // CHECK-NEXT: llvm.call @decref(%[[A]]) :
  // UPSTREAM-NEXT: call void @decref(ptr %[[A]])
  rc.release %b {runtime = #plain} : !ptr
  // CHECK-NEXT: llvm.call @decref(%[[A]]) :
  // UPSTREAM-NEXT: call void @decref(ptr %[[A]])
  rc.release precise %b {runtime = #plain} : !ptr
  // CHECK-NEXT: llvm.call @decref_fast(%[[A]]) :
  // UPSTREAM-NEXT: call void @decref_fast(ptr %[[A]])
  rc.release %b {runtime = #plain, callee = @decref_fast} : !ptr
  // CHECK-NEXT: %[[KEPT:.*]] = call @keep(%[[A]])
  // UPSTREAM-NEXT: %[[KEPT:.*]] = call ptr @keep(ptr %[[A]])
  %c = rc.retain %b {callee = @keep} : !ptr -> !ptr
  // CHECK-NEXT: return %[[KEPT]]
  // UPSTREAM-NEXT: ret ptr %[[KEPT]]
  return %c : !ptr
}

// CHECK-LABEL: func @intrinsics(
// UPSTREAM-LABEL: define void @intrinsics(
func.func @intrinsics(%a: !ptr) {
  // CHECK-NEXT: llvm.call_intrinsic "llvm.objc.retain"(%{{.*}}) : (!llvm.ptr) -> !llvm.ptr
  // UPSTREAM-NEXT: call ptr @llvm.objc.retain(
  rc.retain %a {runtime = #arc} : !ptr
  // CHECK-NEXT: "llvm.objc.release"(%{{.*}}) {pare.md = {clang.imprecise_release = []}}
  // UPSTREAM-NEXT: call void @llvm.objc.release(
  rc.release %a {runtime = #arc} : !ptr
  // A release that pairing has made precise loses Clang's mark.
  // CHECK-NEXT: "llvm.objc.release"(%{{[a-z0-9]+}}) :
  rc.release precise %a {runtime = #arc, pare.md = {clang.imprecise_release = []}} : !ptr
  return
}
