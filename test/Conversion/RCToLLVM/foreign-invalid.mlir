// RUN: pare-opt --convert-rc-to-llvm=runtime=swift --split-input-file --verify-diagnostics %s

func.func @runtime_has_no_pools(%a: !llvm.ptr) {
  // expected-error @below {{has no runtime with a function 'autorelease'}}
  rc.autorelease %a : !llvm.ptr
  return
}

// -----

llvm.func @swift_release(i64)

func.func @other_parameters(%a: !llvm.ptr) {
  // expected-error @below {{cannot call @swift_release on its operands}}
  rc.release %a : !llvm.ptr
  return
}

// -----

llvm.mlir.global @swift_release() : i64

func.func @no_function(%a: !llvm.ptr) {
  // expected-error @below {{cannot call @swift_release on its operands}}
  rc.release %a : !llvm.ptr
  return
}

// -----

llvm.func @load_weak(!llvm.ptr)

func.func @no_result(%slot: !llvm.ptr) -> !llvm.ptr {
  // expected-error @below {{needs a result that @load_weak does not give}}
  %a = rc.weak.load %slot {callee = @load_weak} : !llvm.ptr -> !llvm.ptr
  return %a : !llvm.ptr
}
