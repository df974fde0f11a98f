// RUN: pare-opt %s | pare-opt --mlir-print-op-generic | pare-opt | FileCheck %s
// RUN: pare-opt --emit-bytecode %s | pare-opt | FileCheck %s

// Flags that are off are not printed.
// CHECK-DAG: #[[$PLAIN:runtime[0-9]*]] = #rc.runtime<{release = @decref, retain = @incref}>
#plain = #rc.runtime<{retain = @incref, release = @decref}, arc = false>
// CHECK-DAG: #[[$FLAGS:runtime[0-9]*]] = #rc.runtime<{}, arc = true, borrowed_parameters = true, tests_counts = true, keeps_size = true>
#flags = #rc.runtime<{}, keeps_size = true, tests_counts = true, borrowed_parameters = true, arc = true>
// CHECK-DAG: #[[$ONE:runtime[0-9]*]] = #rc.runtime<{store_strong = @assign}, tests_counts = true>
#one = #rc.runtime<{store_strong = @assign}, tests_counts = true>

// CHECK-LABEL: func @counts(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr {rc.owned}, %[[FAR:.*]]: !llvm.ptr<1>)
func.func @counts(%a: !llvm.ptr {rc.owned}, %far: !llvm.ptr<1>) {
  // CHECK-NEXT: rc.retain %[[A]] {runtime = #[[$PLAIN]]} : !llvm.ptr{{$}}
  rc.retain %a {runtime = #plain} : !llvm.ptr
  // CHECK-NEXT: = rc.retain returned %[[FAR]] : !llvm.ptr<1> -> !llvm.ptr<1>
  %b = rc.retain returned %far : !llvm.ptr<1> -> !llvm.ptr<1>
  // CHECK-NEXT: rc.release %[[A]] {callee = @other, runtime = #[[$FLAGS]]} : !llvm.ptr
  rc.release %a {callee = @other, runtime = #flags} : !llvm.ptr
  // CHECK-NEXT: rc.release precise %[[A]] {runtime = #[[$ONE]]} : !llvm.ptr
  rc.release precise %a {runtime = #one} : !llvm.ptr
  // CHECK-NEXT: rc.claim %[[A]] : !llvm.ptr{{$}}
  rc.claim %a : !llvm.ptr
  // CHECK-NEXT: = rc.retain_block %[[A]] : !llvm.ptr -> !llvm.ptr
  %copy = rc.retain_block %a : !llvm.ptr -> !llvm.ptr
  return
}

// CHECK-LABEL: func @pools(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
func.func @pools(%a: !llvm.ptr) {
  // CHECK-NEXT: %[[POOL:.*]] = rc.pool.push : !llvm.ptr
  %pool = rc.pool.push : !llvm.ptr
  // CHECK-NEXT: rc.autorelease %[[A]] : !llvm.ptr{{$}}
  rc.autorelease %a : !llvm.ptr
  // CHECK-NEXT: rc.autorelease retaining %[[A]] :
  rc.autorelease retaining %a : !llvm.ptr
  // CHECK-NEXT: rc.autorelease returned %[[A]] :
  rc.autorelease returned %a : !llvm.ptr
  // CHECK-NEXT: = rc.autorelease retaining returned %[[A]] : !llvm.ptr -> !llvm.ptr
  %b = rc.autorelease retaining returned %a : !llvm.ptr -> !llvm.ptr
  // CHECK-NEXT: rc.pool.pop %[[POOL]] : !llvm.ptr
  rc.pool.pop %pool : !llvm.ptr
  return
}

// CHECK-LABEL: func @weak(
// CHECK-SAME: %[[SLOT:.*]]: !llvm.ptr, %[[A:.*]]: !llvm.ptr)
func.func @weak(%slot: !llvm.ptr, %a: !llvm.ptr) {
  // CHECK-NEXT: rc.weak.store first %[[SLOT]], %[[A]] : (!llvm.ptr, !llvm.ptr) -> ()
  rc.weak.store first %slot, %a : (!llvm.ptr, !llvm.ptr) -> ()
  // CHECK-NEXT: = rc.weak.store %[[SLOT]], %[[A]] : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  %b = rc.weak.store %slot, %a : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  // CHECK-NEXT: = rc.weak.load %[[SLOT]] : !llvm.ptr -> !llvm.ptr
  %c = rc.weak.load %slot : !llvm.ptr -> !llvm.ptr
  // CHECK-NEXT: = rc.weak.load retained %[[SLOT]] : !llvm.ptr -> !llvm.ptr
  %d = rc.weak.load retained %slot : !llvm.ptr -> !llvm.ptr
  // CHECK-NEXT: rc.weak.destroy %[[SLOT]] : !llvm.ptr
  rc.weak.destroy %slot : !llvm.ptr
  return
}

// CHECK: llvm.mlir.global external @literal() {{.*}}rc.inert}
llvm.mlir.global @literal() {rc.inert} : i64

// CHECK-LABEL: func @roles() attributes {rc.role = "counts"}
func.func @roles() attributes {rc.role = "counts"} {
  // CHECK-NEXT: call @roles() {rc.role = "borrows"}
  call @roles() {rc.role = "borrows"} : () -> ()
  // CHECK-NEXT: llvm.call_intrinsic "llvm.donothing"() {rc.role = "ignores"}
  llvm.call_intrinsic "llvm.donothing"() {rc.role = "ignores"} : () -> ()
  return
}
