; Objective-C's intrinsics become rc ops where there are any, and all come back.

; RUN: pare-translate --import-llvm %s -o %t.mlir
; RUN: FileCheck %s < %t.mlir
; RUN: pare-opt %t.mlir | pare-translate --mlir-to-llvmir -o %t.ll
; RUN: %python %S/Inputs/same_ir.py %s %t.ll
; RUN: pare-opt --convert-rc-to-llvm %t.mlir | pare-translate --mlir-to-llvmir -o %t.lowered.ll
; RUN: %python %S/Inputs/same_ir.py %s %t.lowered.ll

; CHECK: @literal{{.*}}rc.inert
@literal = global i64 0 #0

declare ptr @make()
declare i32 @personality(...)
declare ptr @llvm.objc.retainAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr)
declare ptr @llvm.objc.retainTwice(ptr)

; CHECK-LABEL: func @counts(
define ptr @counts(ptr %a) {
  ; CHECK-NEXT: %[[B:.*]] = rc.retain %
  %b = tail call ptr @llvm.objc.retain(ptr %a) nounwind
  ; CHECK-NEXT: rc.retain %[[B]]
  call nonnull ptr @llvm.objc.retain(ptr noundef %b)
  ; CHECK-NEXT: rc.retain returned %[[B]]
  notail call ptr @llvm.objc.retainAutoreleasedReturnValue(ptr %b)
  ; CHECK-NEXT: rc.claim %[[B]]
  notail call ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue(ptr %b)
  ; CHECK-NEXT: rc.release precise %[[B]]
  call void @llvm.objc.release(ptr %b)
  ; CHECK-NEXT: rc.release %[[B]]
  tail call void @llvm.objc.release(ptr %b) nounwind, !clang.imprecise_release !0
  ; CHECK-NEXT: rc.retain_block %[[B]]
  %copy = call ptr @llvm.objc.retainBlock(ptr %b), !clang.arc.copy_on_escape !0
  ret ptr %copy
}

; CHECK-LABEL: func @pools(
define ptr @pools(ptr %a) {
  ; CHECK-NEXT: %[[POOL:.*]] = rc.pool.push
  %pool = call ptr @llvm.objc.autoreleasePoolPush()
  ; CHECK-NEXT: rc.autorelease %
  call ptr @llvm.objc.autorelease(ptr %a)
  ; CHECK-NEXT: rc.autorelease retaining %
  call ptr @llvm.objc.retainAutorelease(ptr %a)
  ; CHECK-NEXT: rc.pool.pop %[[POOL]]
  call void @llvm.objc.autoreleasePoolPop(ptr %pool)
  ; CHECK-NEXT: rc.autorelease retaining returned %
  tail call ptr @llvm.objc.retainAutoreleaseReturnValue(ptr %a)
  ; CHECK-NEXT: rc.autorelease returned %
  %b = tail call ptr @llvm.objc.autoreleaseReturnValue(ptr %a)
  ret ptr %b
}

; CHECK-LABEL: func @weak(
define void @weak(ptr %slot, ptr %a) {
  ; CHECK-NEXT: rc.weak.store first %
  call ptr @llvm.objc.initWeak(ptr %slot, ptr %a)
  ; CHECK-NEXT: rc.weak.store %
  call ptr @llvm.objc.storeWeak(ptr %slot, ptr %a)
  ; CHECK-NEXT: rc.weak.load %
  call ptr @llvm.objc.loadWeak(ptr %slot)
  ; CHECK-NEXT: rc.weak.load retained %
  call ptr @llvm.objc.loadWeakRetained(ptr %slot)
  ; CHECK-NEXT: rc.weak.destroy %
  call void @llvm.objc.destroyWeak(ptr %slot)
  ret void
}

; CHECK-LABEL: func @roles(
define void @roles(ptr %a, ptr %b) {
  ; CHECK-COUNT-3: rc.role = "casts"
  call ptr @llvm.objc.retainedObject(ptr %a)
  call ptr @llvm.objc.unretainedObject(ptr %a)
  call ptr @llvm.objc.unretainedPointer(ptr %a)
  ; CHECK-COUNT-2: rc.role = "borrows"
  call i32 @llvm.objc.sync.enter(ptr %a)
  call void (...) @llvm.objc.clang.arc.use(ptr %a, ptr %b)
  ; CHECK-NEXT: rc.role = "ignores"
  call void (...) @llvm.objc.clang.arc.noop.use(ptr %a)
  ret void
}

; CHECK-LABEL: func @unknown_calls(
; CHECK-NOT: {{[ {]rc\.}}
; CHECK: llvm.return
define ptr @unknown_calls(ptr %a, ptr %b) {
  call void @llvm.objc.copyWeak(ptr %a, ptr %b)
  call void @llvm.objc.moveWeak(ptr %a, ptr %b)
  call void @llvm.objc.storeStrong(ptr %a, ptr %b)
  call ptr @llvm.objc.claimAutoreleasedReturnValue(ptr %a)
  call ptr @llvm.objc.retain.autorelease(ptr %a)
  call i32 @llvm.objc.sync.exit(ptr %a)
  call void @llvm.objc.arc.annotation.topdown.bbstart(ptr %a, ptr %b)
  call void @llvm.objc.arc.annotation.topdown.bbend(ptr %a, ptr %b)
  call void @llvm.objc.arc.annotation.bottomup.bbstart(ptr %a, ptr %b)
  call void @llvm.objc.arc.annotation.bottomup.bbend(ptr %a, ptr %b)
  %c = tail call ptr @llvm.objc.retainTwice(ptr %a)
  ret ptr %c
}

; CHECK-LABEL: func @not_raised(
define ptr @not_raised(ptr %a) {
  ; CHECK: llvm.objc.release{{.*}}rc.role = "counts"
  call void @llvm.objc.release(ptr %a) [ "deopt"() ]
  ; CHECK: llvm.objc.autoreleaseReturnValue{{.*}}rc.role = "counts"
  %b = musttail call ptr @llvm.objc.autoreleaseReturnValue(ptr %a)
  ret ptr %b
}

; CHECK-LABEL: func @attached_calls(
; CHECK-COUNT-3: "clang.arc.attachedcall"
define ptr @attached_calls() personality ptr @personality {
  notail call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
  notail call ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.unsafeClaimAutoreleasedReturnValue) ]
  %a = invoke ptr @make() [ "clang.arc.attachedcall"(ptr @llvm.objc.retainAutoreleasedReturnValue) ]
      to label %done unwind label %pad
done:
  ret ptr %a
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

attributes #0 = { "objc_arc_inert" }

!0 = !{}
