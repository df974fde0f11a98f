// The entry points of Objective-C's runtime.

// RUN: pare-opt --convert-calls-to-rc=runtime=objc %s -o %t.raised
// RUN: FileCheck %s < %t.raised

// Lowering gives the same calls back.
// RUN: pare-opt %s -o %t.before
// RUN: pare-opt --convert-rc-to-llvm %t.raised | diff %t.before -

!ptr = !llvm.ptr
llvm.func @objc_autoreleasePoolPush() -> !ptr
llvm.func @objc_retain(!ptr) -> !ptr
llvm.func @objc_retainAutoreleasedReturnValue(!ptr) -> !ptr
llvm.func @objc_release(!ptr)
llvm.func @objc_autorelease(!ptr) -> !ptr
llvm.func @objc_autoreleaseReturnValue(!ptr) -> !ptr
llvm.func @objc_retainAutorelease(!ptr) -> !ptr
llvm.func @objc_retainAutoreleaseReturnValue(!ptr) -> !ptr
llvm.func @objc_unsafeClaimAutoreleasedReturnValue(!ptr) -> !ptr
llvm.func @objc_retainBlock(!ptr) -> !ptr
llvm.func @objc_initWeak(!ptr, !ptr) -> !ptr
llvm.func @objc_storeWeak(!ptr, !ptr) -> !ptr
llvm.func @objc_loadWeak(!ptr) -> !ptr
llvm.func @objc_loadWeakRetained(!ptr) -> !ptr
llvm.func @objc_destroyWeak(!ptr)
llvm.func @objc_retainedObject(!ptr) -> !ptr
llvm.func @objc_storeStrong(!ptr, !ptr)
llvm.func @objc_autoreleasePoolPop(!ptr)
llvm.func @swift_release(!ptr)

// CHECK: #runtime = #rc.runtime<{{{.*}}}, arc = true>

// CHECK: @literal() {{.*}}rc.inert
llvm.mlir.global @literal() {pare.attrs = {objc_arc_inert = ""}} : i64
// CHECK-NEXT: @ordinary() {addr_space = 0 : i32} :
llvm.mlir.global @ordinary() : i64

// CHECK-LABEL: func @calls(
// CHECK-SAME: %[[A:[^:]*]]: !llvm.ptr, %[[SLOT:[^:]*]]: !llvm.ptr
llvm.func @calls(%a: !ptr, %slot: !ptr) {
  // CHECK-NEXT: %[[POOL:.*]] = rc.pool.push {runtime = #runtime}
  %0 = llvm.call @objc_autoreleasePoolPush() : () -> !ptr
  // CHECK-NEXT: = rc.retain %[[A]] {runtime = #runtime}
  %1 = llvm.call @objc_retain(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.retain returned %[[A]] {runtime = #runtime}
  %2 = llvm.call @objc_retainAutoreleasedReturnValue(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: rc.release precise %[[A]] {runtime = #runtime}
  llvm.call @objc_release(%a) : (!ptr) -> ()
  // CHECK-NEXT: rc.release %[[A]]
  llvm.call @objc_release(%a) {pare.md = {clang.imprecise_release = []}} : (!ptr) -> ()
  // CHECK-NEXT: = rc.autorelease %[[A]] {runtime = #runtime}
  %3 = llvm.call @objc_autorelease(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.autorelease returned %[[A]] {runtime = #runtime}
  %4 = llvm.call @objc_autoreleaseReturnValue(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.autorelease retaining %[[A]] {runtime = #runtime}
  %5 = llvm.call @objc_retainAutorelease(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.autorelease retaining returned %[[A]] {runtime = #runtime}
  %6 = llvm.call @objc_retainAutoreleaseReturnValue(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.claim %[[A]] {runtime = #runtime}
  %7 = llvm.call @objc_unsafeClaimAutoreleasedReturnValue(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.retain_block %[[A]] {runtime = #runtime}
  %8 = llvm.call @objc_retainBlock(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.weak.store first %[[SLOT]], %[[A]] {runtime = #runtime}
  %9 = llvm.call @objc_initWeak(%slot, %a) : (!ptr, !ptr) -> !ptr
  // CHECK-NEXT: = rc.weak.store %[[SLOT]], %[[A]] {runtime = #runtime}
  %10 = llvm.call @objc_storeWeak(%slot, %a) : (!ptr, !ptr) -> !ptr
  // CHECK-NEXT: = rc.weak.load %[[SLOT]] {runtime = #runtime}
  %11 = llvm.call @objc_loadWeak(%slot) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.weak.load retained %[[SLOT]] {runtime = #runtime}
  %12 = llvm.call @objc_loadWeakRetained(%slot) : (!ptr) -> !ptr
  // CHECK-NEXT: rc.weak.destroy %[[SLOT]] {runtime = #runtime}
  llvm.call @objc_destroyWeak(%slot) : (!ptr) -> ()
  // CHECK-NEXT: llvm.call @objc_retainedObject(%[[A]]) {rc.role = "casts"}
  %13 = llvm.call @objc_retainedObject(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: llvm.call @objc_storeStrong(%[[SLOT]], %[[A]]) :
  llvm.call @objc_storeStrong(%slot, %a) : (!ptr, !ptr) -> ()
  // CHECK-NEXT: rc.pool.pop %[[POOL]] {runtime = #runtime}
  llvm.call @objc_autoreleasePoolPop(%0) : (!ptr) -> ()
  // CHECK-NEXT: llvm.call @swift_release(%[[A]]) :
  llvm.call @swift_release(%a) : (!ptr) -> ()
  llvm.return
}
