// RUN: pare-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{"incref" is no function of a runtime}}
#misnamed = #rc.runtime<{incref = @incref}>

// -----

// expected-error @below {{expected a symbol for "retain"}}
#string = #rc.runtime<{retain = "incref"}>

// -----

// expected-error @below {{duplicate or unknown struct parameter name: atomic}}
#flag = #rc.runtime<{}, atomic = true>

// -----

func.func @native_with_runtime(%a: !rc.array<f32>) {
  // expected-error @below {{stands for no call of a runtime, since '!rc.array<f32>' is native}}
  rc.retain %a {runtime = #rc.runtime<{}>} : !rc.array<f32>
  return
}

// -----

func.func @native_with_callee(%a: !rc.array<f32>) {
  // expected-error @below {{stands for no call of a runtime}}
  rc.release %a {callee = @decref} : !rc.array<f32>
  return
}

// -----

func.func @native_handshake(%a: !rc.array<f32>) {
  // expected-error @below {{stands for no call of a runtime}}
  rc.retain returned %a : !rc.array<f32>
  return
}

// -----

func.func @native_forwarded(%a: !rc.array<f32>) {
  // expected-error @below {{must yield the type of its operand, '!rc.array<f32>'}}
  %b = rc.retain %a : !rc.array<f32> -> !llvm.ptr
  return
}

// -----

func.func @native_in_pool(%a: !rc.array<f32>) {
  // expected-error @below {{operand #0 must be an LLVM pointer}}
  rc.autorelease %a : !rc.array<f32>
  return
}

// -----

func.func @autorelease_changes_type(%a: !llvm.ptr) {
  // expected-error @below {{must yield the type of its operand, '!llvm.ptr'}}
  %b = rc.autorelease %a : !llvm.ptr -> !llvm.ptr<1>
  return
}

// -----

func.func @claim_changes_type(%a: !llvm.ptr) {
  // expected-error @below {{must yield the type of its operand, '!llvm.ptr'}}
  %b = rc.claim %a : !llvm.ptr -> !llvm.ptr<1>
  return
}

// -----

func.func @weak_integer(%slot: !llvm.ptr, %x: i64) {
  // expected-error @below {{operand #1 must be an LLVM pointer, but got 'i64'}}
  rc.weak.store %slot, %x : (!llvm.ptr, i64) -> ()
  return
}

// -----

// expected-error @below {{expects 'rc.role' to be one of: ignores, casts, borrows, forwards, creates, tests, counts}}
func.func private @unknown_role() attributes {rc.role = "steals"}

// -----

// expected-error @below {{expects 'rc.role' to be one of}}
func.func private @role_without_value() attributes {rc.role}

// -----

// expected-error @below {{may have 'rc.role' only if it is a call or a function}}
llvm.mlir.global @role_on_global() {rc.role = "borrows"} : i64

// -----

// expected-error @below {{may have 'rc.inert' only if it is a global}}
func.func private @inert_function() attributes {rc.inert}

// -----

// expected-error @below {{and with no value}}
llvm.mlir.global @inert_with_value() {rc.inert = false} : i64

// -----

func.func @stored_type(%slot: !llvm.ptr, %a: !llvm.ptr) {
  // expected-error @below {{must yield the type of its object, '!llvm.ptr'}}
  %b = rc.weak.store %slot, %a : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr<1>
  return
}
