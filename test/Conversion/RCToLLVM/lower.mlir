// RUN: pare-opt --convert-rc-to-llvm %s \
// RUN:   | FileCheck %s --implicit-check-not=pare_rc_count --implicit-check-not='{{[ !{]rc\.}}'
// RUN: pare-opt --convert-rc-to-llvm=count-events %s | FileCheck %s --check-prefix=COUNT

// Upstream's pass lowers the dialect as well, and the result exports silently.
// RUN: pare-opt --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts %s \
// RUN:   | mlir-translate --allow-unregistered-dialect --mlir-to-llvmir 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM --implicit-check-not=warning
// UPSTREAM: define ptr @carry(ptr %{{.*}}, i64 %{{.*}})
// UPSTREAM: phi ptr

// CHECK: llvm.func internal @pare_rc_inline_unique{{.*}}always_inline
// CHECK:   llvm.cond_br
// CHECK:   llvm.call @pare_rc_unshare
// CHECK: llvm.func internal @pare_rc_inline_release{{.*}}always_inline
// CHECK:   llvm.icmp "sgt"
// CHECK:   llvm.cond_br
// CHECK:   llvm.icmp "eq"
// CHECK:   llvm.call @pare_rc_free(

// The count of a static array is 0, and is not stored.
// CHECK: llvm.func internal @pare_rc_inline_retain_static(%[[A:.*]]: !llvm.ptr){{.*}}always_inline
// CHECK:   %[[BEFORE:.*]] = llvm.load %[[A]] {alignment = 8 : i64} : !llvm.ptr -> i32
// CHECK:   %[[AFTER:.*]] = llvm.add %[[BEFORE]]
// CHECK:   %[[IS_COUNTED:.*]] = llvm.icmp "sgt" %[[AFTER]]
// CHECK:   llvm.cond_br %[[IS_COUNTED]]
// CHECK:   llvm.store %[[AFTER]], %[[A]]
// CHECK:   llvm.icmp "slt" %[[AFTER]]
// CHECK:   llvm.call @pare_rc_fail_count

// COUNT-LABEL: func internal @pare_rc_inline_release_array(
// COUNT: llvm.call @pare_rc_count
// COUNT-LABEL: func internal @pare_rc_inline_retain_static(
// COUNT: llvm.call @pare_rc_count

// CHECK-LABEL: func @counts(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// CHECK-NEXT: llvm.call @pare_rc_inline_retain_static(%[[A]])
// CHECK-NEXT: llvm.call @pare_rc_inline_release_array(%[[A]])
func.func @counts(%a: !rc.array<f32>) {
  rc.retain %a : !rc.array<f32>
  rc.release %a : !rc.array<f32>
  return
}

// CHECK-LABEL: func @length(
// CHECK: %[[LENGTH:.*]] = llvm.load
// CHECK: %[[VALID:.*]] = llvm.icmp "sge" %[[LENGTH]]
// CHECK: llvm.intr.assume %[[VALID]]
func.func @length(%a: !rc.array<f32>) -> index {
  %n = rc.array.length %a : !rc.array<f32>
  return %n : index
}

// CHECK-LABEL: func @carry(%{{.*}}: !llvm.ptr, %{{.*}}: index) -> !llvm.ptr
// CHECK: scf.for {{.*}} -> (!llvm.ptr)
// CHECK:   llvm.call @pare_rc_inline_unique
func.func @carry(%a: !rc.array<index> {rc.owned}, %n: index) -> !rc.array<index> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> !rc.array<index> {
    %y, %view = rc.array.mutable_view %x : !rc.array<index>
    memref.store %i, %view[%i] : memref<?xindex>
    scf.yield %y : !rc.array<index>
  }
  return %r : !rc.array<index>
}

// CHECK-LABEL: func @unshared(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// CHECK-NOT: llvm.call
// CHECK: return %[[A]]
func.func @unshared(%a: !rc.array<i8> {rc.owned}) -> !rc.array<i8> {
  %b, %view = rc.array.mutable_view %a {unshared} : !rc.array<i8>
  return %b : !rc.array<i8>
}
