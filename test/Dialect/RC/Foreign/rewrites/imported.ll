; What pairing must leave alone in the forms that only LLVM IR has.

; RUN: pare-translate --import-llvm %s | pare-opt --rc-pair | pare-translate --mlir-to-llvmir \
; RUN:   | FileCheck %s

declare ptr @llvm.objc.retain(ptr)
declare void @llvm.objc.release(ptr)
declare ptr @llvm.objc.autoreleaseReturnValue(ptr)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)
declare void @unknown()
declare i32 @personality(...)
@shared = external global ptr

; The caller's reference lasts only until the first suspension.
; CHECK-LABEL: define {{.*}} @coroutine(
; CHECK-NEXT: @llvm.objc.retain(
; CHECK-NEXT: @unknown
; CHECK-NEXT: @llvm.objc.release
define internal void @coroutine(ptr %x) presplitcoroutine {
  call ptr @llvm.objc.retain(ptr %x)
  call void @unknown()
  call void @llvm.objc.release(ptr %x)
  ret void
}

define void @starts_coroutine(ptr %x) {
  call ptr @llvm.objc.retain(ptr %x)
  call void @coroutine(ptr %x)
  call void @llvm.objc.release(ptr %x)
  ret void
}

define internal ptr @local_getter() {
  %x = load ptr, ptr @shared
  %owned = call ptr @llvm.objc.retain(ptr %x)
  %offered = tail call ptr @llvm.objc.autoreleaseReturnValue(ptr %owned)
  ret ptr %offered
}

; The local getter comes to return a borrowed object, but callers outside expect one in a pool.
; CHECK-LABEL: define ptr @exported_getter(
; CHECK-NEXT: @local_getter
; CHECK-NEXT: @llvm.objc.retain(
; CHECK-NEXT: @llvm.objc.autoreleaseReturnValue
define ptr @exported_getter() {
  %x = call ptr @local_getter()
  %owned = call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %x)
  %offered = tail call ptr @llvm.objc.autoreleaseReturnValue(ptr %owned)
  ret ptr %offered
}

define ptr @getter() {
  %x = load ptr, ptr @shared
  %owned = call ptr @llvm.objc.retain(ptr %x)
  %offered = tail call ptr @llvm.objc.autoreleaseReturnValue(ptr %owned)
  ret ptr %offered
}

; A retain that sinks past an invoke also passes the other half of the handshake.
; CHECK-LABEL: define void @sinks_past_claim(
; CHECK-NEXT: invoke
; CHECK-NOT: @llvm.objc.retain(
; CHECK: @llvm.objc.unsafeClaimAutoreleasedReturnValue
; CHECK-NEXT: @llvm.objc.retain(
define void @sinks_past_claim(ptr %y) personality ptr @personality {
  call ptr @llvm.objc.retain(ptr %y)
  %x = invoke ptr @getter() to label %normal unwind label %pad
normal:
  %field = getelementptr i8, ptr %y, i64 8
  call ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr %x)
  call void @unknown()
  store i8 0, ptr %field
  call void @llvm.objc.release(ptr %y)
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.objc.release(ptr %y)
  resume { ptr, i32 } %exception
}

define i32 @next(i32 %i) {
  %j = add i32 %i, 1
  ret i32 %j
}

; The result of an invoke cannot be passed along its own edge, so the loop is not rotated.
; CHECK-LABEL: define void @tested_by_invoke(
; CHECK: invoke
; CHECK-NOT: invoke
define void @tested_by_invoke(ptr %x) personality ptr @personality {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %j, %body ]
  %j = invoke i32 @next(i32 %i) to label %body unwind label %pad
body:
  call ptr @llvm.objc.retain(ptr %x)
  call void @unknown()
  store i8 0, ptr %x
  call void @llvm.objc.release(ptr %x), !clang.imprecise_release !{}
  br label %head
pad:
  %exception = landingpad { ptr, i32 } cleanup
  ret void
}
