// Each of these calls stays, the IR is untouched, and a remark says why.

// RUN: pare-opt %s --allow-unregistered-dialect -o %t.before
// RUN: pare-opt %s --allow-unregistered-dialect --eliminate-tail-recursion=mark-tail-calls=false \
// RUN:   -o %t.after --remarks-filter=eliminate-tail-recursion 2>&1 | FileCheck %s
// RUN: diff %t.before %t.after

// CHECK: Function=effect_after_fork {{.*}}'vector.print' follows it
func.func @effect_after_fork(%more: i1) {
  scf.if %more {
    func.call @effect_after_fork(%more) : (i1) -> ()
  }
  vector.print %more : i1
  return
}

// CHECK: Function=unknown_after {{.*}}'test.unknown' follows it
func.func @unknown_after() {
  call @unknown_after() : () -> ()
  "test.unknown"() : () -> ()
  return
}

// CHECK: Function=branch_after {{.*}}'cf.cond_br' follows it
func.func @branch_after(%again: i1) {
  cf.br ^call
^call:
  call @branch_after(%again) : (i1) -> ()
  cf.cond_br %again, ^call, ^exit
^exit:
  return
}

// CHECK: Function=never_returns {{.*}}no return follows it within 256 ops
func.func @never_returns() {
  call @never_returns() : () -> ()
  cf.br ^spin
^spin:
  cf.br ^spin
}

// CHECK: Function=in_a_loop {{.*}}it is inside 'scf.for'
func.func @in_a_loop(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @in_a_loop(%i) : (index) -> ()
  }
  return
}

// CHECK: Function=unknown_exit {{.*}}'test.leave' may return without the accumulator
func.func @unknown_exit(%more: i1) -> i1 {
  cf.cond_br %more, ^step, ^base
^step:
  %rest = call @unknown_exit(%more) : (i1) -> i1
  %parity = arith.xori %rest, %more : i1
  return %parity : i1
^base:
  "test.leave"(%more) : (i1) -> ()
}

// CHECK: Function=slot_passed {{.*}}it may reach a stack slot of its caller
func.func @slot_passed(%outer: memref<?xi8>, %which: i1) {
  %slot = memref.alloca() : memref<4xi8>
  %view = memref.cast %slot : memref<4xi8> to memref<?xi8>
  %chosen = arith.select %which, %view, %outer : memref<?xi8>
  call @slot_passed(%chosen, %which) : (memref<?xi8>, i1) -> ()
  return
}

// CHECK: Function=slot_stored {{.*}}it may reach a stack slot of its caller
func.func @slot_stored(%box: memref<memref<i8>>) {
  %slot = memref.alloca() : memref<i8>
  memref.store %slot, %box[] : memref<memref<i8>>
  cf.br ^call
^call:
  call @slot_stored(%box) : (memref<memref<i8>>) -> ()
  return
}

// CHECK: Function=slot_as_integer {{.*}}it may reach a stack slot of its caller
func.func @slot_as_integer(%address: index) {
  %slot = memref.alloca() : memref<i8>
  %mine = memref.extract_aligned_pointer_as_index %slot : memref<i8> -> index
  call @slot_as_integer(%mine) : (index) -> ()
  return
}

// CHECK: Function=dynamic_slot {{.*}}a stack slot of dynamic size precedes it
func.func @dynamic_slot(%n: index) {
  %slot = memref.alloca(%n) : memref<?xi8>
  call @dynamic_slot(%n) : (index) -> ()
  return
}

// CHECK: Function=slot_of_a_thread {{.*}}a stack slot inside 'scf.forall' precedes it
func.func @slot_of_a_thread() {
  scf.forall (%i) in (4) {
    %slot = memref.alloca() : memref<i8>
  }
  call @slot_of_a_thread() : () -> ()
  return
}

// CHECK: Function=unknown_attribute {{.*}}parameter 0 is marked 'test.unique'
func.func @unknown_attribute(%a: i8 {test.unique}, %b: i8) {
  call @unknown_attribute(%b, %a) : (i8, i8) -> ()
  return
}

// CHECK: Function=variadic {{.*}}the function is variadic
llvm.func @variadic(%x: i32, ...) {
  llvm.call @variadic(%x) vararg(!llvm.func<void (i32, ...)>) : (i32) -> ()
  llvm.return
}

// CHECK: Function=forbidden {{.*}}it is marked notail
llvm.func @forbidden() {
  llvm.call notail @forbidden() : () -> ()
  llvm.return
}

// CHECK: Function=bundled {{.*}}it has operand bundles
llvm.func @bundled(%x: i32) {
  llvm.call @bundled(%x) ["deopt"(%x : i32)] : (i32) -> ()
  llvm.return
}

