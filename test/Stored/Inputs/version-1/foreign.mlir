#runtime = #rc.runtime<{release = @decref, retain = @incref}>
#runtime1 = #rc.runtime<{}, arc = true, borrowed_parameters = true, tests_counts = true, keeps_size = true>
#runtime2 = #rc.runtime<{store_strong = @assign}, tests_counts = true>
module {
  func.func @counts(%arg0: !llvm.ptr {rc.owned}, %arg1: !llvm.ptr<1>) {
    rc.retain %arg0 {runtime = #runtime} : !llvm.ptr
    %0 = rc.retain returned %arg1 : !llvm.ptr<1> -> !llvm.ptr<1>
    rc.release %arg0 {callee = @other, runtime = #runtime1} : !llvm.ptr
    rc.release precise %arg0 {runtime = #runtime2} : !llvm.ptr
    rc.claim %arg0 : !llvm.ptr
    %1 = rc.retain_block %arg0 : !llvm.ptr -> !llvm.ptr
    return
  }
  func.func @pools(%arg0: !llvm.ptr) {
    %0 = rc.pool.push : !llvm.ptr
    rc.autorelease %arg0 : !llvm.ptr
    rc.autorelease retaining %arg0 : !llvm.ptr
    rc.autorelease returned %arg0 : !llvm.ptr
    %1 = rc.autorelease retaining returned %arg0 : !llvm.ptr -> !llvm.ptr
    rc.pool.pop %0 : !llvm.ptr
    return
  }
  func.func @weak(%arg0: !llvm.ptr, %arg1: !llvm.ptr) {
    rc.weak.store first %arg0, %arg1 : (!llvm.ptr, !llvm.ptr) -> ()
    %0 = rc.weak.store %arg0, %arg1 : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
    %1 = rc.weak.load %arg0 : !llvm.ptr -> !llvm.ptr
    %2 = rc.weak.load retained %arg0 : !llvm.ptr -> !llvm.ptr
    rc.weak.destroy %arg0 : !llvm.ptr
    return
  }
  llvm.mlir.global external @literal() {addr_space = 0 : i32, rc.inert} : i64
  func.func @roles() attributes {rc.role = "counts"} {
    call @roles() {rc.role = "borrows"} : () -> ()
    llvm.call_intrinsic "llvm.donothing"() {rc.role = "ignores"} : () -> ()
    return
  }
}

