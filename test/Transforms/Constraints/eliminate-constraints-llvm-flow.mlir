// RUN: pare-opt --eliminate-constraints %s | FileCheck %s --implicit-check-not=cf.assert

llvm.func @may_throw()
llvm.func @personality(...) -> i32

// CHECK-LABEL: func @switch_and_invoke(
// CHECK: cf.assert {{.*}} "may be 2"
llvm.func @switch_and_invoke(%x: i32) attributes {personality = @personality} {
  %c1 = llvm.mlir.constant(1 : i32) : i32
  %c2 = llvm.mlir.constant(2 : i32) : i32
  llvm.switch %x : i32, ^other [0: ^small, 1: ^small]
^small:
  llvm.invoke @may_throw() to ^returned unwind ^threw : () -> ()
^returned:
  %is_bit = llvm.icmp "ule" %x, %c1 : i32
  cf.assert %is_bit, "after the call"
  llvm.return
^threw:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %is_small = llvm.icmp "ult" %x, %c2 : i32
  cf.assert %is_small, "in the handler"
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
^other:
  %at_least = llvm.icmp "uge" %x, %c2 : i32
  cf.assert %at_least, "no case"
  %above = llvm.icmp "ugt" %x, %c2 : i32
  cf.assert %above, "may be 2"
  llvm.return
}

// CHECK-LABEL: func @trap_never_returns(
// CHECK: llvm.icmp
// CHECK: llvm.intr.trap
llvm.func @trap_never_returns(%x: i32, %n: i32) {
  %inside = llvm.icmp "ult" %x, %n : i32
  llvm.cond_br %inside, ^next, ^fail
^fail:
  llvm.intr.trap
  llvm.br ^next
^next:
  %again = llvm.icmp "ule" %x, %n : i32
  cf.assert %again, "passed the check"
  llvm.return
}

// CHECK-LABEL: func @until_length(
llvm.func @until_length(%length: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c1 = llvm.mlir.constant(1 : i64) : i64
  %empty = llvm.icmp "eq" %length, %c0 : i64
  llvm.cond_br %empty, ^exit, ^loop(%c0 : i64)
^loop(%i: i64):
  %inside = llvm.icmp "ult" %i, %length : i64
  cf.assert %inside, "inside"
  %next = llvm.add %i, %c1 : i64
  %done = llvm.icmp "eq" %next, %length : i64
  llvm.cond_br %done, ^exit, ^loop(%next : i64)
^exit:
  llvm.return
}

// Only the first step divides the distance.
// CHECK-LABEL: func @strides(
// CHECK: cf.assert {{.*}} "by seven"
llvm.func @strides() {
  %c0 = llvm.mlir.constant(0 : i32) : i32
  %c3 = llvm.mlir.constant(3 : i32) : i32
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %c99 = llvm.mlir.constant(99 : i32) : i32
  llvm.br ^three(%c0 : i32)
^three(%i: i32):
  %i_inside = llvm.icmp "ult" %i, %c99 : i32
  cf.assert %i_inside, "by three"
  %i1 = llvm.add %i, %c3 : i32
  %i_done = llvm.icmp "eq" %i1, %c99 : i32
  llvm.cond_br %i_done, ^seven(%c0 : i32), ^three(%i1 : i32)
^seven(%j: i32):
  %j_inside = llvm.icmp "ult" %j, %c99 : i32
  cf.assert %j_inside, "by seven"
  %j1 = llvm.add %j, %c7 : i32
  %j_done = llvm.icmp "eq" %j1, %c99 : i32
  llvm.cond_br %j_done, ^exit, ^seven(%j1 : i32)
^exit:
  llvm.return
}

// CHECK-LABEL: func @whole_chunks(
llvm.func @whole_chunks(%length: i64) {
  %c0 = llvm.mlir.constant(0 : i64) : i64
  %c3 = llvm.mlir.constant(3 : i64) : i64
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %mask = llvm.mlir.constant(-4 : i64) : i64
  %end = llvm.and %length, %mask : i64
  llvm.br ^test(%c0 : i64)
^test(%i: i64):
  %done = llvm.icmp "eq" %i, %end : i64
  llvm.cond_br %done, ^exit, ^body
^body:
  %last = llvm.add %i, %c3 : i64
  %inside = llvm.icmp "ult" %last, %length : i64
  cf.assert %inside, "last of the chunk"
  %next = llvm.add %i, %c4 : i64
  llvm.br ^test(%next : i64)
^exit:
  llvm.return
}

// CHECK-LABEL: func @pointer_walk(
// CHECK: cf.assert {{.*}} "may be at the start"
llvm.func @pointer_walk(%begin: !llvm.ptr, %count: i32) {
  %length = llvm.zext %count : i32 to i64
  %end = llvm.getelementptr inbounds %begin[%length] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.br ^test(%begin : !llvm.ptr)
^test(%p: !llvm.ptr):
  %done = llvm.icmp "eq" %p, %end : !llvm.ptr
  llvm.cond_br %done, ^exit, ^body
^body:
  %above = llvm.icmp "uge" %p, %begin : !llvm.ptr
  cf.assert %above, "from the start"
  %below = llvm.icmp "ult" %p, %end : !llvm.ptr
  cf.assert %below, "before the end"
  %moved = llvm.icmp "ugt" %p, %begin : !llvm.ptr
  cf.assert %moved, "may be at the start"
  %next = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.br ^test(%next : !llvm.ptr)
^exit:
  llvm.return
}

// The flag bounds the unused counter, and not the one that moves with it.
// CHECK-LABEL: func @poison_in_step(
// CHECK: cf.assert
llvm.func @poison_in_step(%flag: !llvm.ptr) {
  %c0 = llvm.mlir.constant(0 : i8) : i8
  %c1 = llvm.mlir.constant(1 : i8) : i8
  llvm.br ^loop(%c0, %c0 : i8, i8)
^loop(%unused: i8, %j: i8):
  %natural = llvm.icmp "sge" %j, %c0 : i8
  cf.assert %natural, "wraps"
  %unused1 = llvm.add %unused, %c1 overflow<nsw> : i8
  %j1 = llvm.add %j, %c1 : i8
  %more = llvm.load volatile %flag : !llvm.ptr -> i1
  llvm.cond_br %more, ^loop(%unused1, %j1 : i8, i8), ^exit
^exit:
  llvm.return
}
