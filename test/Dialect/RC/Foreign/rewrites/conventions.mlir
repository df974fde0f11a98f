// A function whose callers are all known agrees with them on who holds what.

// RUN: pare-opt --rc-pair --split-input-file %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
llvm.func @unknown()

// CHECK-LABEL: @lent(
// CHECK-NEXT: llvm.call @unknown
// CHECK-NEXT: llvm.return
llvm.func internal @lent(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: @exported(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @exported(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: @address_taken(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func internal @address_taken(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: @not_always_lent(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func internal @not_always_lent(%a: !ptr) {
  rc.retain %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.release precise %a : !ptr
  llvm.return
}

// CHECK-LABEL: @lender(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func @lender(%a: !ptr, %b: !ptr) -> !ptr {
  rc.retain %a : !ptr
  llvm.call @lent(%a) : (!ptr) -> ()
  llvm.call @exported(%a) : (!ptr) -> ()
  llvm.call @address_taken(%a) : (!ptr) -> ()
  llvm.call @not_always_lent(%a) : (!ptr) -> ()
  rc.release precise %a : !ptr
  llvm.call @not_always_lent(%b) : (!ptr) -> ()
  %address = llvm.mlir.addressof @address_taken : !ptr
  llvm.return %address : !ptr
}

// -----

!ptr = !llvm.ptr
#arc = #rc.runtime<{retain = @retain, release = @release}, arc = true>
llvm.func @unknown()
llvm.func @make() -> !ptr

// Either this pair or that of the caller could go, but not both.
// CHECK-LABEL: @protects_itself(
// CHECK: rc.retain
// CHECK: rc.release
llvm.func internal @protects_itself(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  llvm.call @unknown() : () -> ()
  %x = llvm.load %a : !ptr -> i64
  rc.release %a {runtime = #arc} : !ptr
  llvm.return
}

// CHECK-LABEL: @stops_lending(
llvm.func @stops_lending(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  llvm.call @protects_itself(%a) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  llvm.return
}

// CHECK-LABEL: @owned_result(
// CHECK-NEXT: %[[A:.*]] = llvm.call @make
// CHECK-NEXT: llvm.return %[[A]]
llvm.func internal @owned_result() -> !ptr {
  %a = llvm.call @make() : () -> !ptr
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}

// CHECK-LABEL: @borrowed_result(
// CHECK-NEXT: %[[FIELD:.*]] = llvm.load
// CHECK-NEXT: llvm.return %[[FIELD]]
llvm.func internal @borrowed_result(%a: !ptr) -> !ptr {
  %field = llvm.load %a : !ptr -> !ptr
  rc.retain %field {runtime = #arc} : !ptr
  rc.autorelease returned %field {runtime = #arc} : !ptr
  llvm.return %field : !ptr
}

// CHECK-LABEL: @not_always_taken(
// CHECK: rc.autorelease returned
llvm.func internal @not_always_taken() -> !ptr {
  %a = llvm.call @make() : () -> !ptr
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}

// CHECK-LABEL: @taker(
// CHECK-NEXT: llvm.call @owned_result
// CHECK-NEXT: %[[FIELD:.*]] = llvm.call @borrowed_result
// CHECK-NEXT: rc.retain %[[FIELD]]
// CHECK-NEXT: llvm.call @not_always_taken
// CHECK-NEXT: rc.retain returned
// CHECK-NEXT: llvm.call @not_always_taken
func.func @taker(%a: !ptr) -> (!ptr, !ptr, !ptr, !ptr) {
  %b = llvm.call @owned_result() : () -> !ptr
  rc.retain returned %b {runtime = #arc} : !ptr
  %c = llvm.call @borrowed_result(%a) : (!ptr) -> !ptr
  rc.retain returned %c {runtime = #arc} : !ptr
  %d = llvm.call @not_always_taken() : () -> !ptr
  rc.retain returned %d {runtime = #arc} : !ptr
  %e = llvm.call @not_always_taken() : () -> !ptr
  return %b, %c, %d, %e : !ptr, !ptr, !ptr, !ptr
}

// CHECK-LABEL: @only_looks(
// CHECK-NEXT: llvm.call @borrowed_result
// CHECK-NEXT: llvm.load
// CHECK-NEXT: llvm.return
llvm.func @only_looks(%a: !ptr) -> i64 {
  %field = llvm.call @borrowed_result(%a) : (!ptr) -> !ptr
  rc.retain returned %field {runtime = #arc} : !ptr
  %x = llvm.load %field : !ptr -> i64
  rc.release %field {runtime = #arc} : !ptr
  llvm.return %x : i64
}
