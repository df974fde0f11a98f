// The option `fuse` uses the combined calls of a runtime.

// RUN: pare-opt --convert-rc-to-llvm='runtime=objc fuse' %s \
// RUN:   | FileCheck %s --implicit-check-not='call @objc_'

// RUN: pare-opt --convert-rc-to-llvm=runtime=objc %s | FileCheck %s --check-prefix=OFF \
// RUN:   --implicit-check-not=objc_retainAutorelease --implicit-check-not=objc_storeStrong
// OFF-LABEL: func @weak_starts_null(
// OFF: call @objc_initWeak

!ptr = !llvm.ptr
#small = #rc.runtime<{retain = @incref, release = @decref, autorelease = @defer}>
llvm.func @unknown()
llvm.func @get() -> !ptr

// CHECK-LABEL: func @retain_and_autorelease(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr,
// CHECK-NEXT: llvm.store %[[A]],
// CHECK-NEXT: call @objc_retainAutorelease(%[[A]])
llvm.func @retain_and_autorelease(%a: !ptr, %out: !ptr) {
  %b = rc.retain %a : !ptr -> !ptr
  llvm.store %b, %out : !ptr, !ptr
  rc.autorelease %b : !ptr
  llvm.return
}

// CHECK-LABEL: func @retain_and_return(
// CHECK-NEXT: %[[B:.*]] = llvm.call @objc_retainAutoreleaseReturnValue(
// CHECK-NEXT: return %[[B]]
llvm.func @retain_and_return(%a: !ptr) -> !ptr {
  rc.retain %a : !ptr
  %b = rc.autorelease returned %a : !ptr -> !ptr
  llvm.return %b : !ptr
}

// CHECK-LABEL: func @call_between(
// CHECK-NEXT: call @objc_retain(
// CHECK-NEXT: call @unknown
// CHECK-NEXT: call @objc_autorelease(
llvm.func @call_between(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.autorelease %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @two_objects(
// CHECK-NEXT: call @objc_retain(
// CHECK-NEXT: call @objc_autorelease(
llvm.func @two_objects(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  rc.autorelease %b : !ptr
  llvm.return
}

// CHECK-LABEL: func @result_is_retained(
// CHECK-NEXT: call @get
// CHECK-NEXT: call @objc_retainAutoreleasedReturnValue(
// CHECK-NEXT: call @objc_autorelease(
llvm.func @result_is_retained() {
  %a = llvm.call @get() : () -> !ptr
  rc.retain %a : !ptr
  rc.autorelease %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @result_is_retained_late(
// CHECK: call @objc_retain(
llvm.func @result_is_retained_late() {
  %a = llvm.call @get() : () -> !ptr
  llvm.call @unknown() : () -> ()
  rc.retain %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @weak_starts_null(
// CHECK-SAME: %[[SLOT:.*]]: !llvm.ptr)
// CHECK-NEXT: %[[NULL:.*]] = llvm.mlir.zero
// CHECK-NEXT: llvm.store %[[NULL]], %[[SLOT]]
// CHECK-NEXT: return %[[NULL]]
llvm.func @weak_starts_null(%slot: !ptr) -> !ptr {
  %null = llvm.mlir.zero : !ptr
  %stored = rc.weak.store first %slot, %null : (!ptr, !ptr) -> !ptr
  llvm.return %stored : !ptr
}

// CHECK-LABEL: func @weak_becomes_null(
// CHECK: call @objc_initWeak(
// CHECK-NEXT: call @objc_storeWeak(
llvm.func @weak_becomes_null(%slot: !ptr, %a: !ptr) {
  %null = llvm.mlir.zero : !ptr
  rc.weak.store first %slot, %a : (!ptr, !ptr) -> ()
  rc.weak.store %slot, %null : (!ptr, !ptr) -> ()
  llvm.return
}

// CHECK-LABEL: func @assign(
// CHECK-SAME: %[[SLOT:.*]]: !llvm.ptr, %[[NEW:.*]]: !llvm.ptr)
// CHECK-NEXT: call @objc_storeStrong(%[[SLOT]], %[[NEW]])
// CHECK-NEXT: return %[[NEW]]
llvm.func @assign(%slot: !ptr, %new: !ptr) -> !ptr {
  %kept = rc.retain %new : !ptr -> !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %kept, %slot : !ptr, !ptr
  rc.release precise %old : !ptr
  llvm.return %kept : !ptr
}

// Pairing leaves the retain here.
// CHECK-LABEL: func @assign_with_retain_last(
// CHECK-NEXT: call @objc_storeStrong(
// CHECK-NEXT: return
llvm.func @assign_with_retain_last(%slot: !ptr, %new: !ptr) {
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %new, %slot : !ptr, !ptr
  rc.retain %new : !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @assign_to_another_slot(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @assign_to_another_slot(%slot: !ptr, %new: !ptr, %other: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %new, %other : !ptr, !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @assign_another_object(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @assign_another_object(%slot: !ptr, %new: !ptr, %other: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %other, %slot : !ptr, !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @assign_volatile(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @assign_volatile(%slot: !ptr, %new: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store volatile %new, %slot : !ptr, !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @slot_may_change(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @slot_may_change(%slot: !ptr, %new: !ptr, %alias: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %alias, %alias : !ptr, !ptr
  llvm.store %new, %slot : !ptr, !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @old_is_used(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @old_is_used(%slot: !ptr, %new: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  %x = llvm.load %old : !ptr -> i64
  llvm.store %new, %slot : !ptr, !ptr
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @call_before_release(
// CHECK: call @objc_retain(
// CHECK: call @objc_release(
llvm.func @call_before_release(%slot: !ptr, %new: !ptr) {
  rc.retain %new : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %new, %slot : !ptr, !ptr
  llvm.call @unknown() : () -> ()
  rc.release %old : !ptr
  llvm.return
}

// CHECK-LABEL: func @no_combined_calls(
// CHECK-NEXT: call @get
// CHECK-NEXT: call @incref(
// CHECK-NEXT: call @defer(
// CHECK-NEXT: call @incref(
// CHECK-NEXT: llvm.load
// CHECK-NEXT: llvm.store
// CHECK-NEXT: call @decref(
llvm.func @no_combined_calls(%slot: !ptr) {
  %new = llvm.call @get() : () -> !ptr
  rc.retain %new {runtime = #small} : !ptr
  rc.autorelease %new {runtime = #small} : !ptr
  rc.retain %new {runtime = #small} : !ptr
  %old = llvm.load %slot : !ptr -> !ptr
  llvm.store %new, %slot : !ptr, !ptr
  rc.release %old {runtime = #small} : !ptr
  llvm.return
}

// CHECK-LABEL: @slot_in_other_address_space
// CHECK: llvm.call @objc_retain
// CHECK: llvm.call @objc_release
llvm.func @slot_in_other_address_space(%slot: !llvm.ptr<1>, %new: !llvm.ptr) {
  %old = llvm.load %slot : !llvm.ptr<1> -> !llvm.ptr
  rc.retain %new : !llvm.ptr
  llvm.store %new, %slot : !llvm.ptr, !llvm.ptr<1>
  rc.release %old : !llvm.ptr
  llvm.return
}
