// A call is only as much of a barrier as the body of its callee.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
#arc = #rc.runtime<{retain = @retain, release = @release}, arc = true>
llvm.func @unknown()
llvm.func @new() -> !ptr attributes {rc.role = "creates"}

// CHECK-LABEL: func @only_reads(
llvm.func @only_reads(%a: !ptr) {
  rc.retain %a : !ptr
  %x = llvm.load %a : !ptr -> i64
  rc.release precise %a : !ptr
  llvm.return
}

llvm.func weak @replaceable(%a: !ptr) {
  llvm.return
}

llvm.func @releases_then_reads(%a: !ptr) {
  llvm.call @unknown() : () -> ()
  %x = llvm.load %a : !ptr -> i64
  llvm.return
}

llvm.func @reads_then_releases(%a: !ptr) {
  %x = llvm.load %a : !ptr -> i64
  llvm.call @unknown() : () -> ()
  llvm.return
}

llvm.func @second(%a: !ptr, %b: !ptr) -> !ptr {
  llvm.return %b : !ptr
}

llvm.func @stores(%a: !ptr, %slot: !ptr) {
  llvm.store %a, %slot : !ptr, !ptr
  llvm.return
}

// The callee is harmless once its own pair has gone.
// CHECK-LABEL: func @does_not_release(
llvm.func @does_not_release(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @only_reads(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @linker_may_pick_another(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @linker_may_pick_another(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @replaceable(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @callee_relies_on_the_pair(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @callee_relies_on_the_pair(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  llvm.call @releases_then_reads(%a) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  llvm.return
}

// CHECK-LABEL: func @callee_is_done_in_time(
llvm.func @callee_is_done_in_time(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  llvm.call @reads_then_releases(%a) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  llvm.return
}

// CHECK-LABEL: func @returns_its_argument(
llvm.func @returns_its_argument(%a: !ptr, %b: !ptr) {
  rc.retain %b : !ptr
  %c = llvm.call @second(%a, %b) : (!ptr, !ptr) -> !ptr
  rc.release precise %c : !ptr
  llvm.return
}

// CHECK-LABEL: func @returns_another_argument(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @returns_another_argument(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  %c = llvm.call @second(%a, %b) : (!ptr, !ptr) -> !ptr
  rc.release precise %c : !ptr
  llvm.return
}

// CHECK-LABEL: func @does_not_capture(
llvm.func @does_not_capture() -> !ptr {
  %a = llvm.call @new() : () -> !ptr
  llvm.call @only_reads(%a) : (!ptr) -> ()
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return %a : !ptr
}

// CHECK-LABEL: func @captures(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @captures(%slot: !ptr) {
  %a = llvm.call @new() : () -> !ptr
  llvm.call @stores(%a, %slot) : (!ptr, !ptr) -> ()
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @recursion(
func.func @recursion(%node: !ptr, %c: i1) {
  scf.if %c {
    %child = llvm.load %node : !ptr -> !ptr
    rc.retain %child : !ptr
    func.call @recursion(%child, %c) : (!ptr, i1) -> ()
    rc.release precise %child : !ptr
  }
  return
}

// CHECK-LABEL: func @recursion_that_releases(
// CHECK: rc.retain
// CHECK: rc.release
func.func @recursion_that_releases(%node: !ptr, %c: i1) {
  scf.if %c {
    %child = llvm.load %node : !ptr -> !ptr
    rc.retain %child : !ptr
    func.call @recursion_that_releases(%child, %c) : (!ptr, i1) -> ()
    rc.release precise %child : !ptr
  }
  llvm.call @unknown() : () -> ()
  return
}
