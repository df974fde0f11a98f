// A call is marked `tail` if it can reach no stack slot of its caller.

// RUN: pare-opt %s --eliminate-tail-recursion | FileCheck %s
// RUN: pare-opt %s --eliminate-tail-recursion=mark-tail-calls=false \
// RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not="call tail"

// OFF: llvm.call @work

llvm.func @work()
llvm.func @forgets(!llvm.ptr {llvm.nocapture})
llvm.func @copies(!llvm.ptr {llvm.byval = i8})
llvm.func @may_keep(!llvm.ptr)

// CHECK-LABEL: llvm.func @until_the_escape(
// CHECK:         llvm.call tail @work
// CHECK-NEXT:    llvm.call @forgets
// CHECK-NEXT:    llvm.call tail @copies
// CHECK-NEXT:    llvm.call tail @may_keep(%arg0)
// CHECK-NEXT:    llvm.call @may_keep
// CHECK-NEXT:    llvm.call @work
llvm.func @until_the_escape(%p: !llvm.ptr) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.call @work() : () -> ()
  llvm.call @forgets(%slot) : (!llvm.ptr) -> ()
  llvm.call @copies(%slot) : (!llvm.ptr {llvm.byval = i8}) -> ()
  llvm.call @may_keep(%p) : (!llvm.ptr) -> ()
  llvm.call @may_keep(%slot) : (!llvm.ptr) -> ()
  llvm.call @work() : () -> ()
  llvm.return
}

// The first call follows the escape of an earlier iteration.
// CHECK-LABEL: llvm.func @escape_in_loop(
// CHECK:         llvm.call @work
// CHECK:         llvm.call tail @work
llvm.func @escape_in_loop(%loops: i1) {
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %c1 x i8 : (i64) -> !llvm.ptr
  llvm.cond_br %loops, ^loop, ^exit
^loop:
  llvm.call @work() : () -> ()
  llvm.call @may_keep(%slot) : (!llvm.ptr) -> ()
  llvm.br ^loop
^exit:
  llvm.call @work() : () -> ()
  llvm.return
}

// CHECK-LABEL: llvm.func @own_copy(
// CHECK-NEXT:    llvm.call @forgets
llvm.func @own_copy(%p: !llvm.ptr {llvm.byval = i8}) {
  llvm.call @forgets(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK-LABEL: llvm.func @marks_and_bundles(
// CHECK-NEXT:    llvm.call notail @work
// CHECK-NEXT:    llvm.call @work() ["deopt"
// CHECK-NEXT:    llvm.call tail %arg1() ["kcfi"
// CHECK-NEXT:    llvm.call musttail @marks_and_bundles_too
llvm.func @marks_and_bundles(%x: i32, %f: !llvm.ptr) {
  llvm.call notail @work() : () -> ()
  llvm.call @work() ["deopt"(%x : i32)] : () -> ()
  llvm.call %f() ["kcfi"(%x : i32)] : !llvm.ptr, () -> ()
  llvm.call musttail @marks_and_bundles_too(%x, %f) : (i32, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @marks_and_bundles_too(i32, !llvm.ptr)

llvm.func @setjmp(!llvm.ptr) -> i32 attributes {passthrough = ["returns_twice"]}

// CHECK-LABEL: llvm.func @jumps_back(
// CHECK-NEXT:    llvm.call @setjmp
// CHECK-NEXT:    llvm.call @work
llvm.func @jumps_back(%buffer: !llvm.ptr) {
  %r = llvm.call @setjmp(%buffer) : (!llvm.ptr) -> i32
  llvm.call @work() : () -> ()
  llvm.return
}
