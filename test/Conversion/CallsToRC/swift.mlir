// Swift's runtime has several functions for one count.

// RUN: pare-opt --convert-calls-to-rc=runtime=swift %s -o %t.raised
// RUN: FileCheck %s < %t.raised

// Lowering gives the same calls back.
// RUN: pare-opt %s -o %t.before
// RUN: pare-opt --convert-rc-to-llvm %t.raised | diff %t.before -

!ptr = !llvm.ptr
llvm.func @swift_retain(!ptr) -> !ptr
llvm.func @swift_release(!ptr)
llvm.func @swift_nonatomic_retain(!ptr) -> !ptr
llvm.func @swift_bridgeObjectRetain(!ptr) -> !ptr
llvm.func @swift_unknownObjectRelease(!ptr)
llvm.func @swift_allocObject(!ptr, i64, i64) -> !ptr
llvm.func @swift_projectBox(!ptr) -> !ptr
llvm.func @swift_isUniquelyReferenced_nonNull_native(!ptr) -> i1
llvm.func @swift_setDeallocating(!ptr)
llvm.func @swift_retain_n(!ptr, i32) -> !ptr
llvm.func @swift_unownedRelease(!ptr)

// CHECK: #runtime = #rc.runtime<{release = @swift_release, retain = @swift_retain}, tests_counts = true>

// CHECK-LABEL: func @calls(
// CHECK-SAME: %[[A:[^:]*]]: !llvm.ptr
llvm.func @calls(%a: !ptr, %n: i32, %size: i64) {
  // CHECK-NEXT: = rc.retain %[[A]] {runtime = #runtime}
  %0 = llvm.call @swift_retain(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: rc.release precise %[[A]] {runtime = #runtime}
  llvm.call @swift_release(%a) : (!ptr) -> ()
  // CHECK-NEXT: = rc.retain %[[A]] {callee = @swift_nonatomic_retain,
  %1 = llvm.call @swift_nonatomic_retain(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: = rc.retain %[[A]] {callee = @swift_bridgeObjectRetain,
  %2 = llvm.call @swift_bridgeObjectRetain(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: rc.release precise %[[A]] {callee = @swift_unknownObjectRelease,
  llvm.call @swift_unknownObjectRelease(%a) : (!ptr) -> ()
  // CHECK-NEXT: llvm.call @swift_allocObject({{.*}}) {rc.role = "creates"}
  %3 = llvm.call @swift_allocObject(%a, %size, %size) : (!ptr, i64, i64) -> !ptr
  // CHECK-NEXT: llvm.call @swift_projectBox(%[[A]]) {rc.role = "borrows"}
  %4 = llvm.call @swift_projectBox(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: llvm.call @swift_isUniquely{{.*}} {rc.role = "tests"}
  %5 = llvm.call @swift_isUniquelyReferenced_nonNull_native(%a) : (!ptr) -> i1
  // CHECK-NEXT: llvm.call @swift_setDeallocating(%[[A]]) {rc.role = "counts"}
  llvm.call @swift_setDeallocating(%a) : (!ptr) -> ()
  // CHECK-NEXT: llvm.call @swift_retain_n(%[[A]], %{{[a-z0-9]+}}) :
  %6 = llvm.call @swift_retain_n(%a, %n) : (!ptr, i32) -> !ptr
  // CHECK-NEXT: llvm.call @swift_unownedRelease(%[[A]]) :
  llvm.call @swift_unownedRelease(%a) : (!ptr) -> ()
  llvm.return
}
