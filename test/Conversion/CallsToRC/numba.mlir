// Numba's callers lend their arguments, and its releases are not precise.

// RUN: pare-opt --convert-calls-to-rc=runtime=numba %s -o %t.raised
// RUN: FileCheck %s < %t.raised

// Lowering gives the same calls back.
// RUN: pare-opt %s -o %t.before
// RUN: pare-opt --convert-rc-to-llvm %t.raised | diff %t.before -

!ptr = !llvm.ptr
llvm.func @NRT_incref(!ptr)
llvm.func @NRT_decref(!ptr)
llvm.func @NRT_MemInfo_alloc_aligned(i64, i32) -> !ptr
llvm.func @NRT_MemInfo_data(!ptr) -> !ptr
llvm.func @NRT_MemInfo_call_dtor(!ptr)

// CHECK: #runtime = #rc.runtime<{release = @NRT_decref, retain = @NRT_incref}, borrowed_parameters = true, keeps_size = true>

// CHECK-LABEL: func @calls(
// CHECK-SAME: %[[A:[^:]*]]: !llvm.ptr
llvm.func @calls(%a: !ptr, %n: i32, %size: i64) {
  // CHECK-NEXT: rc.retain %[[A]] {runtime = #runtime} : !llvm.ptr{{$}}
  llvm.call @NRT_incref(%a) : (!ptr) -> ()
  // CHECK-NEXT: rc.release %[[A]] {runtime = #runtime}
  llvm.call @NRT_decref(%a) : (!ptr) -> ()
  // CHECK-NEXT: llvm.call @NRT_MemInfo_alloc_aligned({{.*}}) {rc.role = "creates"}
  %0 = llvm.call @NRT_MemInfo_alloc_aligned(%size, %n) : (i64, i32) -> !ptr
  // CHECK-NEXT: llvm.call @NRT_MemInfo_data(%[[A]]) {rc.role = "borrows"}
  %1 = llvm.call @NRT_MemInfo_data(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: llvm.call @NRT_MemInfo_call_dtor(%[[A]]) :
  llvm.call @NRT_MemInfo_call_dtor(%a) : (!ptr) -> ()
  llvm.return
}