// CHECK: Function=disabled {{.*}}the function disables tail calls
llvm.func @disabled() attributes {passthrough = [["disable-tail-calls", "true"]]} {
  llvm.call @disabled() : () -> ()
  llvm.return
}

llvm.func @setjmp(!llvm.ptr) -> i32 attributes {passthrough = ["returns_twice"]}

// CHECK: Function=jumps_back {{.*}}calls one that returns twice
llvm.func @jumps_back(%buffer: !llvm.ptr) {
  %r = llvm.call @setjmp(%buffer) : (!llvm.ptr) -> i32
  llvm.call @jumps_back(%buffer) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK: Function=in_callers_frame {{.*}}parameter 0 is marked 'llvm.inalloca'
llvm.func @in_callers_frame(%p: !llvm.ptr {llvm.inalloca = i64}) {
  llvm.call @in_callers_frame(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK: Function=preallocated {{.*}}parameter 0 is marked 'llvm.preallocated'
llvm.func @preallocated(%p: !llvm.ptr {llvm.preallocated = i64}) {
  llvm.call @preallocated(%p) : (!llvm.ptr) -> ()
  llvm.return
}

// CHECK: Function=error_register {{.*}}parameter 0 is marked 'pare.attrs'
llvm.func @error_register(%p: !llvm.ptr {pare.attrs = {swifterror}}, %q: !llvm.ptr) {
  llvm.call @error_register(%q, %q) : (!llvm.ptr, !llvm.ptr) -> ()
  llvm.return
}

llvm.func @personality(...) -> i32

// CHECK: Function=invoked {{.*}}'llvm.invoke' may go on in more than one way
llvm.func @invoked() attributes {personality = @personality} {
  llvm.invoke @invoked() to ^exit unwind ^caught : () -> ()
^caught:
  %exception = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^exit
^exit:
  llvm.return
}

// CHECK: Function=fabs {{.*}}it may stand for a builtin of the same name
llvm.func @fabs(%x: f64) -> f64 {
  %r = llvm.call @fabs(%x) : (f64) -> f64
  llvm.return %r : f64
}

llvm.func @elsewhere(i1) -> i1

// CHECK: Function=ends_in_musttail {{.*}}another call is marked musttail
llvm.func @ends_in_musttail(%more: i1) -> i1 {
  llvm.cond_br %more, ^step, ^base
^step:
  %rest = llvm.call @ends_in_musttail(%more) : (i1) -> i1
  %parity = llvm.xor %rest, %more : i1
  llvm.return %parity : i1
^base:
  %r = llvm.call musttail @elsewhere(%more) : (i1) -> i1
  llvm.return %r : i1
}

// CHECK: Function=store_in_region {{.*}}'scf.if' follows it and cannot run ahead
func.func @store_in_region(%outer: memref<i64>, %x: i64, %c: i1) {
  %own = memref.alloc() : memref<i64>
  call @store_in_region(%own, %x, %c) : (memref<i64>, i64, i1) -> ()
  scf.if %c {
    memref.store %x, %own[] : memref<i64>
  }
  return
}

// CHECK: Function=free_in_region {{.*}}'scf.if' follows it and cannot run ahead
func.func @free_in_region(%outer: memref<i64>, %c: i1) {
  %own = memref.alloc() : memref<i64>
  call @free_in_region(%own, %c) : (memref<i64>, i1) -> ()
  scf.if %c {
    memref.dealloc %own : memref<i64>
  }
  return
}

// CHECK: Function=assembly_after {{.*}}'llvm.inline_asm' follows it
llvm.func @assembly_after() {
  llvm.call @assembly_after() : () -> ()
  llvm.inline_asm "", "~{memory}" : () -> ()
  llvm.return
}

// CHECK: Function=slot_in_assembly {{.*}}it may reach a stack slot of its caller
llvm.func @slot_in_assembly() {
  %one = llvm.mlir.constant(1 : i64) : i64
  %slot = llvm.alloca %one x i64 : (i64) -> !llvm.ptr
  llvm.inline_asm "", "r,~{memory}" %slot : (!llvm.ptr) -> ()
  llvm.call @slot_in_assembly() : () -> ()
  llvm.return
}

// CHECK: Function=unranked {{.*}}an unranked memref, whose descriptor is on the stack, precedes it
func.func @unranked(%old: memref<*xi64>, %buffer: memref<?xi64>) {
  %new = memref.cast %buffer : memref<?xi64> to memref<*xi64>
  call @unranked(%new, %buffer) : (memref<*xi64>, memref<?xi64>) -> ()
  return
}
