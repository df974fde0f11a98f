// RUN: pare-opt %s --pare-optimize | FileCheck %s

llvm.func @use(!llvm.ptr)

llvm.func @pass_on(%p: !llvm.ptr) attributes {sym_visibility = "private"} {
  llvm.call tail @use(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// A call that is marked `tail` must not reach the stack of its function.
// CHECK-LABEL: @with_slot
// CHECK: llvm.call @use
llvm.func @with_slot(%n: i64) {
  %slot = llvm.alloca %n x i8 : (i64) -> !llvm.ptr
  llvm.call @pass_on(%slot) : (!llvm.ptr) -> ()
  llvm.return
}
