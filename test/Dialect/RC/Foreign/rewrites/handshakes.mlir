// The two halves that hand a result to a caller without the pool.

// RUN: pare-opt --rc-pair %s | FileCheck %s --implicit-check-not='{{ rc\.}}'

!ptr = !llvm.ptr
#arc = #rc.runtime<{retain = @retain, release = @release}, arc = true>
llvm.func @unknown()
llvm.func @get() -> !ptr
llvm.func @fill(!ptr) -> !ptr
llvm.func @objc_retainAutoreleasedReturnValue(!ptr) -> !ptr

// CHECK-LABEL: func @inlined(
// CHECK-SAME: %[[A:.*]]: !llvm.ptr)
// CHECK-NEXT: llvm.return %[[A]]
llvm.func @inlined(%a: !ptr) -> !ptr {
  %offered = rc.autorelease returned %a : !ptr -> !ptr
  %taken = rc.retain returned %offered : !ptr -> !ptr
  llvm.return %taken : !ptr
}

// CHECK-LABEL: func @inlined_claim(
// CHECK-NEXT: rc.release
// CHECK-NEXT: llvm.return
llvm.func @inlined_claim(%a: !ptr) {
  rc.autorelease returned %a : !ptr
  rc.claim %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @halves_of_two_objects(
// CHECK-NEXT: rc.autorelease
// CHECK-NEXT: rc.retain
llvm.func @halves_of_two_objects(%a: !ptr, %b: !ptr) {
  rc.autorelease returned %a : !ptr
  rc.retain returned %b : !ptr
  llvm.return
}

// CHECK-LABEL: func @call_between_the_halves(
// CHECK-NEXT: rc.autorelease %
// CHECK-NEXT: llvm.call @unknown
// CHECK-NEXT: rc.retain
llvm.func @call_between_the_halves(%a: !ptr) {
  rc.autorelease returned %a : !ptr
  llvm.call @unknown() : () -> ()
  rc.retain returned %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @no_call_before(
// CHECK-NEXT: rc.retain %
llvm.func @no_call_before(%a: !ptr) {
  rc.retain returned %a : !ptr
  llvm.return
}

// CHECK-LABEL: func @offer_before_return(
// CHECK-NEXT: rc.autorelease returned
llvm.func @offer_before_return(%a: !ptr) -> !ptr {
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}

// Without the retain, the object would wait in the pool.
// CHECK-LABEL: func @taken_and_released(
// CHECK-NEXT: llvm.call @get
// CHECK-NEXT: rc.retain returned
// CHECK-NEXT: rc.release
llvm.func @taken_and_released() {
  %a = llvm.call @get() : () -> !ptr
  rc.retain returned %a {runtime = #arc} : !ptr
  rc.release %a {runtime = #arc} : !ptr
  llvm.return
}

// CHECK-LABEL: func @passed_on(
// CHECK-NEXT: %[[A:.*]] = llvm.call tail @get
// CHECK-NEXT: llvm.return %[[A]]
llvm.func @passed_on() -> !ptr {
  %a = llvm.call @get() : () -> !ptr
  %b = rc.retain returned %a {runtime = #arc} : !ptr -> !ptr
  %c = rc.autorelease returned %b {runtime = #arc} : !ptr -> !ptr
  llvm.return %c : !ptr
}

// CHECK-LABEL: func @passed_on_from_bundle(
// CHECK:      %[[A:.*]] = llvm.call tail @get() : () -> !llvm.ptr
// CHECK-NEXT: llvm.return %[[A]]
llvm.func @passed_on_from_bundle() -> !ptr {
  %retain = llvm.mlir.addressof @objc_retainAutoreleasedReturnValue : !ptr
  %a = llvm.call @get() ["clang.arc.attachedcall"(%retain : !ptr)] : () -> !ptr
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}

// CHECK-LABEL: func @call_before_the_return(
// CHECK:      rc.retain returned
// CHECK-NEXT: llvm.call @unknown
// CHECK-NEXT: rc.autorelease returned
llvm.func @call_before_the_return() -> !ptr {
  %a = llvm.call @get() : () -> !ptr
  rc.retain returned %a {runtime = #arc} : !ptr
  llvm.call @unknown() : () -> ()
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}

// A callee that sees the stack cannot be called in tail position.
// CHECK-LABEL: func @stack_in_use(
// CHECK:      llvm.call @fill
// CHECK-NEXT: rc.retain returned
// CHECK-NEXT: rc.autorelease returned
llvm.func @stack_in_use(%size: i64) -> !ptr {
  %buffer = llvm.alloca %size x i8 : (i64) -> !ptr
  %a = llvm.call @fill(%buffer) : (!ptr) -> !ptr
  rc.retain returned %a {runtime = #arc} : !ptr
  rc.autorelease returned %a {runtime = #arc} : !ptr
  llvm.return %a : !ptr
}
