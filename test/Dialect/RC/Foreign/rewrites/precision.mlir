// A release that is not precise protects only the uses of its object.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
#arc = #rc.runtime<{retain = @retain, release = @release}, arc = true>
func.func private @unknown()
func.func private @use(!ptr) attributes {rc.role = "borrows"}
func.func private @take(!ptr)
func.func private @use_address(i64) attributes {rc.role = "borrows"}

// CHECK-LABEL: func @imprecise(
func.func @imprecise(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  call @use(%a) : (!ptr) -> ()
  call @unknown() : () -> ()
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @precise(
// CHECK: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release precise
func.func @precise(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  call @use(%a) : (!ptr) -> ()
  call @unknown() : () -> ()
  rc.release precise %a {runtime = #arc} : !ptr
  return
}

// Without Objective-C's conventions, the callee may use it by another name.
// CHECK-LABEL: func @imprecise_without_arc(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release %
func.func @imprecise_without_arc(%a: !ptr) {
  rc.retain %a : !ptr
  call @unknown() : () -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @callee_retains_its_argument(
func.func @callee_retains_its_argument(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  call @take(%a) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @interior_pointer_used(
// CHECK: rc.retain
// CHECK: llvm.load
// CHECK-NEXT: rc.release
func.func @interior_pointer_used(%a: !ptr) {
  %inside = llvm.getelementptr %a[8] : (!ptr) -> !ptr, i8
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  %x = llvm.load %inside : !ptr -> i64
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @field_used(
// CHECK: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @field_used(%a: !ptr) {
  %field = llvm.load %a : !ptr -> !ptr
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  call @use(%field) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @select_used(
// CHECK: rc.retain
// CHECK: call @use
// CHECK-NEXT: rc.release
func.func @select_used(%a: !ptr, %b: !ptr, %c: i1) {
  %chosen = arith.select %c, %a, %b : !ptr
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  call @use(%chosen) : (!ptr) -> ()
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @address_used(
// CHECK: rc.retain
// CHECK: call @use_address
// CHECK-NEXT: rc.release
func.func @address_used(%a: !ptr) {
  %address = llvm.ptrtoint %a : !ptr to i64
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  call @use_address(%address) : (i64) -> ()
  rc.release %a {runtime = #arc} : !ptr
  return
}

// CHECK-LABEL: func @compared_with_null(
func.func @compared_with_null(%a: !ptr) -> i1 {
  %null = llvm.mlir.zero : !ptr
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  %same = llvm.icmp "eq" %a, %null : !ptr
  rc.release %a {runtime = #arc} : !ptr
  return %same : i1
}

// A new object could get the address of a destroyed one.
// CHECK-LABEL: func @compared_with_another(
// CHECK: rc.retain
// CHECK: llvm.icmp
// CHECK-NEXT: rc.release
func.func @compared_with_another(%a: !ptr, %make: () -> !ptr) -> i1 {
  rc.retain %a {runtime = #arc} : !ptr
  %b = call_indirect %make() : () -> !ptr
  %same = llvm.icmp "eq" %a, %b : !ptr
  rc.release %a {runtime = #arc} : !ptr
  return %same : i1
}

// CHECK-LABEL: func @other_release_delayed(
// CHECK-SAME: %{{.*}}: !llvm.ptr, %[[B:.*]]: !llvm.ptr)
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release %[[B]]
func.func @other_release_delayed(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  rc.release %b : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// CHECK-LABEL: func @precise_release_not_delayed(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: rc.release precise
// CHECK-NEXT: call @use
// CHECK-NEXT: rc.release %
func.func @precise_release_not_delayed(%a: !ptr, %b: !ptr) {
  rc.retain %a : !ptr
  rc.release precise %b : !ptr
  call @use(%a) : (!ptr) -> ()
  rc.release %a : !ptr
  return
}

// The outer release takes over the promise of the inner one.
// CHECK-LABEL: func @precision_handed_on(
// CHECK-NEXT: rc.retain
// CHECK-NEXT: call @unknown
// CHECK-NEXT: rc.release precise
func.func @precision_handed_on(%a: !ptr) {
  rc.retain %a {runtime = #arc} : !ptr
  rc.retain %a {runtime = #arc} : !ptr
  call @unknown() : () -> ()
  rc.release precise %a {runtime = #arc} : !ptr
  rc.release %a {runtime = #arc} : !ptr
  return
}
