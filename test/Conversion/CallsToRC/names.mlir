// A runtime that is described by the names of its functions.

// DEFINE: %{names} = retain=incref,incref_fast release=decref borrow=print \
// DEFINE:   forward=check cast=upcast create=new test=is_unique
// RUN: pare-opt --convert-calls-to-rc='%{names}' --mlir-pass-statistics %s -o %t.raised 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STATISTICS
// STATISTICS: (S) 6 raised
// RUN: FileCheck %s < %t.raised

// Lowering gives the same calls back.
// RUN: pare-opt %s -o %t.before
// RUN: pare-opt --convert-rc-to-llvm %t.raised | diff %t.before -

// RUN: pare-opt %s --convert-calls-to-rc='%{names} precise=false arc borrowed-parameters' \
// RUN:   | FileCheck %s --check-prefix=FLAGS --implicit-check-not=precise
// FLAGS: #rc.runtime<{{.*}}, arc = true, borrowed_parameters = true, tests_counts = true>
// FLAGS: rc.release %

// Names and flags add to a preset.
// RUN: pare-opt %s --convert-calls-to-rc='runtime=numba release=decref precise' \
// RUN:   | FileCheck %s --check-prefix=PRESET
// PRESET: #rc.runtime<{release = @NRT_decref, retain = @NRT_incref}, borrowed_parameters = true,
// PRESET: call @incref
// PRESET: rc.release precise %{{.*}} {callee = @decref,

!ptr = !llvm.ptr
func.func private @incref(!ptr) -> !ptr
func.func private @decref(!ptr)
func.func private @print(!ptr)
func.func private @check(!ptr) -> !ptr
func.func private @upcast(!ptr) -> !ptr
func.func private @new() -> !ptr
func.func private @is_unique(!ptr) -> i1
llvm.func preserve_mostcc @incref_fast(!ptr) -> i64

// CHECK: #runtime = #rc.runtime<{release = @decref, retain = @incref}, tests_counts = true>

// CHECK-LABEL: func @func_calls(
func.func @func_calls() -> i1 {
  // CHECK-NEXT: %[[A:.*]] = call @new() {rc.role = "creates"}
  %a = call @new() : () -> !ptr
  // CHECK-NEXT: %[[B:.*]] = rc.retain %[[A]] {runtime = #runtime} : !llvm.ptr -> !llvm.ptr
  %b = call @incref(%a) : (!ptr) -> !ptr
  // CHECK-NEXT: call @print(%[[B]]) {rc.role = "borrows"}
  call @print(%b) : (!ptr) -> ()
  // CHECK-NEXT: call @check(%[[B]]) {rc.role = "forwards"}
  %c = call @check(%b) : (!ptr) -> !ptr
  // CHECK-NEXT: call @upcast(%[[B]]) {rc.role = "casts"}
  %d = call @upcast(%b) : (!ptr) -> !ptr
  // CHECK-NEXT: call @is_unique(%[[B]]) {rc.role = "tests"}
  %unique = call @is_unique(%b) : (!ptr) -> i1
  // CHECK-NEXT: rc.release precise %[[B]] {runtime = #runtime}
  call @decref(%b) : (!ptr) -> ()
  // CHECK-NEXT: rc.release precise %[[A]] {runtime = #runtime, user.note}
  call @decref(%a) {user.note} : (!ptr) -> ()
  return %unique : i1
}

// The new count that these return is unused, so the op has no result.
// CHECK-LABEL: func @llvm_calls(
// CHECK-COUNT-3: {{^ *}}rc.retain %{{.*}}callee = @incref_fast
llvm.func @llvm_calls(%a: !ptr) {
  %0 = llvm.call preserve_mostcc @incref_fast(%a) : (!ptr) -> i64
  %1 = llvm.call preserve_mostcc tail @incref_fast(%a) : (!ptr) -> i64
  %2 = llvm.call preserve_mostcc @incref_fast(%a) {no_unwind} : (!ptr {llvm.nonnull}) -> i64
  llvm.return
}
